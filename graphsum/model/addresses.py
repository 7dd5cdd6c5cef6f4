"""Web addresses as text: without their credentials, without their tracking, and as keys."""

import re
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

from graphsum.model.digests import digest

_PORTS = {"http": 80, "https": 443}
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_TRACKING = re.compile(
    r"(utm|at|ns|mc|pk|mtm|hsa|wt)[_.]\w+|(fb|g|d|y|ms|tw|tt)clid|[gw]braid|_ga|_gl|_hs(enc|mi)|igshid|mkt_tok"
    r"|cmpid|ocid|ncid|icid|ito|smid|smtyp|xtor|spm|ref_src|traffic_source|guccounter|ftag|mbid|maca",
    re.IGNORECASE,
)
# Elsewhere these names choose the page, so they are tracking only with such a value.
_CAME_BY_FEED = re.compile(
    r"(ref|src|source|from|via|cmp|mod|partner|emc)=.*(rss|feed|atom).*", re.IGNORECASE
)
_SECRET = re.compile(r".*(token|secret|passw(or)?d|api[_-]?key|access[_-]?key)|auth|pass|pwd", re.IGNORECASE)
_MAYBE_SECRET = re.compile(r".*(key|signature|credential)|sig|auth\w*code", re.IGNORECASE)
_HIDDEN = "hidden-"


def is_address(given: object) -> bool:
    """Of any scheme, so that a mistyped one is refused as an address, with its password kept out of sight."""
    return isinstance(given, str) and _SCHEME.match(given) is not None


def site_of(address: str) -> tuple[str, int] | None:
    """The host and port of an http or https address. None for anything else."""
    try:
        parts = urlsplit(address)
        if parts.scheme in _PORTS and parts.hostname:
            return parts.hostname, parts.port or _PORTS[parts.scheme]
    except ValueError:
        pass
    return None


def shown(address: str) -> str:
    """What may be stored and printed. A hidden value leaves a mark that tells two addresses apart."""
    address = "".join(filter(str.isprintable, address))
    if site_of(address) is None:
        return re.sub(r"(?<=://).*@|^[^/]*@", "", address).partition("?")[0]
    parts = _without_user(urlsplit(address))
    return parts._replace(query="&".join(map(_masked, parts.query.split("&"))), fragment="").geturl()


def absolute(link: str, base: str | None) -> str | None:
    """Where a link leads, without a user or password. None unless that is on the web."""
    try:
        address = urljoin(base or "", link.strip())
    except ValueError:
        return None
    return _without_user(urlsplit(address)).geturl() if link.strip() and site_of(address) else None


def cleaned(link: str, feed: str | None = None) -> str:
    """An absolute link without tracking or credentials, among them any that it repeats from `feed`."""
    parts = _without_user(urlsplit(link))
    of_feed = urlsplit(feed or "").query.split("&")

    def is_kept(pair: str) -> bool:
        name = unquote(pair.partition("=")[0])
        is_secret = _SECRET.fullmatch(name) or (_MAYBE_SECRET.fullmatch(name) and _masked(pair) in of_feed)
        return bool(pair) and not (is_secret or _TRACKING.fullmatch(name) or _CAME_BY_FEED.fullmatch(pair))

    query, fragment = ("&".join(filter(is_kept, part.split("&"))) for part in (parts.query, parts.fragment))
    return parts._replace(netloc=parts.netloc.lower(), query=query, fragment=fragment).geturl()


def link_key(link: str) -> str:
    """The same for all the usual spellings of one cleaned link."""
    parts = urlsplit(link)
    port = "" if parts.port in (None, *_PORTS.values()) else f":{parts.port}"
    query = "&".join(sorted(parts.query.split("&")))
    # Some sites choose the page by the fragment.
    route = f"#{parts.fragment}" if parts.fragment.startswith(("!", "/")) else ""
    host = (parts.hostname or "").removeprefix("www.")
    return unquote(
        f"{host}{port}{parts.path.rstrip('/')}{query and '?'}{query}{route}", errors="backslashreplace"
    )


def _without_user(parts: SplitResult) -> SplitResult:
    return parts._replace(netloc=parts.netloc.rpartition("@")[2])


def _masked(pair: str) -> str:
    name, _, value = pair.partition("=")
    is_secret = _SECRET.fullmatch(unquote(name)) or _MAYBE_SECRET.fullmatch(unquote(name))
    return f"{name}={_HIDDEN}{digest(value)[:6]}" if is_secret and not value.startswith(_HIDDEN) else pair
