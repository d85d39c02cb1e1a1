"""The machine's side of serving: one server for a folder, a port, and an address to announce."""

import contextlib
import fcntl
import ipaddress
import resource
import socket
from collections.abc import Iterator
from pathlib import Path

import ifaddr
import uvicorn

from judge.core.errors import mistake
from judge.event.service import EventService
from judge.server.app import make_app
from judge.server.http.errors import MAX_STREAMS

# Bridges and tunnels, which nobody in the room can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "tailscale", "wg")


@contextlib.contextmanager
def sole_server(state_folder: Path) -> Iterator[None]:
    """The kernel drops the lock with the process, so a killed server leaves none behind."""
    state_folder.mkdir(mode=0o700, exist_ok=True)
    with (state_folder / "serve.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            cause = "another `judge serve` is already running on this event"
            raise mistake(
                state_folder.parent.resolve(), cause, "use it, or stop it first"
            ) from None
        yield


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


def serve_forever(room: EventService, listener: socket.socket) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MAX_STREAMS if hard == resource.RLIM_INFINITY else min(hard, 2 * MAX_STREAMS)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    config = uvicorn.Config(
        make_app(room),
        log_level="error",
        access_log=False,  # Addresses hold tokens.
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])
