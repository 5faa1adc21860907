"""Samples of string formats: JSON Schema's, OpenAPI's, pydantic's and zod's."""

from base64 import b64encode
from datetime import date, timedelta

from .patterns import Pattern

FIRST_DAY = date(2025, 1, 15)
LOCAL_TIMES = ("09:30", "09:30:00", "09:30:00.000")

# Templates, each under all the names of its format. `sample` fills them in.
_TEMPLATES = {
    "date-time datetime": "{day}T09:30:00Z",
    "date": "{day}",
    "time": "{clock}Z",
    "partial-time local-time": "{clock}",
    "duration time-delta": "PT{n}H",
    "email idn-email": "ada{suffix}@example.com",
    "name-email": "Ada <ada{suffix}@example.com>",
    "hostname idn-hostname": "www{suffix}.example.com",
    "uri url iri uri-reference iri-reference uri-template": "https://example.com/{suffix}",
    "multi-host-uri": "postgres://ada@db.example.com:5432/app{suffix}",
    "ipv4 ip ipvanyaddress": "192.0.2.{byte}",
    "ipv6": "2001:db8::{n:x}",
    "ipv4network ipvanynetwork cidr cidrv4": "10.0.{byte}.0/24",
    "ipv6network cidrv6": "2001:db8:{n:x}::/48",
    "ipv4interface ipvanyinterface": "192.0.2.{byte}/24",
    "ipv6interface": "2001:db8::{n:x}/64",
    "mac mac-address": "00:00:5e:00:53:{byte:02x}",
    "uuid guid": "3b241101-e2bb-4255-8caf-4136c56{n:05}",
    **{f"uuid{v} uuidv{v}": f"3b241101-e2bb-{v}255-8caf-4136c56{{n:05}}" for v in range(1, 9)},
    "cuid cuid2": "cjld2cjxh0000qzrmn83{n:05}",
    "ulid": "01ARZ3NDEKTSV4RRFFQ69{n:05}",
    "xid": "9m4e2mr0ui3e8a2{n:05}",
    "ksuid": "0ujtsYcgvSTl8PAuAdqWYS{n:05}",
    "nanoid": "V1StGXR8_Z5jdHi6{n:05}",
    "jwt": "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJzdWIiOiJhZGEifQ.{base64}",
    "base64 base64url byte": "{base64}",
    "hex base16": "c0ff{byte:02x}",
    "e164 phone": "+1202555{n:04}",
    "emoji": "{emoji}",
    "color": "#3366{byte:02x}",
    "decimal double float": "{n}.5",
    "int32 int64 uint32 uint64": "{n}",
    "fraction": "{n}/2",
    "json-pointer": "/items/{n}",
    "relative-json-pointer": "{n}/name",
    "json-string json application/json": '{{"id":{n}}}',
    "regex": "^[a-z]+{suffix}$",
    "path file-path": "notes{suffix}.txt",
    "directory-path": ".",
    "zoneinfo": "Europe/Lisbon",
}
SAMPLES = {name: template for names, template in _TEMPLATES.items() for name in names.split()}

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


def sample(format_name: str, position: int) -> str:
    """A string of the format. Different positions give different strings."""
    return SAMPLES[format_name].format(
        n=position + 1,
        suffix=position + 1 if position else "",
        byte=1 + position % 254,
        day=FIRST_DAY + timedelta(days=position),
        clock=f"{(9 + position) % 24:02}:{(30 + position // 24) % 60:02}:00",
        # Nine bytes need no padding, and these give no character in which the two alphabets differ.
        base64=b64encode(b"sample%03d" % (position % 1000)).decode(),
        emoji=chr(0x1F600 + position % 64),
    )


def is_local_time(format_name: str, pattern: Pattern) -> bool:
    """Whether a pattern forbids the zone that `time` and `date-time` require, as some generators' patterns do."""
    if format_name not in ("time", "date-time") or "Z" in pattern.portable:
        return False
    day = "2025-01-15T" if format_name == "date-time" else ""
    if any(pattern.matches(f"{day}{time}+00:00") for time in LOCAL_TIMES):
        return False
    return any(pattern.matches(day + time) for time in LOCAL_TIMES)
