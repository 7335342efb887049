"""Turn AsciiDoc's inline markup into prose and marks."""

import re
from html import unescape

from citeguard_ci.documents.asciidoc.attributes import Attributes
from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.documents.passage import Passage, fragments_of
from citeguard_ci.documents.tree import Prose
from citeguard_ci.records.documents import HARD_BREAK, Span

_TEXT = r"(?:\\.|[^\[\]\\])*+"
_MARKUP = re.compile(
    rf"""
      \\(?P<unlinked>https?://\S+|footnote:[\w-]*\[{_TEXT}\]) | \\(?P<escaped>[^\w\s]|_)
    | footnote(?P<old_style>ref)?:(?P<name>[\w-]{{0,100}})\[(?P<note>(?:\\.|[^\[\]\\]|\[{_TEXT}\])*+)\]
    | (?:link:(?:\+\+(?P<verbatim>[^\s\[]{{1,2000}}?)\+\+|(?P<path>[^\s\[]{{1,2000}}+))
       | (?P<url>(?:https?://|\{{[\w-]+\}})[^\s\[\]`]{{0,2000}}+))\[(?P<title>{_TEXT})\]
    | (?P<bare>https?://[^\s`\[]+)
    | <<(?P<anchor>[\w:./\#-]++)(?:,\s*(?P<anchor_text>[^<>]*+))?>>
    | (?<![\w-])(?P<macro>image|icon|anchor|indexterm|xref|mailto|pass|stem|[a-z]+math|kbd|btn|menu|link\w+|cite\w*)
      :(?P<macro_target>[^\s\[]{{0,500}}+)\[(?P<macro_text>{_TEXT})\]
    | ["']`(?P<quoted>[^`]++)`["']
    | (?<![\w`])`(?P<mono>[^`\s][^`]*+)(?<!\s)`(?!`) | ``(?P<double_mono>[^`]++)``
    | (?<![\w+])(?P<pluses>\+{{1,3}})(?P<plain>[^+\s][^+]*+)(?<!\s)(?P=pluses)(?!\w)
    | (?P<hidden>\[\[[\w:.-]++(?:,[^\[\]]*+)?\]\] | \(\(\([^()]*+\)\)\) | \[[.\#]?[a-z][\w.\#-]*+\](?=[\#*_`]))
    | (?<![\w*\#])(?P<sign>\*\*?|__?|\#\#?)(?=[^\s*_\#])
    | (?P<line_break>\ \+(?:\n|$))
    | (?P<entity>&\#?\w{{1,10}};)
    """,
    re.VERBOSE | re.DOTALL,
)
_LINK_OPTIONS = re.compile(r"(?:^|,\s*)(?:window|role|opts|title|id)=|\^$")
_UNREAD_MACROS = ("image", "icon", "anchor", "indexterm", "cite")
_CLOSING_SIGN = re.compile(r"(?<=\S)[*_#]++(?![\w/=-])")
_LONGEST_EMPHASIS = 1000


class InlineReader:
    def __init__(
        self, builder: DocumentBuilder, attributes: Attributes, entries: set[str], *, has_includes: bool
    ) -> None:
        self.builder, self.attributes, self.entries, self.has_includes = builder, attributes, entries, has_includes
        self.named: set[str] = set()
        self.pending: list[tuple[str, Passage, int, int]] = []

    def read(self, prose: Prose) -> None:
        passage = Passage(self.builder, self.attributes.expand(fragments_of(prose.lines), prose.lines[0].start))
        self._read(passage, 0, len(passage.text))

    def write_footnotes(self) -> None:
        while self.pending:
            pending, self.pending = self.pending, []
            for label, passage, first, last in pending:
                self.builder.enter("footnote", passage.character(first).start, label)
                self._read(passage, first, last)
                self.builder.leave()

    def _read(self, passage: Passage, position: int, last: int) -> None:
        # Emphasis only loses its signs, so each stretch ends at the closing sign that is due next.
        stops = [Span(last, last)]
        while stops:
            stop = stops[-1]
            found = _MARKUP.search(passage.text, position, stop.start)
            passage.prose(position, found.start() if found else stop.start)
            if not found:
                position = stops.pop().end
            elif found["sign"]:
                position = found.end()
                closer = passage.text.find(found["sign"], position, min(stop.start, position + _LONGEST_EMPHASIS))
                if closer > 0 and _CLOSING_SIGN.match(passage.text, closer):
                    stops.append(Span(closer, closer + len(found["sign"])))
                else:
                    passage.prose(*found.span())
            else:
                self._markup(passage, found)
                position = found.end()

    def _markup(self, passage: Passage, found: re.Match[str]) -> None:
        group = found.lastgroup or ""
        if group == "bare":
            # An attribute that is set elsewhere, as in a site's configuration, leaves the address unknown.
            (passage.code if "{" in found[0] else passage.prose)(*found.span())
        elif group == "title":
            self._link(passage, found)
        elif group == "note":
            self._footnote(passage, found)
        elif found["anchor"] or found["macro"] == "xref":
            self._cross_reference(passage, found)
        elif group == "macro_text":
            if not found["macro"].startswith(_UNREAD_MACROS):
                passage.code(*found.span("macro_target" if found["macro"].startswith("link") else group))
        elif group == "escaped":
            passage.prose(*found.span(group))
        elif group == "quoted":
            passage.prose(found.start(), found.start() + 1)
            self._read(passage, *found.span(group))
            passage.prose(found.end() - 1, found.end())
        elif group in ("line_break", "entity"):
            self.builder.text(unescape(found[0]) if group == "entity" else HARD_BREAK, *passage.span(*found.span()))
        elif group != "hidden":
            passage.code(*found.span(group))

    def _link(self, passage: Passage, found: re.Match[str]) -> None:
        group = next(name for name in ("verbatim", "path", "url") if found[name])
        span, (first, last) = passage.span(*found.span()), found.span("title")
        if options := _LINK_OPTIONS.search(found["title"]):
            last = first + options.start()
        if last - first > 1 and passage.text[first] == passage.text[last - 1] == '"':
            first, last = first + 1, last - 1
        is_known = "{" not in found[group]
        if is_known:
            defined_at = passage.character(found.start(group)).defined_at
            self.builder.open_link(found[group].replace("&amp;", "&"), span.start, defined_at)
        if first < last:
            self._read(passage, first, last)
        else:
            (passage.prose if is_known else passage.code)(*found.span(group))
        if is_known:
            self.builder.close_link(span.end)

    def _footnote(self, passage: Passage, found: re.Match[str]) -> None:
        name, (first, last) = found["name"], found.span("note")
        if found["old_style"]:
            name = found["note"].partition(",")[0]
            first += len(name) + 1
        start, end = passage.span(*found.span())
        label = name or f"at {start} {first}"
        if first < last and label not in self.named:
            self.named.add(label)
            self.pending.append((label, passage, first, last))
        if label in self.named or (name and not self.has_includes):
            # A note kept in an attribute has its links at this same place, and a marker is told from them by span.
            self.builder.footnote(label, start, end - bool(passage.character(found.start()).defined_at))

    def _cross_reference(self, passage: Passage, found: re.Match[str]) -> None:
        """Any other id than a bibliography entry's may be a section, here or in another file."""
        name, text = ("anchor", "anchor_text") if found["anchor"] else ("macro_target", "macro_text")
        if found[name] in self.entries:
            self.builder.footnote(f"entry {found[name]}", *passage.span(*found.span()))
        else:
            passage.code(*found.span(text if found[text] else name))
