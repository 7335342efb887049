"""Shares with their 95% Wilson intervals."""

from math import sqrt

Z = 1.96


def wilson(count, total):
    rate = count / total
    centre = (rate + Z * Z / (2 * total)) / (1 + Z * Z / total)
    half = Z * sqrt(rate * (1 - rate) / total + Z * Z / (4 * total * total)) / (1 + Z * Z / total)
    return max(0, centre - half), min(1, centre + half)


def share(count, total):
    if not total:
        return "-"
    low, high = wilson(count, total)
    return f"{100 * count / total:.1f} ({100 * low:.1f}-{100 * high:.1f}) {count}/{total}"
