"""The MCP tools. Their docstrings are what an agent reads."""

from collections.abc import Awaitable
from inspect import cleandoc
from typing import TypeVar

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from citeguard_ci.errors import CiteguardError
from citeguard_ci.server.schemas import (
    DEFAULT_NAME,
    CheckResult,
    Claims,
    Context,
    LinksResult,
    Name,
    Text,
    VerifyResult,
)
from citeguard_ci.server.service import MAX_CLAIMS, Service
from citeguard_ci.version import __version__

_T = TypeVar("_T")


def mcp_server(service: Service) -> MCPServer:
    async def verify_claims(claims: Claims) -> VerifyResult:
        """Check that each source says what its claim says. Use it before you cite a source.

        Where `blocks` is true, rewrite the claim to match `quote`, cite another source, or drop the claim.
        `uncertain` and `could_not_fetch` confirm nothing, even when `passed` is true: see `reason`.
        """
        return await _explained(service.verify(claims))

    async def check_document(text: Text, name: Name = DEFAULT_NAME, context: Context = None) -> CheckResult:
        """Check every citation in a draft against the text of its source. Use it before you show or save the draft.

        If `passed` is false, mend each of `findings` (it has the line, the claim and the source's words) and call
        again. Only a `supported` citation is confirmed, and a sentence with no citation is not checked.
        """
        return CheckResult.of(await _explained(service.check(text, name, context)))

    async def check_links(text: Text, name: Name = DEFAULT_NAME) -> LinksResult:
        """Check that every link and DOI in a document still leads somewhere. It judges no claim.

        If `passed` is false, replace or remove each link in `findings`.
        """
        return LinksResult.of(await _explained(service.links(text, name)))

    server = MCPServer(
        "citeguard-ci",
        version=__version__,
        instructions=f"Checks citations against their sources. A call takes up to {MAX_CLAIMS} claims or links.",
        log_level=None,
    )
    hints = ToolAnnotations(read_only_hint=True, open_world_hint=True)
    for tool in (verify_claims, check_document, check_links):
        server.add_tool(tool, description=cleandoc(tool.__doc__ or ""), annotations=hints)
    return server


async def _explained(call: Awaitable[_T]) -> _T:
    """The SDK hides the text of any error but its own."""
    try:
        return await call
    except CiteguardError as error:
        raise ToolError(str(error)) from None
