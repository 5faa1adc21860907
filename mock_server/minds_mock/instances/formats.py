"""Samples of string formats: JSON Schema's, OpenAPI's, pydantic's and zod's."""

from base64 import b64encode
from collections.abc import Callable
from datetime import date, timedelta

FIRST_DAY = date(2025, 1, 15)


def _day(n: int) -> str:
    return (FIRST_DAY + timedelta(days=n % 100_000)).isoformat()


def _clock(n: int) -> str:
    return f"{(9 + n) % 24:02}:{(30 + n // 24) % 60:02}:{n // 1440 % 60:02}"


def _uuid(version: int) -> Callable[[int], str]:
    return lambda n: f"3b241101-e2bb-{version}255-8caf-{0x4136C566A962 + n:012x}"


def _base64(n: int) -> str:
    # Nine bytes need no padding, and these give no character in which the two alphabets differ.
    return b64encode(f"sample{n % 1000:03}".encode()).decode()


def _suffix(n: int) -> str:
    return str(n + 1) if n else ""


_SAMPLERS: dict[str, Callable[[int], str]] = {
    "date-time datetime": lambda n: f"{_day(n)}T09:30:00Z",
    "date": _day,
    "time": lambda n: f"{_clock(n)}Z",
    "partial-time local-time": _clock,
    "duration time-delta": lambda n: f"PT{30 + n}M",
    "email idn-email": lambda n: f"ada{_suffix(n)}@example.com",
    "name-email": lambda n: f"Ada <ada{_suffix(n)}@example.com>",
    "hostname idn-hostname": lambda n: f"www{_suffix(n)}.example.com",
    "uri url iri uri-reference iri-reference uri-template": lambda n: f"https://example.com/{_suffix(n)}",
    "multi-host-uri": lambda n: f"postgres://ada@db.example.com:5432/app{_suffix(n)}",
    "ipv4 ip ipvanyaddress": lambda n: f"192.0.{2 + n // 254 % 250}.{1 + n % 254}",
    "ipv6": lambda n: f"2001:db8::{1 + n % 0xFFFF:x}",
    "ipv4network ipvanynetwork cidr cidrv4": lambda n: f"10.{n // 256 % 256}.{n % 256}.0/24",
    "ipv6network cidrv6": lambda n: f"2001:db8:{n % 0xFFFF:x}::/48",
    "ipv4interface ipvanyinterface": lambda n: f"192.0.2.{1 + n % 254}/24",
    "ipv6interface": lambda n: f"2001:db8::{1 + n % 0xFFFF:x}/64",
    "mac mac-address": lambda n: f"00:00:5e:00:53:{n % 256:02x}",
    "uuid guid": _uuid(4),
    **{f"uuid{version} uuidv{version}": _uuid(version) for version in range(1, 9)},
    "cuid cuid2": lambda n: f"cjld2cjxh0000qzrmn83{n:05}",
    "ulid": lambda n: f"01ARZ3NDEKTSV4RRFFQ69{n:05}",
    "xid": lambda n: f"9m4e2mr0ui3e8a2{n:05}",
    "ksuid": lambda n: f"0ujtsYcgvSTl8PAuAdqWYS{n:05}",
    "nanoid": lambda n: f"V1StGXR8_Z5jdHi6{n:05}",
    "jwt": lambda n: f"eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJzdWIiOiJhZGEifQ.{_base64(n)}",
    "base64 base64url byte": _base64,
    "hex base16": lambda n: f"{0xC0FFEE + n:06x}",
    "e164 phone": lambda n: f"+1{2025550100 + n}",
    "emoji": lambda n: chr(0x1F600 + n % 64),
    "color": lambda n: f"#{0x3366CC + n:06x}",
    "decimal double float": lambda n: f"{19 + n}.5",
    "int32 int64 uint32 uint64": lambda n: str(1 + n),
    "fraction": lambda n: f"1/{2 + n}",
    "json-pointer": lambda n: f"/items/{n}",
    "relative-json-pointer": lambda n: f"{n}/name",
    "json-string json": lambda n: f'{{"id":{1 + n}}}',
    "regex": lambda n: f"^[a-z]+{_suffix(n)}$",
    "path file-path": lambda n: f"notes{_suffix(n)}.txt",
    "directory-path": lambda n: "." + "/." * (n % 100),
    "zoneinfo": lambda n: ("Europe/Lisbon", "Asia/Tokyo", "UTC")[n % 3],
}
SAMPLERS = {name: sampler for names, sampler in _SAMPLERS.items() for name in names.split()}

# The kind of mention in a question that may suit a format, where the two are not named alike.
MENTION_KINDS = {"url": "uri", "iri": "uri", "idn-email": "email", "uuid4": "uuid", "guid": "uuid"}

_DATE = r"20[0-9]{2}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|[0-9]{4}-(?:0[1-9]|1[0-2])-[0-3][0-9]"
_TIME = r"(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?(?:Z|[+-](?:0[0-9]|1[0-2]):[03]0)"
_HOST = r"[a-z0-9]{1,60}(?:[.-][a-z0-9]{1,60})*"
_BYTE = r"(?:1[0-9]{2}|2[0-4][0-9]|25[0-5]|[1-9]?[0-9])"
_URI = rf"(?:https|[a-z][a-z0-9+]*)://{_HOST}(?::[0-9]+)?(?:/[\w./?=&#~-]*)?|[a-z]+:[\w./:@+,;=-]+"

# For when a pattern or a length rules the samples out: these are then matched together with it.
GRAMMARS = {
    "date": _DATE,
    "time": _TIME,
    "date-time": f"(?:{_DATE})T{_TIME}",
    "duration": r"P(?:[0-9]+[DWMY]|(?:[0-9]+D)?T(?:[0-9]+H(?:[0-9]+M)?|[0-9]+M(?:[0-9]+S)?|[0-9]+S))",
    "email": rf"\w{{1,30}}(?:[.+-]\w{{1,30}})?@{_HOST}\.[a-z]{{2,12}}",
    "hostname": _HOST,
    "ipv4": rf"{_BYTE}(?:\.{_BYTE}){{3}}",
    "ipv6": r"[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){7}|(?:[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){0,5})?::[0-9a-f]{1,4}",
    "uri": _URI,
    "iri": _URI,
    "uuid": r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    "json-pointer": r"(?:/\w+)*",
    "base64": r"(?:[A-Za-z0-9]{4})*",
}
