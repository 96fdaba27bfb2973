"""Keeping requests that a feed asks for away from private addresses."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import AddrInfoType

from digest.text.addresses import origin

_CARRY_IPV4 = [ip_network("64:ff9b::/96"), ip_network("::ffff:0:0/96"), ip_network("::/96")]


class PrivateAddress(OSError):
    """`causes` has the words for it."""


def is_public(written: str) -> bool:
    address = ip_address(written.partition("%")[0])
    if isinstance(address, IPv6Address):
        if any(address in network for network in _CARRY_IPV4):
            address = IPv4Address(int(address) & 0xFFFF_FFFF)
        elif address.is_site_local or address.is_reserved or address.teredo:
            return False
        else:
            address = address.sixtofour or address
    return address.is_global and not address.is_multicast


def is_plainly_private(url: str) -> bool:
    """Without looking up a name."""
    name = origin(url)[0]
    try:
        return not is_public(name)
    except ValueError:
        return name.rstrip(".").rpartition(".")[2] in ("localhost", "local", "internal")


def public_socket(info: AddrInfoType) -> socket.socket:
    """A socket factory sees every address that is dialled, whatever name or literal led there."""
    family, kind, protocol, _, address = info
    if not is_public(address[0]):
        raise PrivateAddress
    return socket.socket(family, kind, protocol)


async def check_before_proxy(host: str) -> None:
    """A proxy dials for us, so look the host up here. A name that only the proxy knows goes through."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None)
    except socket.gaierror:
        return
    if not all(is_public(str(address[0])) for *_, address in found):
        raise PrivateAddress
