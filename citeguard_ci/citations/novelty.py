"""Old versus new: a change answers only for the (claim, source) pairs that no parent had."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from citeguard_ci.records.citations import Extraction, Fault, Reference


def _squeeze(text: str) -> str:
    """Re-wrapping adds and removes white space, in the middle of a word in Chinese or Japanese."""
    return "".join(text.split())


def _keys(path: str, reference: Reference) -> Iterator[Hashable]:
    """The same source is the same target or, in a file that moved, the same relative link."""
    identity = (_squeeze(reference.claim.text), reference.role, reference.ignored)
    target = reference.target
    yield *identity, target._replace(origin="") if target.kind == "file" else target
    yield *identity, reference.source, path


def _fault_key(fault: Fault) -> Hashable:
    return fault.rule, fault.marker, _squeeze(fault.claim), fault.ignored


def definite(extraction: Extraction) -> Extraction:
    """With no earlier version, text that only might have been a marker is not a fault."""
    return replace(extraction, faults=tuple(fault for fault in extraction.faults if not fault.if_deleted))


def newly_cited(current: Sequence[Extraction], earlier: Iterable[Extraction]) -> list[Extraction]:
    """`current` without what `earlier` already had, in whichever file."""
    paths = {extraction.path for extraction in current}
    company: dict[Hashable, list[int]] = defaultdict(list)
    faults: set[Hashable] = set()
    labels: dict[str, frozenset[str]] = defaultdict(frozenset)
    for old in earlier:
        path = old.path if old.path in paths else ""
        labels[path] |= old.labels
        faults.update(_fault_key(fault) for fault in old.faults if not fault.if_deleted)
        for reference in old.references:
            for key in _keys(path, reference):
                company[key].append(len(reference.together))

    # Sphinx finds a citation in whichever file defines it.
    project_wide = {label for extraction in current for label in extraction.labels}

    def is_new(extraction: Extraction, reference: Reference) -> bool:
        # A source that lost a companion now has more to answer for.
        keys = (key for path in (extraction.path, "") for key in _keys(path, reference))
        return not any(size <= len(reference.together) for key in keys for size in company.get(key, ()))

    def is_new_fault(extraction: Extraction, fault: Fault) -> bool:
        if fault.if_deleted:
            is_moved = extraction.path.lower().endswith(".rst") and fault.if_deleted in project_wide
            return fault.if_deleted in labels.get(extraction.path, labels[""]) and not is_moved
        return _fault_key(fault) not in faults

    return [
        replace(
            extraction,
            references=tuple(each for each in extraction.references if is_new(extraction, each)),
            faults=tuple(each for each in extraction.faults if is_new_fault(extraction, each)),
        )
        for extraction in current
    ]
