"""Parses markup, once it is known that the tree will fit in memory."""

from collections.abc import Mapping
from typing import TypeAlias

from lxml import etree, html

from citeguard_ci.records.sources import Unreadable
from citeguard_ci.sources.text.body import require_at_most

Element: TypeAlias = etree._Element

MAX_NODES = 500_000
_MAX_DEPTH = 2_000  # The parser drops what lies deeper than 2,048.
_MAX_ATTRIBUTES = 1_000  # Building an element is quadratic in its attributes.


class _Census:
    """A parser target that builds nothing."""

    def __init__(self) -> None:
        self.nodes = self.depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.nodes += 1 + len(attributes)
        self.depth += 1
        require_at_most(self.nodes, MAX_NODES, "elements and attributes")
        require_at_most(self.depth, _MAX_DEPTH, "levels of nesting")
        require_at_most(len(attributes), _MAX_ATTRIBUTES, "attributes on one element")

    def end(self, tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        pass


def parse_html(utf8: bytes) -> html.HtmlElement:
    # Browsers show what follows a premature closing tag; the parser would put it outside the page.
    utf8 = utf8.replace(b"</html>", b"").replace(b"</body>", b"") or b"<p>"
    etree.fromstring(utf8, etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_Census()))  # type: ignore[call-overload]
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root: html.HtmlElement | None = etree.fromstring(utf8, parser)
    if root is None:
        raise Unreadable("unreadable", "has no text")
    return root


def parse_xml(data: bytes) -> Element:
    try:
        etree.fromstring(data, etree.XMLParser(resolve_entities=False, target=_Census()))  # type: ignore[call-overload]
        require_at_most(data.count(b"&"), MAX_NODES, "entities")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable("unreadable", f"is not well-formed XML (line {error.lineno})") from None
