"""Responses other than streams: JSON, errors, and what a broken network makes of them."""

import asyncio
import logging
from http import HTTPStatus

import msgspec
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from minds_mock.errors import ApiError
from minds_mock.http.bodies import too_deep
from minds_mock.http.connection import CUT_AFTER_SECONDS, drop_connection
from minds_mock.sandbox.faults import Fault, FaultKind

# The first kind keeps a request from the API. The second spoils its response, after it has had its effect.
FAULTS_BEFORE: tuple[FaultKind, ...] = ("bad_gateway", "gateway_timeout", "connection_drop", "raw_response")
FAULTS_AFTER: tuple[FaultKind, ...] = ("response_lost", "response_cut", "broken_json")


def json_response(status: int, body: object, headers: dict[str, str] | None = None) -> Response:
    if body is None:
        return Response(None, status, headers)
    return Response(msgspec.json.encode(body), status, headers, "application/json")


def error_response(error: ApiError, path: str, headers: dict[str, str] | None = None) -> Response:
    return json_response(error.status, error.envelope(path), (headers or {}) | error.headers)


def as_api_error(error: Exception) -> ApiError:
    """Returns the error that the client gets for any exception. One that was not foreseen is logged."""
    if isinstance(error, ApiError):
        return error.with_traceback(None)
    if isinstance(error, RecursionError):
        return too_deep()
    logging.getLogger("minds_mock").error("The mock has a bug", exc_info=error)
    return ApiError(500, "The mock has a bug", f"The mock has a bug: {error!r}"[:300])


def stand_in(fault: Fault) -> Response | None:
    """Returns what the client gets in place of the API's response, or None if its connection drops."""
    if fault.response:
        raw = fault.response
        has_body = raw.status not in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)
        return Response(raw.body if has_body else None, raw.status, raw.headers)
    if fault.kind == "connection_drop":
        return None
    status = HTTPStatus.BAD_GATEWAY if fault.kind == "bad_gateway" else HTTPStatus.GATEWAY_TIMEOUT
    title = f"{status.value} {status.phrase}"
    return HTMLResponse(f"<html><head><title>{title}</title></head><body><h1>{title}</h1></body></html>", status.value)


def spoiled(response: Response, kind: FaultKind) -> ASGIApp:
    """Returns a response as it arrives when the fault strikes on its way."""
    half = bytes(response.body[: len(response.body) // 2])
    if kind == "response_lost" or not half:
        return drop_connection
    if kind == "broken_json":
        response.body = half
        response.headers["content-length"] = str(len(half))
        return response

    async def send_half(scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
        await send({"type": "http.response.body", "body": half, "more_body": True})
        await asyncio.sleep(CUT_AFTER_SECONDS)  # then the server drops the unfinished response

    return send_half
