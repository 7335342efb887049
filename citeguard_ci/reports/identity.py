"""What lets a CI system recognise a finding from one run to the next."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator

from citeguard_ci.records.reports import Finding


def fingerprinted(findings: Iterable[Finding]) -> Iterator[tuple[Finding, str]]:
    """Leaves out the position and the message, which change when lines move or another judge is used."""
    seen: Counter[str] = Counter()
    for finding in findings:
        parts = [finding.rule, finding.location.path, finding.claim.split(), finding.source]
        identity = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
        seen[identity] += 1
        yield finding, f"{identity}:{seen[identity]}"
