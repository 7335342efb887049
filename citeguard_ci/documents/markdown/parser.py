"""markdown-it, taught the site generators' syntax and to remember where inline tokens start."""

import re
from functools import cache
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from citeguard_ci.documents.builder import MAX_NESTING
from citeguard_ci.documents.scanner import bare_url_end
from citeguard_ci.patterns import lazy

_FOOTNOTE = lazy(r"\[\^([^\s\[\]]{1,100})\](?!\()")
_CHAINED_NUMBER = lazy(r"\[(\d{1,3})\](?=\[\d{1,3}\])")
_SCHEME = lazy(r"https?$", re.IGNORECASE)
_ESCAPE = lazy(r"\\([^\w\s]|_)|&(amp);")
_MATH = lazy(r"\$\$[^$]{1,2000}\$\$|\$(?![\s\d])[^$\n]{1,300}(?<!\s)\$(?!\d)")
_TEMPLATE = lazy(
    r"\{/\*.{0,2000}?\*/\}|\{%[^{}]{0,500}%\}|\{\{[<%][^{}]{0,500}\}\}|\{:? ?[#.][\w-][^{}\n]{0,200}\}", re.S
)
_JSX_VALUE = r"""(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|[^<>"'{}])"""
_JSX_TAG = lazy(rf"</?[A-Za-z][\w.]*(?:\s{_JSX_VALUE}{{0,2000}}+|/)?>|</?>")
_INDENTED_OPENER = lazy(r"(?:!!!|\?\?\?\+?|===[!+]?) +[\"\w]")
_DIVIDER = lazy(r":{3,}|/{3,}(?: |$)|\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*$", re.IGNORECASE)
_MDX_STATEMENT = lazy(r"(?:import|export)\s")
_JSX_LINE = lazy(r"(?:</?[A-Za-z][^<>]*>\s*)+$|<[A-Z][\w.]*\s*$|\{/\*.*\*/\}\s*$")


class _PlacedState(StateInline):
    """Stamps each token with the offset at which its rule began."""

    rule_start = 0
    pending_start = 0

    def pushPending(self) -> Token:
        token = super().pushPending()
        token.meta["at"] = self.pending_start
        return token

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        token = super().push(ttype, tag, nesting)
        token.meta["at"] = self.rule_start
        return token


def parse_inline(parser: MarkdownIt, content: str, env: dict[str, Any]) -> list[Token]:
    state = _PlacedState(content, parser, env, [])
    parser.inline.tokenize(state)
    for rule in parser.inline.ruler2.getRules(""):
        rule(state)
    return state.tokens


def _note_position(state: StateInline, silent: bool) -> bool:
    if not silent and isinstance(state, _PlacedState):
        state.rule_start = state.pos
        if not state.pending:
            state.pending_start = state.pos
    return False


def _take(state: StateInline, silent: bool, kind: str, found: re.Match[str] | None, content: int = 0) -> bool:
    if not found:
        return False
    if not silent:
        state.push(kind, "", 0).content = found[content]
    state.pos = found.end()
    return True


def _marker(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "[":
        return False
    # CommonMark reads [1][2] as one link with the text "1"; writers mean two sources.
    chained = _CHAINED_NUMBER.match(state.src, state.pos, state.posMax)
    if chained and (len(chained[1]) < 3 or chained[1] in state.env.get("references", ())):
        return _take(state, silent, "text", chained)
    # Inside a link's text, a look-ahead that skipped "[" would be taken for a nested link.
    return not silent and _take(state, silent, "footnote", _FOOTNOTE.match(state.src, state.pos, state.posMax), 1)


def _bare_url(state: StateInline, silent: bool) -> bool:
    """Keep a bare URL whole, so that `/__init__.py` is not read as emphasis."""
    if silent or state.linkLevel or not state.src.startswith("://", state.pos):
        return False
    scheme = _SCHEME.search(state.pending[-5:])
    if not scheme:
        return False
    end = bare_url_end(state.src, state.pos - len(scheme[0]))
    if end <= state.pos:
        return False
    token = state.push("text_special", "", 0)
    token.markup = state.src[state.pos : end]
    token.content = _ESCAPE.sub(lambda found: found[1] or "&", token.markup)
    state.pos = end
    return True


def _not_prose(state: StateInline, silent: bool) -> bool:
    character = state.src[state.pos]
    if character == "$":
        return _take(state, silent, "code_inline", _MATH.match(state.src, state.pos, state.posMax))
    if character == "{":
        return _take(state, silent, "html_inline", _TEMPLATE.match(state.src, state.pos, state.posMax))
    return False


def _jsx_tag(state: StateInline, silent: bool) -> bool:
    end = min(state.posMax, state.pos + 5000)
    return state.src[state.pos] == "<" and _take(
        state, silent, "html_inline", _JSX_TAG.match(state.src, state.pos, end)
    )


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _admonition(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """MkDocs admonitions and tabs indent their prose, which CommonMark would take for code."""
    if state.is_code_block(first) or not _INDENTED_OPENER.match(_line(state, first)):
        return False
    if not silent:
        state.push("admonition_open", "", 1).map = [first, first + 1]
        state.blkIndent += 4
        state.line = first + 1
        state.md.block.tokenize(state, first + 1, last)
        state.blkIndent -= 4
        state.push("admonition_close", "", -1)
    return True


def _divider(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """A line such as `:::note` or `[!TIP]` only labels the prose around it."""
    if state.is_code_block(first) or not _DIVIDER.match(_line(state, first)):
        return False
    if not silent:
        state.line = first + 1
    return True


def _mdx(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """Module statements, and lines that hold only JSX, after which Markdown resumes at once."""
    line = _line(state, first)
    is_statement = not silent and not state.level and _MDX_STATEMENT.match(line)
    if not is_statement and not _JSX_LINE.match(line):
        return False
    if silent:
        return True
    end = first + 1
    if is_statement:
        while end < last and not state.isEmpty(end):
            end += 1
    else:
        if ">" not in line and (tag := _JSX_TAG.match(state.src, state.bMarks[first] + state.tShift[first])):
            end = min(last, end + tag[0].count("\n"))
        token = state.push("html_block", "", 0)
        token.content, token.map = state.getLines(first, end, state.blkIndent, True), [first, end]
    state.line = end
    return True


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """Reports show a source as it was written."""
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def make_parser(*, mdx: bool) -> MarkdownIt:
    # markdown-it silently drops what is nested past its limit, so the builder's lower limit must strike first.
    options = {"maxNesting": MAX_NESTING + 5, "inline_definitions": True, "store_labels": True}
    parser = _Parser("commonmark", options).enable(["table", "strikethrough"])
    parser.disable(["inline", "text_join", "fragments_join", "normalize"])
    interrupts: Any = {"alt": ["paragraph", "reference", "blockquote"]}
    blocks, inlines = parser.block.ruler, parser.inline.ruler
    blocks.before("reference", "footnote", footnote_def, interrupts)
    blocks.before("fence", "admonition", _admonition, interrupts)
    blocks.before("fence", "divider", _divider, interrupts)
    inlines.before("text", "position", _note_position)
    inlines.before("newline", "bare_url", _bare_url)
    inlines.before("link", "marker", _marker)
    inlines.push("not_prose", _not_prose)
    if mdx:
        parser.disable("code")
        blocks.before("html_block", "mdx", _mdx, interrupts)
        inlines.after("html_inline", "jsx", _jsx_tag)
    return parser
