"""A page in the reader's language, or JSON."""

from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from graphsum.output.pages import render
from graphsum.output.tables import as_json
from graphsum.output.wording import INTERFACES
from graphsum.web.assets import asset_address

_COOKIE = "graphsum_ui"
_YEAR = 365 * 86_400


def interface_of(request: Request) -> str:
    """By the address, else the reader's last choice, else the browser's first language."""
    preferred = request.headers.get("accept-language", "")[:2].lower()
    wishes = request.query_params.get("ui"), request.cookies.get(_COOKIE), preferred
    return next((wish for wish in wishes if wish in INTERFACES), "en")


def address(path: str, /, **query: object) -> str:
    """With those of the values that are not empty."""
    return _with_query(path, [(name, value) for name, value in query.items() if value])


def same_address(request: Request, /, **changes: object) -> str:
    """This request's, with some values changed or, if empty, left out."""
    kept = [pair for pair in request.query_params.multi_items() if pair[0] not in (*changes, "ui", "token")]
    path = "/" + quote(request.scope["path"].lstrip("/"))
    return _with_query(path, [*kept, *((name, value) for name, value in changes.items() if value)])


def page_reply(request: Request, template: str, /, **values: Any) -> Response:
    interface = interface_of(request)
    links = {"address": address, "here": partial(same_address, request), "asset_address": asset_address}
    values = {"shelf": None, "asked": request.query_params, **links, **values}
    reply = HTMLResponse(render(f"app/{template}", interface=interface, is_served=True, **values))
    if request.query_params.get("ui") == interface:
        reply.set_cookie(_COOKIE, interface, max_age=_YEAR, samesite="lax", httponly=True)
    return reply


def json_reply(value: Any) -> Response:
    """Written as the commands write it."""
    return Response(as_json(value), media_type="application/json")


def _with_query(path: str, pairs: list[tuple[str, Any]]) -> str:
    return f"{path}?{urlencode(pairs)}" if pairs else path
