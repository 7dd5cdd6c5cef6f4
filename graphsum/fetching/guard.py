"""Which addresses a link or a redirect may lead to. Nothing here opens a socket."""

import socket
from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Site = tuple[str, int]

# IPv6 addresses that end in the IPv4 address which they reach.
_CARRY_IPV4 = tuple(map(ip_network, ("::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96", "::/96")))
_LOCAL_ENDINGS = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa")


def is_named(site: Site, named: Collection[Site]) -> bool:
    """Another port is another service, but for the step from http to https."""
    return site in named or (site[1] == 443 and (site[0], 80) in named)


def number_of(host: str) -> IPv4Address | IPv6Address | None:
    """The IP address that a host spells out, in any form that the system takes, such as `0x7f.1`."""
    try:
        return ip_address(host if ":" in host else socket.inet_aton(host.rstrip(".")))
    except (OSError, ValueError):
        return None


def is_public(host: str) -> bool:
    """Whether an IP address is on the open internet, or a name could be."""
    number = number_of(host)
    if number is None:
        name = host.lower().rstrip(".")
        return "." in name and ":" not in name and not name.endswith(_LOCAL_ENDINGS)
    if isinstance(number, IPv6Address):
        if any(number in network for network in _CARRY_IPV4):
            number = IPv4Address(number.packed[-4:])
        elif number.is_site_local or number.is_reserved:
            return False
        else:
            number = number.sixtofour or number
    return number.is_global and not number.is_multicast
