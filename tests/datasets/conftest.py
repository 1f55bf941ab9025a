import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from rolealign.datasets import downloads


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix("/")
        self.server.requests.append(name)
        faults = self.server.faults.get(name)
        fault = faults.pop(0) if faults else None
        path = self.server.folder / name
        if isinstance(fault, int) or not path.is_file():
            self.send_error(fault or 404)
            return
        if fault == "silent":
            self.server.closing.wait(10)
            return
        body = fault if isinstance(fault, bytes) else path.read_bytes()
        self.send_response(200)
        if fault != "cut, no length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body[: len(body) // 2] if fault in ("cut", "cut, no length") else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """A new user's machine: an empty cache, no data, and for a mirror a loopback port that is closed."""
    import nltk

    monkeypatch.delenv("ROLEALIGN_DATA", raising=False)
    monkeypatch.setenv("ROLEALIGN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk")])
    monkeypatch.setattr(downloads, "_BACKOFF", 0)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ROLEALIGN_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield tmp_path / "cache"


@pytest.fixture
def mirror(cache, tmp_path, monkeypatch):
    """Serves `folder`, logs `requests`, and first gives for a path the answers listed in `faults`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.requests, server.faults = tmp_path / "served", [], {}
        server.closing = threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("ROLEALIGN_MIRROR", f"{server.url}/")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
