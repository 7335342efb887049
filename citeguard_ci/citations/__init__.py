"""From a document's prose to its references, their claims, and the markers that name nothing."""

import posixpath
from collections.abc import Iterator

from citeguard_ci.citations.bibliography import Bibliography
from citeguard_ci.citations.claims import Attached, attach_claims
from citeguard_ci.citations.comments import Comments
from citeguard_ci.citations.locations import Locator
from citeguard_ci.citations.mentions import find_mentions
from citeguard_ci.citations.outline import Outline
from citeguard_ci.citations.targets import canonical_source, target_of
from citeguard_ci.records.citations import Extraction, Fault, Reference
from citeguard_ci.records.documents import Document


def extract(document: Document, *, all_links: bool = False) -> Extraction:
    bibliography = Bibliography(document)
    mentions = [find_mentions(block, bibliography) if block.marks else [] for block in document.blocks]
    outline = Outline(document.blocks, mentions)
    comments = Comments(document, outline)
    locator = Locator(document)
    found = [
        each
        for index in range(len(document.blocks))
        if mentions[index]
        for attached in attach_claims(outline, index, bibliography, comments, all_links)
        for each in _records(document, attached, locator, "ignore" in comments.on(attached.sentence))
    ]
    found.sort(key=lambda each: each.location.mark)
    return Extraction(
        document.path,
        tuple(each for each in found if isinstance(each, Reference)),
        tuple(each for each in found if isinstance(each, Fault)),
        bibliography.labels,
    )


def _records(document: Document, attached: Attached, locator: Locator, ignored: bool) -> Iterator[Reference | Fault]:
    folder = posixpath.dirname(document.path)
    targets = {
        source: target_of(canonical_source(source.written), folder)
        for mention in attached.decisions
        for source in mention.sources
    }
    cited = (source for mention, role in attached.decisions.items() if role.is_citation for source in mention.sources)
    together = tuple(dict.fromkeys(target for source in cited if (target := targets[source])))
    for mention, (is_citation, why) in attached.decisions.items():
        # An undefined reference matters only where a defined one would have been a citation.
        if mention.fault and (is_citation or mention.style == "marker"):
            rule, message = mention.fault
            marker = attached.sentence.block.text[mention.start : mention.end]
            location = locator.location(mention.span, attached.span, None)
            yield Fault(rule, location, marker, attached.claim.text, message, ignored, mention.if_deleted)
        for source in mention.sources:
            if target := targets[source]:
                yield Reference(
                    locator.location(mention.span, attached.span, source.defined_at),
                    attached.claim,
                    canonical_source(source.written),
                    target,
                    "citation" if is_citation else "pointer",
                    why,
                    ignored,
                    together if is_citation else (),
                    source.entry,
                )
