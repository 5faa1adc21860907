"""Keeps web pages of other sites away from the control API, which needs no key."""

import ipaddress
from collections.abc import Sequence
from urllib.parse import urlsplit

from minds_mock.errors import ApiError, quoted

# Names that no public DNS server can answer for.
LOCAL_SUFFIXES = (".localhost", ".internal", ".local", ".test")


class Guard:
    def __init__(self, hosts: Sequence[str], origins: Sequence[str], public_url: str | None) -> None:
        self._hosts = {_name_in(host.lower()) for host in hosts}
        self._origins = set(origins)
        if public_url:
            public = urlsplit(public_url.lower())
            self._hosts.add(_name_in(public.netloc))
            self._origins.add(f"{public.scheme}://{public.netloc}")

    def check(self, headers: dict[str, str]) -> None:
        host = headers.get("host", "localhost").lower()
        origin = headers.get("origin", "").lower()
        if origin not in self._origins and _is_from_another_site(origin, host, headers.get("sec-fetch-site")):
            raise ApiError(
                403, "The control API is closed to web pages of other origins; see minds-mock --allow-origin"
            )
        # A site can point its own name at this machine, and its pages then count as same-origin.
        name = _name_in(host)
        if name not in self._hosts and not _is_local(name):
            raise ApiError(
                403, f"The control API does not answer to the name {quoted(name)}; see minds-mock --allow-host"
            )


def _is_from_another_site(origin: str, host: str, fetch_site: str | None) -> bool:
    if fetch_site in ("same-origin", "same-site", "cross-site"):  # the browser knows, whatever a proxy did to the host
        return fetch_site != "same-origin"
    return origin not in ("", f"http://{host}", f"https://{host}")


def _name_in(host: str) -> str:
    """Takes the port off a host, and the brackets off an IPv6 address."""
    if host.startswith("["):
        return host[1:].partition("]")[0]
    return host.partition(":")[0]


def _is_local(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return "." not in name or name.endswith(LOCAL_SUFFIXES)
    return True
