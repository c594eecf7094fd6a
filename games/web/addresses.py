"""The addresses by which other machines can reach this one, found without contacting anything."""

import os
from ipaddress import ip_address

import ifaddr

# Set by `serve`, for its workers.
LISTEN_HOST = "TICTACTOE_LISTEN_HOST"
EVERY_INTERFACE = ("0.0.0.0", "::")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "hyper-v", "tun", "utun")


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the one that a friend is likeliest to reach first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (is_this_machine(ip.ip) or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def address_for_others(listen_host: str | None = None) -> str | None:
    """None where the server listens on loopback only, or the machine has no network."""
    host = listen_host or os.environ.get(LISTEN_HOST, EVERY_INTERFACE[0])
    if host in EVERY_INTERFACE:
        return next(iter(own_addresses()), None)
    return None if is_this_machine(host) else host


def is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def is_private(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".internal", ".home.arpa", ".test"))


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
