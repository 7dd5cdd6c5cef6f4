"""The app's style sheet, script and icon. All but the `app/` files are the static pages' too."""

from functools import cache

from fastapi import APIRouter, HTTPException, Response

from graphsum.model.digests import digest_bytes
from graphsum.output.pages import asset

router = APIRouter()

_BUNDLES = {
    "app.css": ("text/css", ("page.css", "brief.css", "timeline.css", "app/app.css")),
    "app.js": ("text/javascript", ("page.js", "takeaway.js", "app/app.js")),
    "icon.svg": ("image/svg+xml", ("app/icon.svg",)),
}


@cache
def asset_address(name: str) -> str:
    """It changes with the content, so a browser may keep what it got."""
    return f"/assets/{name}?v={digest_bytes(asset(*_BUNDLES[name][1]).encode())[:10]}"


@router.get("/assets/{name}")
async def bundle(name: str) -> Response:
    if name not in _BUNDLES:
        raise HTTPException(404)
    kind, files = _BUNDLES[name]
    return Response(asset(*files), media_type=kind, headers={"Cache-Control": "max-age=31536000, immutable"})
