"""Anyone can put a URL in a wiki page, so only public addresses are connected to."""

import socket
from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from requests import Request

from bot.web.errors import FetchError
from core.references.web import Problem

_LONGEST_URL = 1500  # what Wikidata stores
_WEB_PORTS = (80, 443)
_FIRST_USER_PORT = 1024  # those below belong to mail, shells and the like
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")  # older Pythons call most of it global


def web_url(url: str) -> str:
    """An http(s) URL as it is sent: escaped, and without its fragment."""
    try:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or "@" in parts.netloc or "\\" in parts.netloc:
            raise FetchError(Problem.NOT_PUBLIC, "it is not a plain http(s) address")
        if len(url) > _LONGEST_URL:
            raise ValueError("it is too long")
        return str(Request("GET", parts._replace(fragment="").geturl()).prepare().url)
    except ValueError as error:
        raise FetchError(Problem.DEAD, "it is not a valid URL") from error


def is_public(address: str) -> bool:
    """Whether an IP address is on the open internet, also when it is wrapped in an IPv6 one."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if inner := ip.ipv4_mapped or (ip in _NAT64 and IPv4Address(ip.packed[-4:])):
            return is_public(str(inner))
        return ip in _GLOBAL_UNICAST and ip.is_global and not (ip.sixtofour or ip.teredo)
    return ip.is_global and not ip.is_multicast and ip not in _PROTOCOL_ASSIGNMENTS


def permitted_addresses(host: str, port: int, allowed_hosts: Collection[str]) -> list[str]:
    """Resolve a host once. Connect to these very addresses: a second lookup may give others."""
    name = f"[{host}]" if ":" in host else host
    is_allowed = name in allowed_hosts or f"{name}:{port}" in allowed_hosts
    if not is_allowed and port < _FIRST_USER_PORT and port not in _WEB_PORTS:
        raise FetchError(Problem.NOT_PUBLIC, f"port {port} is not for web pages")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (socket.gaierror, UnicodeError) as error:
        is_gone = getattr(error, "errno", None) != socket.EAI_AGAIN
        problem = Problem.DEAD if is_gone else Problem.UNAVAILABLE
        raise FetchError(problem, f"the name {host} does not resolve") from error
    addresses = [str(address[0]) for *_, address in found]
    if not is_allowed and not all(map(is_public, addresses)):
        raise FetchError(Problem.NOT_PUBLIC, f"{name} is not a public host (see --allow-host)")
    return addresses
