"""Keeps web pages of other sites away from the control API."""

import ipaddress

from minds_mock.errors import ApiError

# Names that no public DNS server can answer for.
LOCAL_SUFFIXES = (".localhost", ".internal", ".local", ".test")


def check_caller(headers: dict[bytes, bytes]) -> None:
    host = headers.get(b"host", b"localhost").decode("latin-1").lower()
    origin = headers.get(b"origin", b"").decode("latin-1").lower()
    if origin not in ("", f"http://{host}") or headers.get(b"sec-fetch-site") in (
        b"cross-site",
        b"same-site",
    ):
        raise ApiError(403, "The control API is closed to web pages of other origins")
    # A site can point its own name at this machine, and its pages then count as same-origin.
    if not _is_local_name(host):
        raise ApiError(403, "Address the control API by IP address, as localhost or by a host name without dots")


def _is_local_name(host: str) -> bool:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return "." not in name or name.endswith(LOCAL_SUFFIXES)
    return True
