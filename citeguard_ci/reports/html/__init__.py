"""One self-contained page. Its policy lets only its own style and script run, and lets it load nothing."""

from base64 import b64encode
from collections import Counter
from hashlib import sha256
from html import escape
from importlib.resources import files

from citeguard_ci.records.reports import Report
from citeguard_ci.reports.html.cards import Card, article, cards_of, kind_tone, text
from citeguard_ci.reports.screen import Screen
from citeguard_ci.reports.wording import headline, ignore_hint, summary, tone, verdict_label


def render(report: Report, screen: Screen) -> str:
    style, script = (files(__name__).joinpath(name).read_text(encoding="utf-8") for name in ("page.css", "filter.js"))
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    cards = cards_of(report)
    numbers = {path: number for number, path in enumerate(sorted({card.location.path for card in cards}))}
    hint = f"If a finding is mistaken, {escape(ignore_hint(report.findings))}." if report.findings else ""
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>citeguard-ci: {headline(report)}</title><style>{style}</style></head><body>",
        f'<header class="result {tone(report)}">{_score(report)}<div><p class="faint">citeguard-ci</p>',
        f"<h1>{headline(report).capitalize()}</h1>",
        f'<p class="faint">{text(summary(report).removeprefix("failed: "))}</p></div></header><main>',
        *(f'<p class="note warning"><b>Note:</b> {text(note)}</p>' for note in report.notes),
        _filters(report, cards, numbers) if cards else "",
        *(article(card, numbers[card.location.path]) for card in cards),
        f'</main><footer class="faint">{hint}</footer><script>{script}</script></body></html>',
    ]
    return "".join(f"{line}\n" for line in lines)


def _digest(asset: str) -> str:
    return f"'sha256-{b64encode(sha256(asset.encode()).digest()).decode()}'"


def _score(report: Report) -> str:
    score = report.integrity_score
    if score is None:
        return ""
    return (
        '<div class="score"><svg viewBox="0 0 36 36" aria-hidden="true"><circle cx="18" cy="18" r="16"/>'
        f'<circle cx="18" cy="18" r="16" pathLength="100" stroke-dasharray="{score} 100"/></svg>'
        f"<b>{score}</b><span>integrity score</span></div>"
    )


def _filters(report: Report, cards: list[Card], numbers: dict[str, int]) -> str:
    """The counts are also the filter's buttons. They stay disabled unless the script runs."""
    counts = Counter({verdict_label(verdict): 0 for verdict in report.verdicts if report.citations})
    counts.update(card.kind for card in cards)
    tiles = [_tile("all", len(cards), "all")]
    tiles += [_tile(kind, count, kind_tone(kind) if count else "none") for kind, count in counts.items()]
    options = "".join(f'<option value="{number}">{text(path)}</option>' for path, number in numbers.items())
    return (
        f'<fieldset disabled aria-label="Filter by verdict">{"".join(tiles)}</fieldset>'
        f'<div id="tools" hidden><label>File <select><option value="all">All files</option>{options}</select></label>'
        '<output class="faint"></output></div>'
    )


def _tile(kind: str, count: int, colour: str) -> str:
    return (
        f'<label class="{colour}"><input type="radio" name="kind" value="{text(kind)}"'
        f"{' checked' if kind == 'all' else ''}><b>{count}</b> {text(kind)}</label>"
    )
