"""What stands between the gate and a target: the proxy to use and the certificates to trust."""

import ipaddress
import os
import ssl
import urllib.request
from contextlib import suppress

import certifi
import httpx

from minds_conformance.errors import UsageError
from minds_conformance.settings import Settings

# Companies announce their own authority in any of these, depending on the tool that they had in mind.
CA_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


def tls_context(settings: Settings) -> ssl.SSLContext:
    """Trusts what curl would on this machine, or `--ca-bundle` alone."""
    # Not `create_default_context`: from Python 3.13 it refuses many authorities that companies have made.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    if settings.ca_bundle:
        _trust(context, settings.ca_bundle, "--ca-bundle")
    else:
        context.load_default_certs()
        context.load_verify_locations(certifi.where())
        for variable in CA_VARIABLES:
            if path := os.environ.get(variable):
                _trust(context, path, variable)
    if settings.client_cert:
        try:
            # With an empty password, an encrypted key is an error and not a prompt that no CI job can answer.
            context.load_cert_chain(settings.client_cert, settings.client_key, password="")
        except OSError as error:
            raise UsageError(
                f"--client-cert {settings.client_cert}: expected a PEM certificate, and its unencrypted key in the "
                f"same file or in --client-key ({error.strerror})"
            ) from None
    return context


def _trust(context: ssl.SSLContext, path: str, source: str) -> None:
    try:
        context.load_verify_locations(path)
    except OSError as error:
        raise UsageError(f"{source} names {path}, where no PEM certificates can be read ({error.strerror})") from None


def proxy_for(settings: Settings) -> httpx.Proxy | None:
    """The proxy that the usual variables name for the target. Loopback has none."""
    target = httpx.URL(settings.base_url)
    proxies = urllib.request.getproxies()
    address = proxies.get(target.scheme) or proxies.get("all")
    if not address or _is_exempt(target, proxies.get("no", "")):
        return None
    if "://" not in address:
        address = f"http://{address}"
    with suppress(httpx.InvalidURL):
        url = httpx.URL(address)
        if url.scheme == "http":
            return httpx.Proxy(url)
        if url.scheme == "https":
            return httpx.Proxy(url, ssl_context=tls_context(settings))
    raise UsageError("the proxy variable must name an http:// or https:// proxy")


def _is_exempt(target: httpx.URL, no_proxy: str) -> bool:
    if target.host == "localhost" or target.host.endswith(".localhost"):
        return True
    if urllib.request.proxy_bypass(target.netloc.decode()):
        return True
    # urllib knows no ranges such as 10.0.0.0/8, which clusters put in NO_PROXY.
    for entry in ["127.0.0.0/8", "::1", *no_proxy.split(",")]:
        with suppress(ValueError):
            if ipaddress.ip_address(target.host) in ipaddress.ip_network(entry.strip(), strict=False):
                return True
    return False
