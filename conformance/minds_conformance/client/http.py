"""Sends one request, once, within caps on time and size."""

import ssl
import time
from collections.abc import Iterator
from contextlib import closing

import httpx

from minds_conformance.client.deadline import Deadline
from minds_conformance.client.reply import Reply
from minds_conformance.client.request import Request
from minds_conformance.client.route import proxy_for, tls_context
from minds_conformance.errors import Blocked, NetworkError, Timeout, Unreachable
from minds_conformance.settings import Settings

MAX_REPLY_BYTES = 8 * 2**20
CONNECT_TIMEOUT = 15.0
HOUSEKEEPING_TIMEOUT = 20.0  # no model is waited for
CHUNK = 2**16


class HttpTransport:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._proxy = proxy_for(settings)
        is_tls = settings.base_url.startswith("https:")
        # A transport, not a client: it reads no .netrc, keeps no cookies and follows no redirect.
        self._http = httpx.HTTPTransport(
            verify=tls_context(settings) if is_tls else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            proxy=self._proxy,
            # A fresh connection each time: a POST lost on a stale one could not safely be sent again.
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def send(self, request: Request) -> Reply:
        timeout = self._settings.timeout
        if request.is_housekeeping:
            timeout = min(timeout, HOUSEKEEPING_TIMEOUT)
        started = time.monotonic()
        try:
            with Deadline(timeout) as deadline:
                response = self._http.handle_request(self._build(request, timeout, deadline))
                with closing(response):
                    content, complete = _read(response)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise Unreachable(self._why_unreachable(error)) from None
        except httpx.TimeoutException:
            raise Timeout(f"no complete reply to {request.operation} within {timeout:g} s (--timeout)") from None
        except (httpx.RequestError, ssl.SSLError) as error:
            raise NetworkError(self._why_broken_off(request, error)) from None
        if response.status_code == httpx.codes.PROXY_AUTHENTICATION_REQUIRED:
            raise Unreachable(self._why_unreachable(httpx.ProxyError("407 Proxy Authentication Required")))
        lines = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in response.headers.raw]
        return Reply(request, response.status_code, lines, content, time.monotonic() - started, complete)

    def _build(self, request: Request, timeout: float, deadline: Deadline) -> httpx.Request:
        headers = httpx.Headers({"User-Agent": "minds-conformance", "Accept": "*/*", "Accept-Encoding": "gzip"})
        for name, secret in self._settings.headers.items():
            headers[name] = secret.value
        headers.update(request.headers)
        if request.credentials:
            headers["Authorization"] = request.credentials.header
        if request.content is not None:
            headers["Content-Type"] = request.content_type
        timeouts = httpx.Timeout(timeout, connect=min(CONNECT_TIMEOUT, timeout))
        return httpx.Request(
            request.method,
            self._settings.base_url + request.path,
            headers=headers,
            content=_chunks(request.content) if request.content and request.chunked else request.content,
            extensions={"timeout": timeouts.as_dict(), "trace": deadline.trace},
        )

    def _why_unreachable(self, error: Exception) -> str:
        target = self._settings.base_url
        proxy = f"the proxy {self._proxy.url.netloc.decode()}" if self._proxy else "a proxy"
        if isinstance(error, httpx.ProxyError):
            return f"{proxy} refuses to connect to {target}: {error}; give it credentials, or list the host in NO_PROXY"
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return f"TLS: the certificate of {target} is not trusted; see --ca-bundle ({error})"
        if "ssl" in str(error).lower():
            return f"TLS: the handshake with {target} failed; is it plain http, or is --client-cert needed? ({error})"
        through = f" through {proxy}" if self._proxy else ""
        return f"{target} is unreachable{through}: {str(error) or 'the connection timed out'}"

    def _why_broken_off(self, request: Request, error: Exception) -> str:
        # Under TLS 1.3, a server refuses a client's certificate only after the handshake.
        if "ALERT" in str(error):
            return f"TLS: {self._settings.base_url} ended the connection; does it need --client-cert? ({error})"
        return f"the reply to {request.operation} broke off or was not valid HTTP: {error}"


def _chunks(content: bytes) -> Iterator[bytes]:
    for start in range(0, len(content), CHUNK):
        yield content[start : start + CHUNK]


def _read(response: httpx.Response) -> tuple[bytes, bool]:
    """The body, and whether it is complete."""
    # One round of gzip is bounded chunk by chunk. Several, or a denser coding, could fill the memory at once.
    if response.headers.get("Content-Encoding", "").strip().lower() not in ("", "identity", "gzip", "deflate"):
        raise Blocked("the reply has a Content-Encoding that was not asked for")
    content = bytearray()
    try:
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > MAX_REPLY_BYTES:
                raise Blocked(f"the reply was cut off at {MAX_REPLY_BYTES >> 20} MiB")
    except (httpx.ReadError, httpx.RemoteProtocolError):
        # A server may refuse a body that is still on its way, and hang up.
        if response.status_code != httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            raise
        return bytes(content), False
    return bytes(content), True
