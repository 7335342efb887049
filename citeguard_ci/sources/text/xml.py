"""XML: a JATS paper is read as a page, and anything else as "element: text" lines."""

from html import unescape

from lxml import etree

from citeguard_ci.records.sources import SourceText
from citeguard_ci.sources.text.body import Body
from citeguard_ci.sources.text.lines import Lines, one_line
from citeguard_ci.sources.text.trees import Element, parse_html, parse_xml
from citeguard_ci.sources.text.walk import walk

_JATS_AS_HTML = {
    "title": "h2",
    "list-item": "li",
    "preformat": "pre",
    "break": "br",
    "alternatives": "span",
    "tex-math": "template",
    "processing-meta": "template",
    **dict.fromkeys(("sec", "abstract", "fig", "table-wrap", "ref", "aff", "contrib", "kwd", "fn"), "div"),
    **dict.fromkeys(("disp-quote", "def-item", "title-group", "pub-date", "article-id", "label"), "div"),
}
_JATS_FIELD_LISTS = (
    "name",
    "element-citation",
    "person-group",
    "pub-date",
    "date",
    "journal-meta",
    "article-meta",
)


def read(body: Body) -> SourceText:
    root = parse_xml(body.data.lstrip())
    # Entities that a DTD defines are never loaded, but most are HTML's.
    for entity in root.iter(etree.Entity):
        entity.tail = unescape(entity.text or "") + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)
    for element in root.iter():
        element.tag = str(element.tag).rpartition("}")[2]
    if root.find(".//article-meta") is not None:
        return _paper(root)
    lines = Lines()
    _add_element(root, lines)
    return SourceText(lines.text(), one_line(root.findtext(".//title") or ""))


def _paper(root: Element) -> SourceText:
    heading = root.find(".//article-meta//article-title")
    title = "" if heading is None else _all_text(heading)
    partial = "only the abstract could be read" if root.find(".//body") is None else ""
    for fields in root.iter(*_JATS_FIELD_LISTS):
        for field in fields:
            field.tail = field.tail or " "
    for element in root.iter():
        if element.tag == "xref" and element.get("ref-type") in ("bibr", "fn", "table-fn", "aff"):
            element.tag = "a"
            element.set("href", "#")
        element.tag = _JATS_AS_HTML.get(str(element.tag), element.tag)
    page = walk(root)
    return SourceText(page.text, title, sections=page.sections, partial=partial)


def _add_element(element: Element, lines: Lines) -> None:
    fields = [f"{name.rpartition('}')[2]}: {one_line(value)}" for name, value in element.items()]
    is_prose = (element.text or "").strip() or any((child.tail or "").strip() for child in element)
    if is_prose:
        text = _all_text(element)
        if "</" in text:  # Feeds carry their articles as escaped HTML.
            text = walk(parse_html(text.encode())).text
        lines.add("; ".join([f"{element.tag!s}: {text}", *fields]))
        return
    if fields:
        lines.add(f"{element.tag!s}: {'; '.join(fields)}")
    for child in element:
        _add_element(child, lines)


def _all_text(element: Element) -> str:
    return one_line("".join(element.itertext()))
