"""Splitting a run across machines, and joining the parts."""

from collections.abc import Sequence
from dataclasses import replace

from citeguard_ci.cache import digest
from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.citations import Extraction, Reference, Target
from citeguard_ci.records.reports import Report, Shard, in_document_order


def keep_shard(extractions: Sequence[Extraction], shard: Shard) -> list[Extraction]:
    """A source belongs to one shard, with every source cited beside it. The first also has what needs no source."""
    leaders: dict[Target, Target] = {}

    def leader(target: Target) -> Target:
        while (above := leaders.get(target, target)) != target:
            leaders[target] = leaders.get(above, above)
            target = leaders[target]
        return target

    for reference in (each for found in extractions for each in found.references):
        group = {leader(target.whole) for target in reference.together}
        leaders |= dict.fromkeys(group, min(group, default=reference.target))

    def belongs(reference: Reference) -> bool:
        if reference.role == "pointer" or reference.ignored:
            return shard.number == 1
        # By hash, so that a source stays with the same shard, and its cache, from run to run.
        return int(digest(leader(reference.target.whole).address), 16) % shard.of == shard.number - 1

    return [
        replace(
            each, references=tuple(filter(belongs, each.references)), faults=each.faults if shard.number == 1 else ()
        )
        for each in extractions
    ]


def merge(parts: Sequence[Report]) -> Report:
    """A missing or repeated shard is an error, since its findings would otherwise pass in silence."""
    shards = [part.shard for part in parts if part.shard]
    if shards:
        total = shards[0].of
        if len(shards) != len(parts) or sorted(shards) != [
            Shard(number, total) for number in range(1, min(total, len(parts) + 1) + 1)
        ]:
            given = ", ".join(f"{part.shard.number}/{part.shard.of}" if part.shard else "a whole run" for part in parts)
            raise CiteguardError(f"Give each of the {total} shards exactly once. These are: {given}.")
    links = [link for part in parts for link in part.links or ()]
    return Report(
        in_document_order(citation for part in parts for citation in part.citations),
        in_document_order(finding for part in parts for finding in part.findings),
        # Every shard reads every document.
        documents=parts[0].documents if shards else sum(part.documents for part in parts),
        pointers=sum(part.pointers for part in parts),
        ignored=sum(part.ignored for part in parts),
        changes_only=any(part.changes_only for part in parts),
        strict=any(part.strict for part in parts),
        notes=tuple(dict.fromkeys(note for part in parts for note in part.notes)),
        links=None if all(part.links is None for part in parts) else tuple(links),
    )
