"""What code can settle by itself, whichever judge gave the verdict: figures and quotations."""

from dataclasses import replace

from citeguard_ci.judges.figures import SURE, Rival, check_figures
from citeguard_ci.judges.passages import Passages
from citeguard_ci.judges.quotations import find_misquote
from citeguard_ci.records.citations import Claim
from citeguard_ci.records.verdicts import Judgement


def apply_checks(judgement: Judgement, claim: Claim, passages: Passages) -> Judgement:
    if judgement.defect or passages.is_foreign(claim.statement):
        return judgement
    figures = check_figures(claim.statement, passages)
    if figures.rivals and figures.rivals[0].strength >= SURE:
        return mismatch(judgement, figures.rivals[0], passages, is_denied=judgement.verdict == "contradicted")
    if misquote := find_misquote(claim, passages):
        reason = f"The source does not have the words “{misquote.quoted}”."
        quote = misquote.nearest or judgement.quote
        return replace(_short_of_support(judgement), reason=reason, quote=quote, defect="misquote")
    if figures.absent and judgement.verdict == "supported":
        return replace(_short_of_support(judgement), reason=f"The source does not give “{figures.absent[0]}”.")
    return judgement


def mismatch(judgement: Judgement, rival: Rival, passages: Passages, *, is_denied: bool) -> Judgement:
    return replace(
        judgement,
        verdict="contradicted" if is_denied else "partially_supported",
        confidence=round(max(rival.strength, judgement.confidence if judgement.verdict != "supported" else 0), 3),
        reason=f"The claim says “{rival.claimed}”, but the source says “{rival.found}”.",
        quote=passages.sentence(rival.sentence),
        defect="figure-mismatch",
    )


def _short_of_support(judgement: Judgement) -> Judgement:
    return replace(judgement, verdict="partially_supported") if judgement.verdict == "supported" else judgement
