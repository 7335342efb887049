"""AsciiDoc as Asciidoctor reads it. Python has no maintained parser for it that gives positions."""

from citeguard_ci.documents.asciidoc.attributes import Attributes
from citeguard_ci.documents.asciidoc.blocks import BlockParser
from citeguard_ci.documents.asciidoc.inlines import InlineReader
from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.documents.tree import TreeWriter, split_lines


def read(builder: DocumentBuilder) -> None:
    attributes = Attributes(builder)
    parser = BlockParser(builder, attributes)
    nodes = parser.parse(split_lines(builder.source))
    inlines = InlineReader(builder, attributes, parser.entries, has_includes=parser.has_includes)
    TreeWriter(builder, inlines.read, inlines.write_footnotes).write(nodes)
