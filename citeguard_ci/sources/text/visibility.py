"""Which elements a reader cannot see, and could not open either."""

import re
from collections.abc import Iterator

from citeguard_ci.patterns import lazy
from citeguard_ci.sources.text.trees import Element

_NEVER_SHOWN = frozenset(
    [
        "script",
        "style",
        "template",
        "title",
        "meta",
        "link",
        "svg",
        "canvas",
        "iframe",
        "object",
        "audio",
        "video",
        "select",
        "datalist",
        "del",
        "s",
        "strike",
        "rt",
        "rp",
        "rtc",
        "annotation",
        "annotation-xml",
        "noembed",
        "noframes",
    ]
)
_GONE = lazy(
    r";(?:display:none|visibility:(?:hidden|collapse)|text-decoration(?:-line)?:[^;]{0,40}line-through"
    r"|(?:left|right|top|text-indent|margin-left):-(?:(?:999|\d{4,})[\d.]*p[xt]|\d{3,}r?em)"
    r"|clip:rect\((?:[01](?:px)?,?){4}\)|color:transparent(?!.*clip)|transform:scale\(0\))"
)
_NO_ROOM = lazy(r";(?:max-)?(?:height|width):[01](?:px)?[;!]")
_TRANSPARENT = lazy(r";opacity:(?:0|0?\.0+)[;!]")
_ANIMATED = lazy(r"transition|animation|transform|will-change")
_NO_FONT = lazy(r";font-size:(?:0(?:\.0+)?[a-z%]{0,3}|1px)[;!]")
_SHOWN = lazy(r";(?:display:(?!none)|visibility:visible|opacity:1)")
_OPENS = lazy(
    r"(?:^|[\s_-])(?:tabs?|tabbed|tab(?:panel|content|item|pane)|accordion|collaps\w+|expand\w*|spoiler|faq"
    r"|toggle|carousel|slide|read-?more|show-?more)(?![a-z])|\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)",
    re.I,
)
# Permalink signs, edit links and the second copy of a formula.
_ORNAMENTS = frozenset({"headerlink", "hash-link", "mw-editsection", "katex-html", "linenos", "lineno"})
_SIMPLE_SELECTOR = lazy(r"[a-z0-9]*[.#][\w-]+")
_NAME = lazy(r"[.#][\w-]+")
_CSS_PIECE = lazy(r"([^{}]*+)([{}]|\Z)")
_CSS_COMMENT = lazy(r"/\*.*?(?:\*/|\Z)", re.S)
_MAX_CSS = 2_000_000


class Visibility:
    def __init__(self, root: Element) -> None:
        self._rules = _hiding_rules(root)
        self._controlled = {
            name.lstrip("#")
            for element in root.iter("a", "button", "div", "li", "span", "label")
            for attribute in ("aria-controls", "data-target", "data-bs-target")
            for name in element.get(attribute, "").split()
        }
        self._wrappers = set(_wrappers(root))

    def hides(self, element: Element) -> bool:
        if element.tag in _NEVER_SHOWN:
            return element.get("shadowrootmode") is None
        if not element.attrib:
            return False
        classes = element.get("class", "").split()
        if not _ORNAMENTS.isdisjoint(classes):
            return True
        style = _compact(element.get("style", ""))
        if self._rules and not _SHOWN.search(style):
            for name in (f"#{element.get('id')}", *(f".{name}" for name in classes[:50])):
                style += self._rules.get(name, "") + self._rules.get(f"{element.tag!s}{name}", "")
        # Layouts zero a container's font and set it again on the children.
        no_font = _NO_FONT.search(style) and not any(
            child.get("class") or "font" in child.get("style", "") for child in element.iterdescendants()
        )
        hidden = element.get("hidden") not in (None, "until-found") or no_font or _conceals(style)
        return bool(hidden) and not self._can_appear(element)

    def _can_appear(self, element: Element) -> bool:
        name = element.get("id", "")
        parent = element.getparent()
        parent_class = "" if parent is None else parent.get("class", "")[:500]
        names = f"{element.get('class', '')[:500]} {name} {parent_class}"
        return (
            element in self._wrappers
            or element.tag in ("body", "main")
            or element.get("role") == "tabpanel"
            or (bool(name) and name in self._controlled)
            or name.startswith("S:")  # React streams a page's content in hidden pieces.
            or any(element.get(mark) is not None for mark in ("data-aos", "data-w-id", "x-show", "data-state"))
            or bool(_OPENS.search(names))
        )


def _compact(declarations: str) -> str:
    return f";{''.join(declarations[:2000].lower().split())};" if declarations else ""


def _conceals(style: str) -> bool:
    return bool(
        _GONE.search(style)
        or (_TRANSPARENT.search(style) and not _ANIMATED.search(style))
        or (_NO_ROOM.search(style) and "overflow:hidden" in style and "padding-" not in style)
    )


def _wrappers(root: Element) -> Iterator[Element]:
    """Elements that hold the whole page: those are hidden only until its scripts have run."""
    yield root
    element = root.find("body")
    while element is not None and not (element.text or "").strip():
        children = [
            child
            for child in element
            if child.tag not in _NEVER_SHOWN and child.tag != "noscript" and (len(child) or child.text)
        ]
        if len(children) != 1 or children[0].tag != "div" or (children[0].tail or "").strip():
            return
        element = children[0]
        yield element


def _hiding_rules(root: Element) -> dict[str, str]:
    """Declarations by simple selector, less the names that some other rule or screen size shows again."""
    sheets = (
        style.text or ""
        for style in root.iter("style")
        if style.get("media", "all") in ("all", "screen", "") and next(style.iterancestors("noscript"), None) is None
    )
    hiding: dict[str, str] = {}
    shown: set[str] = set()
    opened: list[str] = []
    for piece in _CSS_PIECE.finditer(_CSS_COMMENT.sub("", "".join(sheets)[:_MAX_CSS])):
        if piece[2] == "{":
            opened.append(piece[1].rpartition(";")[2])
        elif opened:
            selectors, style = [selector.strip() for selector in opened.pop().split(",")], _compact(piece[1])
            if _conceals(style) or _NO_FONT.search(style):
                if not opened:
                    hiding.update(dict.fromkeys(filter(_SIMPLE_SELECTOR.fullmatch, selectors), style))
            elif _SHOWN.search(style):
                shown.update(name for each in selectors for name in _NAME.findall(each.rpartition(" ")[2]))
    return {each: style for each, style in hiding.items() if _NAME.findall(each)[0] not in shown}
