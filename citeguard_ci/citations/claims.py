"""The claim that each link is attached to."""

import re
from collections.abc import Iterator, Sequence

from citeguard_ci.citations.attribution import attribution_span
from citeguard_ci.citations.bibliography import REFERENCES_TITLE, Bibliography
from citeguard_ci.citations.clauses import Clause, split_clauses
from citeguard_ci.citations.comments import Comments
from citeguard_ci.citations.credits import Attached, find_credit, passage
from citeguard_ci.citations.links import Link, is_home_page
from citeguard_ci.citations.mentions import Mention
from citeguard_ci.citations.outline import Outline
from citeguard_ci.citations.roles import Decision, decide_role
from citeguard_ci.citations.sentences import SOURCE_WORD, tidy
from citeguard_ci.language.grammar import has_verb, words
from citeguard_ci.language.sentences import trim
from citeguard_ci.patterns import lazy
from citeguard_ci.records.citations import MARKED_POINTER, MAX_CLAIM, Claim
from citeguard_ci.records.documents import UNSEEN, Span

_SOURCE_HEADER = lazy(rf"\W*(?:{SOURCE_WORD}|evidence|proof)\W*$", re.IGNORECASE)
_LABEL = lazy(r"(?:[^\W\d][\w'’/&-]*(?: |(?=:))){1,6}: (?=\S)")
_LISTING_TITLE = lazy(
    r"\b(?:further|see also|related|resources|links|reading|learn more|acknowledge?ments|credits|contributors)\b",
    re.I,
)
_SEE_TAIL = lazy(r"(?:[,;:(，—–]|\s-)\s*(?:see|cf\.|见|参见|详见)(?: also| the)?\s*$|[:：]\s*$", re.IGNORECASE)
_TAIL_END = lazy(r"[，;)]")
_URL = lazy(r"https?://\S+")


def attach_claims(
    outline: Outline, index: int, bibliography: Bibliography, comments: Comments, all_links: bool
) -> Iterator[Attached]:
    block = outline.blocks[index]
    heading = outline.heading(index)[:80]
    under_references = bool(REFERENCES_TITLE.match(heading))
    is_listing = bool(block.container("item")) and (under_references or bool(_LISTING_TITLE.search(heading)))
    for position, sentence in enumerate(outline.sentences(index)):
        if not sentence.mentions:
            continue
        scope = _Scope(outline, index, position)
        credited = None if under_references else find_credit(outline, index, position)
        directives = comments.on(sentence)
        decisions = {}
        for mention in sentence.mentions:
            if mention.style != "marker" and (is_listing or bibliography.is_entry(block, mention.start)):
                decision = Decision(False, "an entry in a list of references")
            else:
                decision = credited.decisions[mention] if credited else scope.decide(mention)
            if mention.sources and "pointer" in directives:
                decision = Decision(False, MARKED_POINTER)
            elif mention.sources and not decision.is_citation and (all_links or "citation" in directives):
                decision = Decision(True, "--all-links" if all_links else "marked with citeguard-citation")
            decisions[mention] = decision
        yield from [credited._replace(decisions=decisions)] if credited else scope.attach(decisions)


class _Scope:
    """One sentence among its neighbours."""

    def __init__(self, outline: Outline, index: int, position: int) -> None:
        self.outline, self.index, self.position = outline, index, position
        self.sentence = outline.sentences(index)[position]
        self.block = self.sentence.block
        self.lead_in = None if position else outline.lead_in(index)
        self.context = outline.context(index, position)
        self.introduces, self.introduced = outline.introduced_by(index, position)

    def decide(self, mention: Mention) -> Decision:
        cell = next((cell for cell in self.block.cells if cell.start <= mention.start < cell.end), None)
        if cell and mention.style != "marker":
            header = self.block.text[cell.start : cell.value]
            anchor = self.block.text[mention.start : mention.end]
            is_source_code = is_home_page(mention.sources[0].written) if mention.sources else True
            if _SOURCE_HEADER.match(header) and anchor.strip(UNSEEN) and not is_source_code:
                return Decision(True, "in a table's column of sources")
        lead_in = self.lead_in.prose[-300:] if self.lead_in else ""
        return decide_role(
            Link(self.sentence, mention, self.outline.is_change_log(self.index), lead_in, self.introduces)
        )

    def attach(self, decisions: dict[Mention, Decision]) -> Iterator[Attached]:
        sentence = self.sentence
        cited = [mention for mention, decision in decisions.items() if decision.is_citation]
        pointers = {mention: decision for mention, decision in decisions.items() if not decision.is_citation}
        if pointers:
            text = sentence.prose[:MAX_CLAIM]
            span = self.block.locate(sentence.start, sentence.end)
            yield Attached(pointers, Claim(text, text, self.context), span, sentence)
        if not cited:
            return
        for clause in self._cells(cited) if self.block.cells else split_clauses(sentence, cited):
            claim, span = self._claim(clause)
            yield Attached({mention: decisions[mention] for mention in clause.mentions}, claim, span, sentence)

    def _cells(self, cited: Sequence[Mention]) -> list[Clause]:
        """A source in a cell of its own, or the row's only one, backs the row; any other backs its cell."""
        cells = self.block.cells
        by_cell = {cell: tuple(each for each in cited if cell.start <= each.start < cell.end) for cell in cells}
        holding = [cell for cell in cells if by_cell[cell]]
        if len(holding) == 1 and (holding[0] in (cells[0], cells[-1]) or self._is_source_cell(*holding[0][1:])):
            return [Clause(self.sentence.start, self.sentence.end, tuple(cited))]
        subject = tidy(self.sentence.raw(cells[0].start, cells[0].end))
        return [
            Clause(self.sentence.start, self.sentence.end, by_cell[cell])
            if cell is cells[0] or self._is_source_cell(cell.value, cell.end)
            else Clause(cell.start, cell.end, by_cell[cell], f"{subject};")
            for cell in holding
        ]

    def _is_source_cell(self, value: int, end: int) -> bool:
        cell = next(cell for cell in self.block.cells if cell.value == value)
        is_empty = not words(_URL.sub("", self.sentence.raw(value, end)))
        return is_empty or bool(_SOURCE_HEADER.match(self.block.text[cell.start : value]))

    def _claim(self, clause: Clause) -> tuple[Claim, Span]:
        sentence = self.sentence
        span = self.block.locate(*trim(self.block.text, clause.start, clause.end))
        text = tidy(f"{clause.subject} {sentence.raw(clause.start, clause.end)}")
        statement = tidy(f"{clause.subject} {self._statement(clause)}")
        context = self.context
        if clause.start > sentence.start:
            context = f"{context} {tidy(sentence.raw(max(sentence.start, clause.start - 300), clause.start))}".strip()
        if self.block.kind != "row" and (label := _LABEL.match(statement)):
            rest = statement[label.end() :]
            if rest[0].isupper() and has_verb(rest) and not has_verb(label[0]) and len(words(rest)) > 5:
                statement, context = rest, f"{context} {label[0].rstrip(': ')}.".strip()
        if self.lead_in and clause.start == sentence.start:
            lead_in = self.lead_in.prose[-300:]
            text = f"{lead_in} {text}".strip()
            if not (statement[:1].isupper() and has_verb(statement) and len(words(statement)) > 3):
                statement = f"{lead_in} {statement}".strip(": ")
        if clause.end == sentence.end and (introduced := passage(self.outline.all_sentences(self.introduced))):
            if self.introduces == "quote":
                return Claim(f"{text} {introduced}"[:MAX_CLAIM], introduced, context, is_quotation=True), span
            text, statement = f"{text} {introduced}".strip(), f"{statement} {introduced}".strip()
        return Claim(text[:MAX_CLAIM], (statement or text)[:MAX_CLAIM], context), span

    def _statement(self, clause: Clause) -> str:
        """The clause without the words that only lead to its source."""
        sentence, text = self.sentence, self.block.text
        cuts = [Span(cell.start, cell.end) for cell in self.block.cells if self._is_source_cell(cell.value, cell.end)]
        for mention in clause.mentions:
            if sentence.aside_of(mention):
                continue
            window = max(clause.start, mention.start - 30)
            if attribution := attribution_span(sentence, mention):
                cuts.append(attribution)
            elif (
                (tail := _SEE_TAIL.search(text, window, mention.start))
                and (mention.style == "url" or len(tail[0].strip()) > 1)
                and not self.block.cells
                and has_verb(text[max(clause.start, window - 300) : tail.start()])
            ):
                stop = _TAIL_END.search(text, mention.end, clause.end)
                cuts.append(Span(tail.start(), stop.start() if stop else clause.end))
            if mention.style == "url":
                cuts.append(Span(mention.start, mention.end))
        parts, position = [], clause.start
        for start, end in sorted(cuts):
            if start < clause.end:
                parts.append(sentence.raw(position, max(position, start)))
                position = max(position, end)
        return " ".join([*parts, sentence.raw(position, max(position, clause.end))])
