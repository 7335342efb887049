"""Extraction from a string, for tests of readers and of citations."""

from citeguard_ci.citations.novelty import definite
from citeguard_ci.citations.references import extract
from citeguard_ci.documents import read_document
from citeguard_ci.settings import Settings

URL = "https://docs.example.org/page"


def extraction(text, path="notes.md", chunks=None, **settings):
    return definite(extract(read_document(path, text.encode()), Settings(**settings), chunks))


def citations(text, **options):
    return [each for each in extraction(text, **options).references if each.role == "citation"]


def claims(text, **options):
    return [(each.claim.text, each.source.rpartition("/")[2]) for each in citations(text, **options)]


def faults(text, **options):
    return [(each.rule, each.marker) for each in extraction(text, **options).faults]
