"""Everything that one document cites."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from citeguard_ci.citations.bibliography import Bibliography, Source
from citeguard_ci.citations.claims import attach_claims
from citeguard_ci.citations.comments import Comments
from citeguard_ci.citations.credits import Attached
from citeguard_ci.citations.locations import Locator
from citeguard_ci.citations.mentions import find_mentions
from citeguard_ci.citations.outline import Outline
from citeguard_ci.citations.retrieval import Retrieval
from citeguard_ci.citations.targets import canonical_source, matches_any, target_of
from citeguard_ci.records.citations import Chunks, Extraction, Fault, Reference, Target
from citeguard_ci.records.documents import Document
from citeguard_ci.settings import Settings

_MAX_TOGETHER = 40


def extract(document: Document, settings: Settings, chunks: Chunks | None = None) -> Extraction:
    bibliography = Bibliography(document)
    retrieval = Retrieval(chunks, settings.id_pattern)
    mentions = [find_mentions(block, bibliography, retrieval) for block in document.blocks]
    outline = Outline(document, mentions)
    comments = Comments(document, outline)
    recorder = _Recorder(document, retrieval, settings)
    found = [
        each
        for index in range(len(document.blocks))
        if mentions[index]
        for attached in attach_claims(outline, index, bibliography, comments, settings.all_links)
        for each in recorder.records(attached, ignored="ignore" in comments.on(attached.sentence))
    ]
    found.sort(key=lambda each: each.location.mark)
    return Extraction(
        document.path,
        _with_company([each for each in found if isinstance(each, Reference)]),
        tuple(each for each in found if isinstance(each, Fault)),
        bibliography.labels,
    )


class _Recorder:
    def __init__(self, document: Document, retrieval: Retrieval, settings: Settings) -> None:
        self._folder = posixpath.dirname(document.path)
        self._locator = Locator(document)
        self._retrieval = retrieval
        self._ignored_urls = settings.ignored_urls

    def records(self, attached: Attached, *, ignored: bool) -> Iterator[Reference | Fault]:
        for mention, (is_citation, why) in attached.decisions.items():
            # An undefined reference matters only where a defined one would have been a citation.
            if mention.fault and (is_citation or mention.style == "marker"):
                rule, message = mention.fault
                marker = attached.sentence.block.text[mention.start : mention.end]
                location = self._locator.location(mention.span, attached.span, None)
                yield Fault(rule, location, marker, attached.claim.text, message, ignored, mention.if_deleted)
            for source in mention.sources:
                address = source.written if source.is_chunk else canonical_source(source.written)
                is_excluded = matches_any(address, self._ignored_urls)
                if target := self._target(source, address):
                    yield Reference(
                        self._locator.location(mention.span, attached.span, source.defined_at),
                        attached.claim,
                        address,
                        Target("withheld", address, origin="is ignored by the settings") if is_excluded else target,
                        "citation" if is_citation else "pointer",
                        why,
                        ignored or is_excluded,
                        entry=source.entry,
                    )

    def _target(self, source: Source, address: str) -> Target | None:
        return self._retrieval.target(address) if source.is_chunk else target_of(address, self._folder)


def _with_company(references: Sequence[Reference]) -> tuple[Reference, ...]:
    """Sources given for the same words of the document are judged together."""
    groups = defaultdict(list)
    for index, reference in enumerate(references):
        if reference.role == "citation":
            groups[reference.location.claim, reference.claim].append(index)
    completed = list(references)
    for group in groups.values():
        for first in range(0, len(group), _MAX_TOGETHER):
            members = group[first : first + _MAX_TOGETHER]
            together = tuple(dict.fromkeys(references[index].target for index in members))
            for index in members:
                completed[index] = replace(references[index], together=together)
    return tuple(completed)
