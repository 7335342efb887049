"""Markdown and MDX, rendered and then read as a page."""

import re
from collections import Counter
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from citeguard_ci.patterns import lazy
from citeguard_ci.records.sources import SourceText
from citeguard_ci.sources.text.body import Body, require_at_most
from citeguard_ci.sources.text.trees import parse_html
from citeguard_ci.sources.text.walk import walk

MAX_CHARACTERS = 3_000_000
MAX_MARKS = 600_000

_FRONT_MATTER = lazy(r"(---|\+\+\+)\r?\n(.{0,20000}?)\n\1\r?\n", re.S)
_TITLE = lazy(r"^title ?[:=](.*)", re.M)
_FOOTNOTE = lazy(r"^\[\^([^\[\]\s]{1,50})\]:", re.M)
_FOOTNOTE_MARK = lazy(r"\[\^[^\[\]\s]{1,50}\]")
_ADMONITION = lazy(r"^(?::::+[\w-]*|!!! [\w-]+|\?\?\?\+? [\w-]+|\[![A-Z]+\])")
_MDX_COMMENT = lazy(r"\{/\*(?:(?!\{/\*).)*?\*/\}", re.S)
_MDX_MODULE = lazy(r"import\s+(?:[{*'\"]|\w+(?:,|\s+from\s))|export\s+(?:const|default|function|let|\{)")
_HEADING_ID = lazy(r"\{ ?#([\w-]+) ?\}$")
# Left open, as when prose mentions one, these would swallow the rest of the document.
_RAW_TEXT_TAGS = ("script", "style", "title", "textarea", "iframe", "template", "select", "svg", "noscript")


def read(body: Body) -> SourceText:
    return from_markdown(body.decoded(), mdx=body.suffix == ".mdx" or body.media_type.endswith("mdx"))


def from_markdown(source: str, *, mdx: bool) -> SourceText:
    require_at_most(len(source), MAX_CHARACTERS, "characters of Markdown")
    # A line or a table cell costs the parser several tokens.
    marks = 5 * sum(map(source.count, "\n|")) + 2 * sum(map(source.count, "*_[`<>~"))
    require_at_most(marks, MAX_MARKS, "pieces of Markdown markup")
    settings = ""
    if front_matter := _FRONT_MATTER.match(source):
        settings, source = front_matter[2], source[front_matter.end() :]
    page = walk(parse_html(f"<pre>{escape(settings)}</pre>{_rendered(source, mdx)}".encode()))
    stated = _TITLE.search(settings)
    headings = (block.text for block in page.blocks if block.heading == 1)
    title = stated[1].strip(" \r\"'") if stated else next(headings, "")
    return SourceText(page.text, title, sections=page.sections)


def _rendered(source: str, mdx: bool) -> str:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    if mdx:
        parser.disable("code")
        source = _MDX_COMMENT.sub("", source)
    tokens = parser.parse(_FOOTNOTE.sub(r"\n\\[\1\\]", source))
    slugs: Counter[str] = Counter()
    for index, token in enumerate(tokens):
        if not token.children:
            continue
        if mdx and _MDX_MODULE.match(token.content):
            token.children = []
        for child in token.children:
            if child.type == "text":
                child.content = _ADMONITION.sub("", _FOOTNOTE_MARK.sub("", child.content))
        if tokens[index - 1].type == "heading_open" and token.children:
            tokens[index - 1].attrSet("id", _slug(token.children, slugs))
    markup: str = parser.renderer.render(tokens, parser.options, {})
    for tag in _RAW_TEXT_TAGS:
        if f"</{tag}" not in markup:
            markup = markup.replace(f"<{tag}>", f"&lt;{tag}>")
    return markup


def _slug(heading: list[Token], seen: Counter[str]) -> str:
    if stated := _HEADING_ID.search(heading[-1].content):
        heading[-1].content = heading[-1].content[: stated.start()]
        return stated[1]
    words = "".join(token.content for token in heading if token.type in ("text", "code_inline"))
    slug = re.sub(r"[^\w\- ]", "", words.strip().lower()).replace(" ", "-")
    seen[slug] += 1
    return slug if seen[slug] == 1 else f"{slug}-{seen[slug] - 1}"
