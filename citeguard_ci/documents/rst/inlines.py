"""Turn reStructuredText's inline markup into prose and marks."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.documents.passage import Fragment, Passage, fragments_of
from citeguard_ci.documents.rst.names import NOTE_LABEL, SIMPLE_NAME, Names, is_citation
from citeguard_ci.documents.tree import Node, Prose, prose_in
from citeguard_ci.records.documents import Definition

_MARKUP = re.compile(
    rf"""
      \\(?P<escaped>.)
    | (?P<url>https?://(?:(?!\[[\#*\w]{{1,50}}\]_)[^\s`\\])++)
    | (?<!`)``(?P<literal>(?:[^`]|`(?!`)|`(?=``))++)``
    | (?:(?<![\w:.+-]):(?P<role>[\w.+:-]{{1,80}}):|(?<![A-Za-z0-9`])_?)
      `(?P<phrase>(?![\s`])(?:\\.|[^`\\])++)(?<!\s)`(?:(?P<phrase_link>__?)|:[\w.+-]{{1,80}}:)?
    | \[(?P<note>{NOTE_LABEL})\]_(?![A-Za-z0-9_{{])
    | (?<![\w|])\|(?P<substitution>(?!\s)[^|]{{1,100}}+)(?<!\s)\|(?P<substitution_link>__?)?(?!\w)
    | (?<![\w*])(?P<stars>\*\*?)(?P<emphasis>(?!\s)[^*`]++)(?<![\s\\])(?P=stars)(?![A-Za-z0-9])
    | (?<![\w.+:@$*=-])(?P<name>{SIMPLE_NAME})(?P<name_link>__?)(?![\w*(])
    """,
    re.VERBOSE | re.DOTALL,
)
_EMBEDDED = re.compile(r"(?:^|(?<=\s))<([^<>]+)>$")
_PROSE_ROLES = {"ref", "doc", "term", "abbr", "dfn", "emphasis", "strong", "title", "guilabel", "menuselection"}
_ID_ROLES = {
    "doi": ("doi:", r"10\.\d+/\S+", "https://doi.org/{}"),
    "arxiv": ("arXiv:", r"[\w./-]+", "https://arxiv.org/abs/{}"),
    "rfc": ("RFC ", r"\d+", "https://www.rfc-editor.org/rfc/rfc{}"),
    "pep": ("PEP ", r"\d+", "https://peps.python.org/pep-{:0>4}/"),
}
_MAX_SUBSTITUTED = 2_000_000


def _underscores(found: re.Match[str]) -> str:
    return found["phrase_link"] or found["name_link"] or found["substitution_link"] or ""


def _is_anonymous(found: re.Match[str]) -> bool:
    return _underscores(found) == "__" and not _EMBEDDED.search(found["phrase"] or "")


class InlineReader:
    def __init__(self, builder: DocumentBuilder, names: Names, nodes: list[Node]) -> None:
        self.builder, self.names = builder, names
        self.substituted = 0
        references = []
        # An embedded address names a target that earlier text may use, so all of them are gathered first.
        for passage, found in self._links(nodes):
            span = passage.span(*found.span())
            if _is_anonymous(found):
                references.append(span.start)
            elif found["phrase_link"] == "_" and (embedded := _EMBEDDED.search(found["phrase"])):
                names.add_target(found["phrase"][: embedded.start()], embedded[1], span)
        self.anonymous = _pair(references, names.anonymous)

    def _links(self, nodes: list[Node]) -> Iterator[tuple[Passage, re.Match[str]]]:
        for prose in prose_in(nodes):
            if any("_" in line.text for line in prose.lines):
                passage = Passage(self.builder, fragments_of(prose.lines))
                yield from ((passage, found) for found in _MARKUP.finditer(passage.text) if _underscores(found))

    def read(self, prose: Prose) -> None:
        self._read(Passage(self.builder, fragments_of(prose.lines)))

    def _read(self, passage: Passage) -> None:
        position = 0
        for found in _MARKUP.finditer(passage.text):
            passage.prose(position, found.start())
            position = found.end()
            if found["escaped"]:
                passage.prose(position - len(found["escaped"].strip()), position)
            elif found["literal"]:
                passage.code(*found.span("literal"))
            elif found["note"]:
                self._note(passage, found)
            elif _underscores(found):
                self._reference(passage, found)
            elif found["substitution"]:
                self._substitute(passage, found)
            elif found["phrase"]:
                self._role(passage, found)
            else:
                passage.prose(*found.span("emphasis" if found["emphasis"] else 0))
        passage.prose(position, len(passage.text))

    def _note(self, passage: Passage, found: re.Match[str]) -> None:
        label, is_defined = self.names.cite_note(found["note"])
        span = passage.span(*found.span())
        is_subscript = passage.text[max(0, found.start() - 1) : found.start()].isalnum()
        if not is_defined and is_citation(found["note"]):
            # Sphinx shares citations between files. As a plain bracket it is a ghost only once its entry is deleted.
            self.builder.text(found[0][:-1], *span)
        elif is_defined or not (self.names.has_includes or (is_subscript and not found["note"].startswith("#"))):
            self.builder.footnote(label, *span)
        else:
            passage.code(*found.span())

    def _reference(self, passage: Passage, found: re.Match[str]) -> None:
        """A name that nothing here defines stays text: a section, another file or rst_epilog may define it."""
        group = next(name for name in ("phrase", "name", "substitution") if found[name])
        (first, last), span = found.span(group), passage.span(*found.span())
        if embedded := _EMBEDDED.search(found["phrase"] or ""):
            definition: Definition | None = Definition(embedded[1], span)
            title = found["phrase"][: embedded.start()].rstrip()
            first, last = (first, first + len(title)) if title else (first + 1, last - 1)
        else:
            definition = self.anonymous.get(span.start) if _is_anonymous(found) else self.names.target(found[group])
        if address := self.names.follow(definition):
            self.builder.open_link(address.target, span.start, None if address.span == span else address.span)
        if group == "substitution":
            self._substitute(passage, found)
        else:
            passage.prose(first, last)
        if address:
            self.builder.close_link(span.end)

    def _substitute(self, passage: Passage, found: re.Match[str]) -> None:
        definition, span = self.names.substitutions.get(found["substitution"]), passage.span(*found.span())
        if definition and not passage.character(found.start()).defined_at:
            self.substituted += len(definition.target)
            if self.substituted > _MAX_SUBSTITUTED:
                self.builder.refuse(span.start, "substitutions add over 2 MB of text. Split or exclude the document.")
            self._read(Passage(self.builder, [Fragment(definition.target, *span, definition.span)]))
        elif not _underscores(found):  # With underscores it is nearly always a linked image.
            passage.code(*found.span("substitution"))

    def _role(self, passage: Passage, found: re.Match[str]) -> None:
        role, (first, last) = (found["role"] or "").lower(), found.span("phrase")
        embedded = _EMBEDDED.search(found["phrase"])
        title = found["phrase"][: embedded.start()].rstrip() if embedded else ""
        name, _, fragment = (embedded[1] if embedded else found["phrase"]).partition("#")
        last = first + len(title) if title else last
        if role in _ID_ROLES and re.fullmatch(_ID_ROLES[role][1], name):
            prefix, _, address = _ID_ROLES[role]
            span = passage.span(*found.span())
            self.builder.open_link(address.format(name) + (fragment and f"#{fragment}"), span.start)
            self.builder.text(title or prefix + name, *span)
            self.builder.close_link(span.end)
        elif role in _PROSE_ROLES and "[" not in found["phrase"]:
            passage.prose(first, last)
        elif not role.startswith(("cite", "footcite")) or role.endswith(":t"):
            passage.code(first + (found["phrase"][0] in "~!"), last)


def _pair(references: list[int], targets: list[Definition]) -> dict[int, Definition]:
    """Anonymous references take targets in order or, if the counts differ, the next free one below them."""
    if len(references) == len(targets):
        return dict(zip(references, targets, strict=True))
    pairs, free = {}, 0
    for offset in references:
        free = bisect_left(targets, offset, lo=free, key=lambda target: target.span.start)
        if free < len(targets):
            pairs[offset] = targets[free]
            free += 1
    return pairs
