"""The machine's side of serving: a port, and an address to announce."""

import ipaddress
import resource
import socket

import ifaddr
import uvicorn

from judge.core.errors import mistake
from judge.event.service import EventService
from judge.server.app import make_app
from judge.server.http.limits import MAX_STREAMS

# Bridges and tunnels, which nobody in the room can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "tailscale", "wg")


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        raise mistake(
            f"port {port}", f"cannot listen: {error.strerror}", "pass another --port"
        ) from None
    # asyncio leaves Nagle's algorithm on for such a socket, which delays each answer by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first. Nothing is sent to find them."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL), ipaddress.ip_address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local))
    return [str(address) for _, address in found if not address.is_loopback]


def serve_forever(service: EventService, address: str, listener: socket.socket) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MAX_STREAMS if hard == resource.RLIM_INFINITY else min(hard, 2 * MAX_STREAMS)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    config = uvicorn.Config(
        make_app(service, address),
        log_level="error",
        access_log=False,  # Addresses hold tokens.
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])
