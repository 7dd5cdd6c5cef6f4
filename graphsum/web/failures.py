"""Refusals and errors: JSON for a program, and a page that says what to do for a reader."""

from collections.abc import Mapping
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from graphsum.model.errors import (
    GraphsumError,
    NotFoundError,
    StoreError,
    StoreNotReadyError,
    WorkerError,
)
from graphsum.web.replies import json_reply, page_reply


def is_for_program(request: Request) -> bool:
    return f"{request.scope['path']}/".startswith("/api/")


def failure(
    request: Request, status: int, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    if is_for_program(request):
        reply = json_reply({"error": message})
    else:
        reply = page_reply(request, "failure.html", status=status, message=message)
    reply.status_code = status
    reply.headers.update(headers or {})
    return reply


async def _expected(request: Request, error: GraphsumError) -> Response:
    message = str(error)
    # Where the store lies is no reader's business.
    if isinstance(error, StoreError):
        message = message.replace(f" at {request.app.state.desk.path}", "")
        message = message.replace(str(request.app.state.desk.path), "the store")
    if isinstance(error, StoreNotReadyError) and not is_for_program(request):
        return page_reply(request, "empty.html", is_old=error.is_old)
    is_ours = isinstance(error, StoreError | WorkerError)
    return failure(request, 404 if isinstance(error, NotFoundError) else 503 if is_ours else 400, message)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    part, *names = first["loc"]
    if part == "path":
        return failure(request, 404, "there is nothing at this address")
    if first["type"] == "extra_forbidden":
        return failure(request, 400, f"there is no option named {names[0]!r}")
    if part == "body" and (not names or first["type"] == "json_invalid"):
        return failure(request, 400, 'send a JSON object like {"texts": ["..."]}, as application/json')
    return failure(request, 400, f"`{names[0] if names else part}`: {first['msg']}")


async def _unrouted(request: Request, error: HTTPException) -> Response:
    message = "there is nothing at this address" if error.status_code == 404 else error.detail.lower()
    return failure(request, error.status_code, message, error.headers)


async def _unexpected(request: Request, _: Exception) -> Response:
    return failure(request, 500, "the server failed; its terminal has the details")


HANDLERS: dict[Any, Any] = {
    GraphsumError: _expected,
    RequestValidationError: _invalid,
    HTTPException: _unrouted,
    Exception: _unexpected,
}
