"""Turn Markdown's inline tokens, HTML among them, into prose and marks."""

import re
from collections.abc import Callable
from html import unescape

from markdown_it.token import Token

from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import HARD_BREAK, fold_label

_TAG = lazy(r"<(/?)([A-Za-z][\w.-]*)")
_HREF = lazy(r"""\s(?:href|to)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>{]+))""", re.IGNORECASE)
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "summary"}
_BLOCK_TAGS = {
    *("p", "div", "li", "ul", "ol", "dl", "dt", "dd", "tr", "table", "aside", "section", "details"),
    *("blockquote", "figure", "figcaption", "footer", "hr"),
}
# Struck-out text is no longer claimed.
_UNREAD_TAGS = {"script", "style", "pre", "textarea", "svg", "s", "del", "strike"}
_CODE_TAGS = {"code", "kbd", "samp", "tt"}


class InlineReader:
    def __init__(self, builder: DocumentBuilder) -> None:
        self.builder = builder
        self.unread = ""
        self.in_code = False

    def read(self, tokens: list[Token], content: str, locate: Callable[[int], int], *, in_cell: bool) -> None:
        builder = self.builder
        self.unread, self.in_code = "", False
        last_closing_tag = content.rfind("</")
        for index, token in enumerate(tokens):
            at = token.meta["at"]
            if token.type == "text" and not self.unread and not self.in_code:
                self._text(token.content, at, locate)
                continue
            following = tokens[index + 1].meta["at"] if index + 1 < len(tokens) else len(content.rstrip())
            while (
                token.type in ("link_close", "text_special", "html_inline", "footnote")
                and content[following - 1].isspace()
            ):
                following -= 1
            start, end = locate(at), locate(max(following - 1, 0)) + 1
            if token.type == "html_inline":
                self._html(token.content, start, end, in_cell, may_close=following <= last_closing_tag)
            elif token.type in ("s_open", "s_close"):
                self.unread = "s" if token.nesting > 0 else ""
            elif self.unread:
                continue
            elif token.type == "code_inline" or (self.in_code and token.type.startswith("text")):
                builder.code(token.content, start, end)
            elif token.type == "text_special":
                builder.text(token.content, start, end)
            elif token.type in ("softbreak", "hardbreak"):
                builder.text("\n" if token.type == "softbreak" else HARD_BREAK, start, start)
            elif token.type == "image":
                builder.unseen(start)
            elif token.type == "footnote":
                builder.footnote(token.content, start, end)
            elif token.type == "link_open":
                definition = builder.definitions.get(fold_label(token.meta.get("label", "")))
                builder.open_link(str(token.attrs["href"]), start, definition.span if definition else None)
            elif token.type == "link_close":
                builder.close_link(end)

    def _text(self, text: str, at: int, locate: Callable[[int], int]) -> None:
        """Text is one piece unless escapes of the file's own (a cell's pipes, a notebook's JSON) stretch it."""
        if not text:
            return
        start = locate(at)
        if len(text) == 1 or locate(at + len(text) - 1) - start == len(text) - 1:
            self.builder.text(text, start)
        else:
            half = len(text) // 2
            self._text(text[:half], at, locate)
            self._text(text[half:], at + half, locate)

    def _html(self, html: str, start: int, end: int, in_cell: bool, may_close: bool) -> None:
        builder = self.builder
        tag = _TAG.match(html)
        if not tag:
            builder.comment(html, start)
            return
        closing, name = bool(tag[1]), tag[2].lower()
        if self.unread:
            if closing and name == self.unread:
                self.unread = ""
        elif name in _UNREAD_TAGS:
            self.unread = name if may_close and not closing else ""
        elif name in _CODE_TAGS:
            self.in_code = may_close and not closing
        elif name == "a" or tag[2] == "Link":
            if closing:
                builder.close_link(end)
            elif href := _HREF.search(html):
                builder.open_link(unescape(href[1] or href[2] or href[3] or "").strip(), start)
        elif name == "br" or (in_cell and name in _BLOCK_TAGS):
            builder.text(HARD_BREAK, start, start)
        elif name in ("td", "th") and closing:
            builder.text("; ", start, start)
        elif not in_cell and (name in _BLOCK_TAGS or name in _HEADINGS):
            builder.end_block("heading" if closing and name in _HEADINGS else "paragraph")
