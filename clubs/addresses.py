"""The address that printed links and QR codes carry."""

from ipaddress import IPv4Address

import ifaddr
from django.conf import settings

_VIRTUAL_INTERFACES = ("br-", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg")

_listener = ("127.0.0.1", 8000)


def set_listener(host: str, port: int) -> None:
    global _listener
    _listener = host, port


def site_address() -> str:
    """Never the request's own host: the organiser's `localhost` is no use to a phone."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    host, port = _listener
    if host in ("0.0.0.0", "::"):
        host = _room_address()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def reaches_phones() -> bool:
    return not site_address().startswith(("http://127.", "http://localhost", "http://[::1]"))


def _room_address() -> str:
    """Read from the interfaces on each call, since a laptop changes network and the room has no internet."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL_INTERFACES),
            address.is_link_local,
            not address.is_private,
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (address := IPv4Address(ip.ip)).is_loopback
    ]
    return min(found, key=lambda item: item[:3])[3] if found else "127.0.0.1"
