"""A real HTTP server on loopback whose replies a test writes."""

import threading
import time
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def page(*paragraphs, title="Page"):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f"<!doctype html><html><head><title>{title}</title></head><body><article>{body}</article></body></html>"


def drip(request):
    """A route that never pauses long enough for a time-out on reads."""
    request.send_response(200)
    request.send_header("Content-Length", "1000")
    request.end_headers()
    for _ in range(1000):
        request.wfile.write(b"x")
        time.sleep(0.05)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server.site
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        site.requests.append((self.path, self.headers))
        route = site.routes.get(self.path) or site.routes.get(self.path.partition("?")[0]) or site.fallback
        with suppress(ConnectionError):
            route(self)

    do_POST = do_PATCH = do_CONNECT = do_GET

    def reply(self, body="", status=200, headers=None):
        content = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {
            "Content-Type": "text/html",
            "Content-Length": len(content),
            **(headers or {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        pass


class Site:
    """`routes` maps a path to a function of the request, which calls `request.reply`."""

    def __init__(self, tls=None):
        self.routes = {}
        self.requests = []
        self.fallback = lambda request: request.reply("Not found", 404)
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def serve(self, path, body="", status=200, headers=None):
        self.routes[path] = lambda request: request.reply(body, status, headers)
        return self.url + path

    @property
    def hits(self):
        return Counter(path for path, _ in self.requests)

    def close(self):
        self._server.shutdown()
        self._server.server_close()
