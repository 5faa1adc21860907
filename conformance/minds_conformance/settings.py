"""Everything that a run is told, checked before any request is sent."""

import os
import re
import ssl
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

import httpx
from msgspec import Struct, structs

from minds_conformance.outcomes import UsageError
from minds_conformance.target import Account, Accounts, Minds, Target
from minds_openapi.yaml_file import is_uuid

OWNER_VARIABLE = "MINDS_API_KEY"
DEFAULT_TIMEOUT = 120.0
DEFAULT_MAX_GENERATIONS = 400
API_PREFIX = "/api/v1"

_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_HEADER = re.compile(r"([!#$%&'*+.^_`|~0-9A-Za-z-]+):[ \t]*([ -~]*)")
_OWN_HEADERS = ("authorization", "content-type", "content-length", "transfer-encoding")


class Secret(Struct, frozen=True):
    variable: str  # stands for it in every report
    value: str

    def __repr__(self) -> str:
        return f"${self.variable}"


class Settings(Struct, frozen=True, kw_only=True):
    target: Target
    base_url: str  # with no credentials, trailing slash or /api/v1
    keys: dict[str, Secret]  # by account
    headers: dict[str, Secret] = {}
    url_secrets: list[Secret] = []  # found in the base URL; never sent
    ca_bundle: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    max_generations: int | None = DEFAULT_MAX_GENERATIONS
    seed: int = 0
    only: Sequence[str] = ()

    def selects(self, rule: str) -> bool:
        return not self.only or any(matches(rule, pattern) for pattern in self.only)


def matches(rule: str, pattern: str) -> bool:
    """A pattern is an id, the start of one up to a dot, or a glob."""
    return fnmatchcase(rule, pattern) or fnmatchcase(rule, pattern.rstrip(".") + ".*")


def minimal_target(base_url: str, mind_id: str) -> Target:
    mind_id = mind_id.strip().lower()
    if not is_uuid(mind_id):
        raise UsageError("the Mind id must be a UUID, such as 4774888e-0a03-40d7-979b-39b47c4c049c")
    return Target(base_url, Accounts(Account(api_key_env=OWNER_VARIABLE)), Minds(mind_id))


def settings_for(target: Target, headers: Sequence[str] = (), ca_bundle: Path | None = None) -> Settings:
    url = _parse_url(target.base_url)
    path = url.raw_path.decode().rstrip("/").removesuffix(API_PREFIX)
    credentials = {url.password or url.username, url.userinfo.decode()}
    accounts: dict[str, Account | None] = structs.asdict(target.accounts)
    return Settings(
        target=target,
        base_url=f"{url.scheme}://{url.netloc.decode()}{path}",
        keys={name: _key(name, account) for name, account in accounts.items() if account},
        headers=dict(map(_header, headers)),
        url_secrets=[Secret("URL_CREDENTIALS", value) for value in sorted(credentials) if value],
        ca_bundle=_checked_bundle(ca_bundle) if ca_bundle else None,
    )


def _parse_url(text: str) -> httpx.URL:
    # No message quotes the URL: it may hold a password.
    problem = UsageError("the base URL must look like https://host[:port][/prefix], with no query or fragment")
    try:
        url = httpx.URL(text.strip())
        url.host.encode("idna")
    except (httpx.InvalidURL, UnicodeError):
        raise problem from None
    if url.scheme not in ("http", "https") or not url.host or url.query or url.fragment or (url.port or 0) > 65535:
        raise problem
    return url


def _key(name: str, account: Account) -> Secret:
    variable = account.api_key_env or (OWNER_VARIABLE if name == "owner" else f"MINDS_{name.upper()}_KEY")
    value = (account.api_key or os.environ.get(variable, "")).strip()
    # A key put there by mistake can look like a name, so only a conventional name is repeated.
    if not _VARIABLE.fullmatch(variable) or not (value or variable.isupper()):
        raise UsageError(f"accounts.{name}.api_key_env names no variable that is set; a literal key goes in api_key")
    if not value:
        raise UsageError(f"the environment variable {variable} is empty; set it to the key of accounts.{name}")
    if not re.fullmatch(r"[!-~]+", value):
        raise UsageError(f"the key of accounts.{name} has spaces or characters outside ASCII; give the key alone")
    return Secret(variable, value)


def _header(text: str) -> tuple[str, Secret]:
    parsed = _HEADER.fullmatch(text.strip())
    if not parsed:
        raise UsageError("--header must look like 'Name: value', in ASCII on one line")
    name, value = parsed.groups()
    if name.lower() in _OWN_HEADERS:
        raise UsageError(f"--header cannot set {name}: the gate sets it itself")
    return name, Secret("MINDS_HEADER_" + re.sub(r"\W", "_", name.upper()), value)


def _checked_bundle(path: Path) -> str:
    try:
        ssl.create_default_context(cafile=path)
    except OSError as error:
        raise UsageError(f"--ca-bundle {path}: no PEM certificates could be read ({error.strerror})") from None
    return str(path.resolve())
