"""Shows an exchange: its endpoint, and the text of its two HTTP messages."""

import re
from typing import NamedTuple

import msgspec

from minds_reports.model import Exchange
from minds_reports.text import brief, count, printable_lines

MAX_HEADERS = 40
MAX_BODY = 4_000
MAX_FORMATTED_BODY = 4 * MAX_BODY
_API_ROOT = "/api/v1/"
_ORIGIN = re.compile(r"^\w+://[^/]*")


class HttpMessage(NamedTuple):
    """Every part is printable and of bounded length."""

    start: str
    headers: str
    body: str
    note: str

    def __str__(self) -> str:
        head = f"{self.start}\n{self.headers}".rstrip("\n")
        return "\n\n".join(part for part in (head, self.body, self.note) if part)


def endpoint_of(exchange: Exchange) -> str:
    """The method and the path without its ids, such as "POST /api/v1/chats/{id}/messages"."""
    path = _ORIGIN.sub("", exchange.url).partition("?")[0]
    if _API_ROOT not in path:
        return f"{exchange.method} {path}"
    segments = path.partition(_API_ROOT)[2].split("/")
    for index in range(1, len(segments), 2):  # an id follows each collection's name
        segments[index] = "{id}"
    return f"{exchange.method} {_API_ROOT}{'/'.join(segments)}"


def request_of(exchange: Exchange) -> HttpMessage:
    start = f"{exchange.method} {exchange.url}"
    return _message(start, exchange.request_headers, exchange.request_body, exchange.request_size)


def response_of(exchange: Exchange) -> HttpMessage:
    start = f"HTTP {exchange.status}" if exchange.status else "no response"
    return _message(start, exchange.response_headers, exchange.response_body, exchange.response_size)


def transcript(exchanges: list[Exchange]) -> str:
    return "\n\n".join(f">>> {request_of(each)}\n\n<<< {response_of(each)}" for each in exchanges)


def _message(start: str, headers: list[tuple[str, str]], body: str, size: int) -> HttpMessage:
    lines = [brief(f"{name}: {value}") for name, value in headers[:MAX_HEADERS]]
    if len(headers) > MAX_HEADERS:
        lines.append(f"[{count(len(headers) - MAX_HEADERS, 'more header')}]")
    shown = body[:MAX_BODY]
    whole = max(size, _byte_size(body))
    note = ""
    if whole > _byte_size(shown):
        note = f"[cut: the whole body has {count(whole, 'byte')}]"
    return HttpMessage(brief(start), "\n".join(lines), printable_lines(_indented(shown)), note)


def _byte_size(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def _indented(body: str) -> str:
    """Only white space changes: duplicate keys and odd numbers may be the very fault."""
    try:
        indented = msgspec.json.format(body)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return body
    return indented if len(indented) <= MAX_FORMATTED_BODY else body
