"""What a browser may fetch: a table of files that is fixed at the start, and who may ask for them."""

import gzip
import re
import socket
import zlib
from http import HTTPStatus
from ipaddress import ip_address
from typing import NamedTuple

import msgspec
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from netgame.server.web.viewer import catalogue
from netgame.system.assets import PAGE

SOCKET_PATH = "/play"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_POLICY = "default-src 'self'; connect-src 'self' ws://{host}; base-uri 'none'; frame-ancestors 'none'"
_COMMENT = re.compile(rb"^ *(?://.*|/\*(?s:.*?)\*/)? *", re.MULTILINE)
_HOST = re.compile(r"(?:\[(?P<ip6>[0-9a-f:.]+)\]|(?P<name>[0-9a-z.-]+?)\.?)(?::[0-9]{1,5})?")


class _File(NamedTuple):
    type: str
    body: bytes
    zipped: bytes
    tag: str


def _file(type: str, body: bytes) -> _File:
    if type in (_TYPES[".js"], _TYPES[".css"]):
        # Indents and the comments that begin a line are a fifth of the download. Each line keeps its number.
        body = _COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), body)
    return _File(type, body, gzip.compress(body, 6), f'W/"{zlib.crc32(body):08x}"')


def _load(local: str) -> dict[str, _File]:
    paths = {f"/{path.relative_to(PAGE).as_posix()}": path for path in sorted(PAGE.rglob("*"))}
    files = {url: _file(_TYPES[p.suffix], p.read_bytes()) for url, p in paths.items() if p.suffix in _TYPES}
    # Named in advance, the modules load side by side and not one import after another.
    links = "".join(f'<link rel="modulepreload" href="{url}">' for url in files if url.endswith(".js"))
    index = files.pop("/index.html")
    files["/"] = _file(index.type, index.body.replace(b"<!-- modules -->", links.encode()))
    pictures = [url.removeprefix("/art/").removesuffix(".png") for url in files if url.endswith(".png")]
    files["/catalogue.json"] = _file("application/json", msgspec.json.encode(catalogue(pictures, local)))
    return files


def plain(status: HTTPStatus, text: str) -> Response:
    body = f"{text}\n".encode()
    headers = Headers({"Content-Type": "text/plain; charset=utf-8", "Content-Length": str(len(body))})
    return Response(status.value, status.phrase, headers, body)


def only(request: Request, header: str) -> str:
    """Empty unless the header was given exactly once."""
    values = request.headers.get_all(header)
    return values[0].lower() if len(values) == 1 else ""


class Site:
    def __init__(self, serving: bool) -> None:
        local = f"{socket.gethostname().lower().partition('.')[0]}.local"
        self._files = _load(local) if serving else {}
        self._names = {"localhost", local}

    def _is_own(self, host: str) -> bool:
        """Any other name may be a stranger's site that has pointed it here, to use a guest's browser as a way in."""
        found = _HOST.fullmatch(host)
        if not found:
            return False
        try:
            ip_address(found["ip6"] or found["name"])
        except ValueError:
            return found["name"] in self._names
        return True

    def refusal(self, request: Request) -> Response | None:
        host = only(request, "Host")
        if not self._is_own(host):
            return plain(HTTPStatus.FORBIDDEN, "Open this page by the address that the host's screen shows.")
        if not self._files:
            return plain(HTTPStatus.NOT_FOUND, "This netgame server has no page: it was started with --no-web.")
        if request.method not in ("GET", "HEAD"):
            response = plain(HTTPStatus.METHOD_NOT_ALLOWED, "This server answers only GET and HEAD.")
            response.headers["Allow"] = "GET, HEAD"
            return response
        if request.path == SOCKET_PATH and only(request, "Origin") != f"http://{host}":
            return plain(HTTPStatus.FORBIDDEN, "Only this server's own page may connect.")
        return None

    def fetch(self, request: Request) -> Response:
        file = self._files.get(request.path.partition("?")[0])
        if file is None:
            return plain(HTTPStatus.NOT_FOUND, "There is no such page. The party is at /.")
        headers = Headers({"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"})
        if file.tag in request.headers.get_all("If-None-Match"):
            return Response(304, "Not Modified", headers)
        body = file.body
        if "gzip" in only(request, "Accept-Encoding") and len(file.zipped) < len(body):
            body, headers["Content-Encoding"] = file.zipped, "gzip"
        headers["Content-Type"] = file.type
        headers["Content-Length"] = str(len(body))
        if file.type in (_TYPES[".html"], _TYPES[".svg"]):  # A document's policy governs all that it loads.
            headers["Content-Security-Policy"] = _POLICY.format(host=only(request, "Host"))
        headers["X-Content-Type-Options"] = "nosniff"
        return Response(200, "OK", headers, body)
