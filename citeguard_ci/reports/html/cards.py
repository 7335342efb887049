"""One card for each citation or link with its findings, and one for each finding that has neither."""

from collections import defaultdict
from dataclasses import dataclass
from html import escape

from citeguard_ci.records.citations import Location, Place
from citeguard_ci.records.reports import Finding, Report
from citeguard_ci.records.rules import RULES
from citeguard_ci.records.verdicts import Judgement
from citeguard_ci.reports.addresses import rule_address, web_address
from citeguard_ci.reports.html.differences import marked
from citeguard_ci.reports.inert import one_line
from citeguard_ci.reports.wording import quote_label, severity, source_label, verdict_label, where, worst_first

FAULTY_MARKER = "faulty marker"
_TONES = {
    FAULTY_MARKER: "error",
    "contradicted": "error",
    "unsupported": "error",
    "dead": "error",
    "supported": "good",
    "alive": "good",
    "not fetched": "unread",
}


@dataclass(frozen=True, slots=True)
class Card:
    """`kind` is what the filter calls it: a verdict, a link's status, or a faulty marker."""

    kind: str
    location: Location
    source: str
    findings: list[Finding]
    claim: str = ""
    evidence_url: str = ""
    judgement: Judgement | None = None

    @property
    def tone(self) -> str:
        if self.findings:
            return self.findings[0].level
        return kind_tone(self.kind)


def kind_tone(kind: str) -> str:
    return _TONES.get(kind, "warning")


def cards_of(report: Report) -> list[Card]:
    """Worst first, and in document order among equals."""
    found: defaultdict[tuple[str, Place, str], list[Finding]] = defaultdict(list)
    for finding in worst_first(report.findings):
        found[finding.location.path, finding.location.mark, finding.source].append(finding)

    def take(location: Location, source: str) -> list[Finding]:
        return found.pop((location.path, location.mark, source), [])

    cards = [
        Card(
            verdict_label(each.judgement.verdict),
            each.location,
            each.source,
            take(each.location, each.source),
            each.claim,
            each.evidence_url,
            each.judgement,
        )
        for each in report.citations
    ]
    cards += [
        Card(each.status, each.location, each.source, take(each.location, each.source)) for each in report.links or ()
    ]
    for findings in found.values():
        first = findings[0]
        kind = FAULTY_MARKER if source_label(first) == "marker" else "other finding"
        cards.append(Card(kind, first.location, first.source, findings, first.claim, first.evidence_url))
    return sorted(
        cards, key=lambda card: (0, severity(card.findings[0])) if card.findings else (1, card.tone == "good")
    )


def text(value: str) -> str:
    return escape(one_line(value))


def article(card: Card, file_number: int) -> str:
    title = RULES[card.findings[0].rule].title if card.findings else card.kind.capitalize()
    badge = f'<span class="badge">{card.findings[0].level}</span> ' if card.findings else ""
    return (
        f'<article class="{card.tone}" data-kind="{text(card.kind)}" data-file="{file_number}">'
        f"<header><h2>{badge}{text(title)}</h2> "
        f"<code>{escape(where(card.location.path, card.location.mark))}</code></header>"
        f"{_comparison(card)}<dl>{_facts(card)}</dl></article>"
    )


def _comparison(card: Card) -> str:
    if not card.claim:
        return ""
    judgement = card.judgement
    quote = one_line(judgement.quote if judgement else card.findings[0].quote)
    if quote and card.kind != "supported":
        claim, evidence = marked(one_line(card.claim), quote)
    else:
        claim, evidence = text(card.claim), escape(quote)
    quotes = [evidence, *map(text, judgement.more_quotes if judgement else ())] if quote else []
    shown = "".join(f'<blockquote dir="auto">{each}</blockquote>' for each in quotes)
    if quote and (address := web_address(card.evidence_url)):
        shown += _link("Open at the quote", address)
    absent = "No passage bears on the claim." if judgement and card.kind != "not fetched" else "No source was read."
    shown = shown or f'<p class="faint">{absent}</p>'
    label = quote_label(card.findings[0]) if card.findings and quote else "source says" if quote else "evidence"
    return (
        f'<div class="pair"><div><h3>Claim</h3><p dir="auto">{claim}</p></div>'
        f"<div><h3>{label.capitalize()}</h3>{shown}</div></div>"
    )


def _facts(card: Card) -> str:
    facts = []
    for finding in card.findings:
        rule = _link(f"<code>{finding.rule}</code>", rule_address(finding.rule))
        facts += [("Why", text(finding.message)), ("Fix", f"{escape(RULES[finding.rule].cure)} {rule}")]
    judgement = card.judgement
    if judgement and card.kind != "supported" and not card.findings:
        facts.append(("Why", text(judgement.reason)))
    source = _link(text(card.source), web_address(card.evidence_url, card.source))
    if judgement and judgement.judge:
        source += f' <span class="faint">· {card.kind}, judged by {text(judgement.judge)}</span>'
    facts.append(("Marker" if card.kind == FAULTY_MARKER else "Source", source))
    return "".join(f"<dt>{label}</dt><dd>{value}</dd>" for label, value in facts if value)


def _link(label: str, address: str) -> str:
    return f'<a href="{escape(address)}" target="_blank" rel="noreferrer">{label}</a>' if address else label
