"""Sends one request, once, within caps on time and size."""

import ipaddress
import ssl
import time
import urllib.request
from contextlib import closing
from typing import Protocol

import httpx

from minds_conformance.client.deadline import Deadline
from minds_conformance.client.reply import Reply, Request
from minds_conformance.outcomes import Blocked, UsageError
from minds_conformance.settings import Settings

MAX_REPLY_BYTES = 8 * 2**20
CONNECT_TIMEOUT = 15.0
CHUNK = 2**16


class Transport(Protocol):
    def send(self, request: Request) -> Reply: ...


class NoReply(Blocked):
    """The network failed, or the reply was over a cap."""


class Unreachable(NoReply):
    """No connection was made, so the target has not seen the request."""


class Wire:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        url = httpx.URL(settings.base_url)
        proxy = _proxy_for(url)
        # A transport, not a client: it reads no .netrc, keeps no cookies and follows no redirect.
        try:
            self._http = httpx.HTTPTransport(
                verify=_trust(settings) if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                proxy=proxy,
                # A fresh connection each time: a POST lost on a stale one could not safely be sent again.
                limits=httpx.Limits(max_keepalive_connections=0),
            )
        except (ValueError, ImportError, httpx.InvalidURL):
            raise UsageError("the proxy variable must name an http:// or https:// proxy") from None

    def send(self, request: Request) -> Reply:
        timeout, started = self._settings.timeout, time.monotonic()
        try:
            with Deadline(timeout) as deadline:
                response = self._http.handle_request(self._build(request, deadline))
                with closing(response):
                    content, complete = self._read(response)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise Unreachable(self._why_unreachable(error)) from None
        except httpx.TimeoutException:
            raise NoReply(f"no complete reply within {timeout:g} s (--timeout)") from None
        except httpx.RequestError as error:
            raise NoReply(f"the reply broke off or was not valid HTTP: {error}") from None
        lines = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in response.headers.raw]
        return Reply(request, response.status_code, lines, content, time.monotonic() - started, complete)

    def _build(self, request: Request, deadline: Deadline) -> httpx.Request:
        settings, content = self._settings, request.content
        headers = httpx.Headers({"User-Agent": "minds-conformance", "Accept": "*/*", "Accept-Encoding": "gzip"})
        headers.update({name: secret.value for name, secret in settings.headers.items()})
        if request.credentials:
            headers["Authorization"] = request.credentials.header
        if content is not None:
            headers["Content-Type"] = request.content_type
        timeout = httpx.Timeout(settings.timeout, connect=min(CONNECT_TIMEOUT, settings.timeout))
        return httpx.Request(
            request.method,
            settings.base_url + request.path,
            headers=headers,
            content=(content[at : at + CHUNK] for at in range(0, len(content), CHUNK))
            if content and request.chunked
            else content,
            extensions={"timeout": timeout.as_dict(), "trace": deadline.trace},
        )

    @staticmethod
    def _read(response: httpx.Response) -> tuple[bytes, bool]:
        # One round of gzip is bounded chunk by chunk. Several, or a denser coding, could fill the memory at once.
        if response.headers.get("Content-Encoding", "").strip().lower() not in ("", "identity", "gzip", "deflate"):
            raise NoReply("the reply has a Content-Encoding that was not asked for")
        content = bytearray()
        try:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_REPLY_BYTES:
                    raise NoReply(f"the reply was cut off at {MAX_REPLY_BYTES >> 20} MiB")
        except (httpx.ReadError, httpx.RemoteProtocolError):
            # A server may refuse a body that is still on its way, and hang up.
            if response.status_code != httpx.codes.REQUEST_ENTITY_TOO_LARGE:
                raise
            return bytes(content), False
        return bytes(content), True

    def _why_unreachable(self, error: Exception) -> str:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return f"TLS: the certificate of {self._settings.base_url} is not trusted; see --ca-bundle ({error})"
        if "ssl" in str(error).lower():
            return f"TLS: the handshake with {self._settings.base_url} failed; is it plain http? ({error})"
        return f"{self._settings.base_url} is unreachable: {error or 'the connection timed out'}"


def _trust(settings: Settings) -> ssl.SSLContext:
    return ssl.create_default_context(cafile=settings.ca_bundle) if settings.ca_bundle else httpx.create_ssl_context()


def _proxy_for(url: httpx.URL) -> str | None:
    try:
        loopback = ipaddress.ip_address(url.host).is_loopback
    except ValueError:
        loopback = url.host == "localhost" or url.host.endswith(".localhost")
    if loopback or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy
