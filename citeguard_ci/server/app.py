"""The HTTP routes."""

from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPBearer
from mcp.server.transport_security import TransportSecuritySettings

from citeguard_ci.errors import CiteguardError
from citeguard_ci.pipeline.texts import BadInput
from citeguard_ci.reports import render
from citeguard_ci.server.access import Access
from citeguard_ci.server.guard import Guard, refusal
from citeguard_ci.server.page import paste_page
from citeguard_ci.server.schemas import CheckRequest, CheckResult, Problem, VerifyRequest, VerifyResult
from citeguard_ci.server.service import Busy, Service
from citeguard_ci.server.tools import mcp_server
from citeguard_ci.version import __version__

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        401: "The token is missing or wrong.",
        413: "The body is too large.",
        422: "The input is at fault, or has too many claims.",
        429: "The queue is full. See Retry-After.",
        500: "The server could not do the job: its model would not load, for example.",
        503: "The request waited too long for its turn. See Retry-After.",
    }.items()
}


def http_app(service: Service, access: Access) -> FastAPI:
    tools = mcp_server(service)
    # The guard checks Host and Origin for every route, this one included.
    unchecked = TransportSecuritySettings(enable_dns_rebinding_protection=False)
    mcp_app = tools.streamable_http_app(stateless_http=True, json_response=True, transport_security=unchecked)
    # FastAPI's documentation pages are off because they load scripts from other sites.
    app = FastAPI(
        title="citeguard-ci",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        lifespan=lambda _: tools.session_manager.run(),
        exception_handlers={CiteguardError: _explain, RequestValidationError: _explain_shape},
    )
    page, policy = paste_page(needs_token=bool(access.token))

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": policy})

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers without a token, and without waiting in the queue."""
        return {"status": "ok"}

    app.include_router(_api(service), dependencies=[Depends(HTTPBearer(auto_error=False))] if access.token else [])
    # POST only: the tools send nothing unasked, and an idle GET stream would hold up Ctrl-C.
    app.router.add_route("/mcp", mcp_app, methods=["POST"])  # type: ignore[arg-type]
    app.add_middleware(Guard, access=access, service=service)
    return app


def _api(service: Service) -> APIRouter:
    api = APIRouter(prefix="/api", responses=_PROBLEMS)

    @api.post("/verify", operation_id="verify")
    async def verify(body: VerifyRequest) -> VerifyResult:
        """Judge each claim against its source. The status is 200 whatever the verdicts: read `passed`."""
        return await service.verify(body.claims)

    also_html: dict[int | str, dict[str, Any]] = {200: {"content": {"text/html": {}}}}

    @api.post("/check", operation_id="check", response_model=CheckResult, responses=also_html)
    async def check(body: CheckRequest, request: Request) -> CheckResult | Response:
        """Check a document's citations, then read `passed`. `Accept: text/html` gives the HTML report instead."""
        report = await service.check(body.text, body.name, body.context)
        if request.headers.get("accept") == "text/html":
            return HTMLResponse(render("html", report))
        return CheckResult.of(report)

    return api


async def _explain(request: Request, error: CiteguardError) -> Response:
    status = error.status if isinstance(error, Busy) else 422 if isinstance(error, BadInput) else 500
    return refusal(request, status, str(error))


async def _explain_shape(request: Request, error: RequestValidationError) -> Response:
    faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
    return refusal(request, 422, f"{faults}. Send application/json in the shape that /openapi.json gives.")
