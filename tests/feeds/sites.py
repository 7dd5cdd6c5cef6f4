"""A web site on loopback, and feeds to put on it."""

import threading
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape, quoteattr

ARTICLE = (
    "A barge struck the Harbour Bridge at dawn on Monday, and the police closed it in both directions. "
    "Engineers found a crack in the second pier. Ferries will run all week, the council said."
)
PAGE = f"<html><head><title>Bridge</title></head><body><nav>Home</nav><article><p>{ARTICLE}</p></article>"


def item(number=1, **fields):
    """A field that is None is left out."""
    usual = {
        "title": f"Story {number}",
        "link": f"/news/{number}",
        "guid": f"id-{number}",
        "pubDate": "Mon, 04 Mar 2024 09:30:00 +0800",
        "description": f"The council met on day {number}.",
    }
    tags = (f"<{tag}>{escape(text)}</{tag}>" for tag, text in (usual | fields).items() if text is not None)
    return f"<item>{''.join(tags)}</item>"


def rss(*items, title="Harbour Times", encoding="utf-8"):
    head = f'<?xml version="1.0" encoding="{encoding}"?>\n<rss version="2.0"><channel><title>{title}</title>'
    return f"{head}\n{chr(10).join(items)}\n</channel></rss>"


def opml(path, *addresses):
    outlines = "".join(
        f'<outline text="Feed {n}" xmlUrl={quoteattr(a)}/>' for n, a in enumerate(addresses, 1)
    )
    path.write_text(f'<opml version="2.0"><body><outline text="Local">{outlines}</outline></body></opml>')
    return path


def rows(store, columns):
    return [tuple(row) for row in store.sql(f"SELECT {columns} FROM current_documents ORDER BY id").rows]


def counts(report):
    return report.added, report.updated, report.unchanged, report.failed


class Site(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.requests = {}, []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Clients that hang up are part of the tests."""

    def put(self, path, body="", status=200, **headers):
        """`body` may be a function, which is given the request and answers it."""
        self.answers[path] = (
            body if callable(body) else lambda request: request.answer(body, status, **headers)
        )
        return self.address + path

    @property
    def paths(self):
        return [request.path for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        with suppress(ConnectionError):
            self.server.answers.get(self.path.partition("?")[0], lambda _: self.answer("", 404))(self)

    def answer(self, body, status=200, **headers):
        body = body.encode() if isinstance(body, str) else body
        headers = {"etag": f'"{sha256(body).hexdigest()}"', "content_length": len(body)} | headers
        self.status = 304 if status == 200 and self.headers["If-None-Match"] == headers["etag"] else status
        self.send_response(self.status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(b"" if self.status == 304 else body)

    def log_message(self, *_):
        pass
