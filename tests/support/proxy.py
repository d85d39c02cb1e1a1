"""A network between a browser and a server, which a test can cut."""

import contextlib
import select
import socket
import socketserver
import threading

MOMENTS = ("before", "during", "after")


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, client, is_posting = self.server, self.request, False
        stalls = proxy.stalls
        with contextlib.suppress(OSError), socket.create_connection(proxy.target) as server:
            while not proxy.is_down:
                for source in select.select([client, server], [], [], 0.02)[0]:
                    if not (data := source.recv(1 << 20)) or proxy.is_down:
                        return
                    if source is client and data.startswith((b"POST ", b"GET ")):
                        is_posting = data.startswith(b"POST ")
                        proxy.posts += is_posting
                    if is_posting and proxy.moment == ("during" if source is client else "after"):
                        if source is client:
                            server.sendall(data[:-1])
                        proxy.cut()
                    elif stalls == proxy.stalls:
                        (server if source is client else client).sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    """Stands in front of a `Server`, on a loopback port of its own. `posts` counts what came."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self._behind = ("127.0.0.1", server.port), server.url
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.is_down, self.moment, self.stalls, self.posts = False, None, 0, 0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()

    def through(self, url):
        return url.replace(self._behind, self.url)

    def cut(self, moment="before"):
        """Now; or in the middle of the next POST; or when the server has begun to answer it."""
        self.is_down, self.moment = moment == "before", None if moment == "before" else moment

    def mend(self):
        self.is_down, self.moment = False, None

    def stall(self):
        """The connections that are open stay so, but carry nothing more."""
        self.stalls += 1
