import io

import pypdf
import pytest
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from citeguard_ci.records.sources import Unreadable
from citeguard_ci.sources.text import pdf as pdf_reader
from citeguard_ci.sources.text import to_text

WRAPPED = [
    "The river authority says that the Orla bridge is exactly",
    "412 metres long, and that it opened in May.",
]


def pdf(*pages, password=None):
    writer = pypdf.PdfWriter()
    font = DictionaryObject(
        {NameObject("/Subtype"): NameObject("/Type1"), NameObject("/BaseFont"): NameObject("/Helvetica")}
    )
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = DictionaryObject(
            {NameObject("/Font"): DictionaryObject({NameObject("/F"): font})}
        )
        stream = ContentStream(None, writer)
        stream.set_data(f"BT /F 10 Tf 12 TL 50 700 Td {''.join(f'({line}) Tj T* ' for line in lines)} ET".encode())
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("name", "written", "text"),
    [
        ("a.txt", "\n".join(WRAPPED) + "\n\n- one\n- two", " ".join(WRAPPED) + "\n- one\n- two"),
        ("a.csv", "name,metres\nOrla,412\n", "name,metres\nOrla,412"),
        ("settings", "retries = 3\ntimeout = 30\n", "retries = 3\ntimeout = 30"),
        (
            "a.md",
            "# A\n\nIt is **412**\nm[^1]. <!-- no --> ~~5~~\n\n[^1]: Survey",
            "A\nIt is 412 m.\n[1] Survey",
        ),
        ("a.mdx", "import X from 'x'\n\n<X>\n\n    Long {/* no */}*span*\n\n</X>", "Long span"),
        ("a.json", '{"a": {"v": 1.10}, "b": [{"n": "Orla", "m": 412}]}', "a.v: 1.10\nb: n: Orla; m: 412"),
        ("a.ipynb", '{"nbformat": 4, "cells": [{"cell_type": "markdown", "source": ["*Hi*"]}]}', "Hi"),
        ("a.xml", '<!DOCTYPE r SYSTEM "r.dtd"><r><b m="412">Orla&ndash;Ost</b></r>', "b: Orla–Ost; m: 412"),
        (
            "a.nxml",
            "<article><front><article-meta/></front><body><sec><title>Size</title><p>10<sup>6</sup> m"
            '<sup><xref ref-type="bibr">3</xref></sup></p></sec></body></article>',
            "Size\n10^6 m",
        ),
    ],
)
def test_text_of_each_kind(name, written, text):
    assert to_text(written.encode(), "", name).text == text


def test_markdown_sections():
    assert to_text(b"# Use `it`!\n\na\n\n# Use it\n", "", "a.md").sections == {"use-it": 0, "use-it-1": 10}


def test_pdf_pages_paragraphs_and_rows(tmp_path, monkeypatch):
    (tmp_path / "pypdf.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", ".")
    source = to_text(pdf(WRAPPED, ["Orla 412 1931", "Saale 98 1902"], password=""), "text/html", "a")
    assert source.text == " ".join(WRAPPED) + "\nOrla 412 1931\nSaale 98 1902"
    assert source.pages == (0, source.text.index("Orla 412"))


def test_a_mostly_scanned_pdf_is_partial():
    assert to_text(pdf(WRAPPED, [], []), "", "a.pdf").partial.startswith("only 1 of 3 pages")


def test_a_pdf_is_stopped_at_the_deadline(monkeypatch):
    monkeypatch.setattr(pdf_reader, "DEADLINE_SECONDS", 0.001)
    with pytest.raises(Unreadable, match="timed-out"):
        to_text(pdf(WRAPPED), "", "a.pdf")


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("scan.pdf", pdf([]), "scanned"),
        ("locked.pdf", pdf(WRAPPED, password="secret"), "locked"),
        ("damaged.pdf", b"%PDF-1.4 nothing", "unreadable"),
        ("image.txt", b"\x89PNG\r\n", "unreadable"),
        ("empty.txt", b"", "unreadable"),
        ("broken.xml", b"<a><b></a>", "unreadable"),
        ("deep.json", b"[" * 100_000, "too-large"),
        ("deep.html", b"<div>" * 3000 + b"a", "too-large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(name, body, cause):
    with pytest.raises(Unreadable) as refusal:
        to_text(body, "", name)
    assert refusal.value.cause == cause
