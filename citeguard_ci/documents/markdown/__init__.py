"""Markdown as GitHub, MkDocs and Docusaurus write it, MDX included."""

from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.documents.markdown.blocks import read_markdown


def read(builder: DocumentBuilder) -> None:
    read_markdown(builder, [(builder.source, lambda offset: offset)])
