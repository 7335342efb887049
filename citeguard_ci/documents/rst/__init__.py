"""reStructuredText, with Sphinx's roles and directives.

docutils is not used: its nodes carry no column, inline nodes no line of their own, and it expands tabs and
strips indents and table borders before parsing, so a link's position could only be searched for afterwards.
"""

from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.documents.rst.blocks import BlockParser
from citeguard_ci.documents.rst.inlines import InlineReader
from citeguard_ci.documents.rst.names import Names
from citeguard_ci.documents.tree import TreeWriter, split_lines


def read(builder: DocumentBuilder) -> None:
    names = Names()
    nodes = BlockParser(builder, names).parse(split_lines(builder.source))
    TreeWriter(builder, InlineReader(builder, names, nodes).read).write(nodes)
