"""Everything that a run is told, checked before any request is sent."""

import os
import re
import urllib.request
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

import httpx
from msgspec import Struct, structs

from minds_conformance.errors import UsageError
from minds_conformance.scope import Scope
from minds_conformance.target import Account, Accounts, Minds, Owner, Target, Upload
from minds_openapi.yaml_file import is_uuid

OWNER_VARIABLE = "MINDS_API_KEY"
DEFAULT_TIMEOUT = 120.0
DEFAULT_MAX_GENERATIONS = 1000
API_PREFIXES = ("/api/v1", "/v1")  # the vendor serves both; the first is the guide's

_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_HEADER = re.compile(r"([!#$%&'*+.^_`|~0-9A-Za-z-]+):[ \t]*([ -~]*)")
_OWN_HEADERS = ("authorization", "content-type", "content-length", "transfer-encoding")
_TOKEN_IN_PATH = re.compile(r"(?<=/)[\w.~=-]{32,}(?=/|$)")


class Secret(Struct, frozen=True):
    variable: str  # stands for it in every report
    value: str
    meaning: str  # tells a reader what to put in the variable

    def __repr__(self) -> str:
        return f"${self.variable}"


class Settings(Struct, frozen=True, kw_only=True):
    target: Target
    base_url: str  # with no credentials, trailing slash or API prefix
    api_prefix: str
    keys: dict[str, Secret]  # by account
    headers: dict[str, Secret] = {}
    signatures: list[Secret] = []  # of the target file's URLs
    passwords: list[Secret] = []  # of the base URL and the proxy; no request to the target has them
    ca_bundle: str | None = None
    client_cert: str | None = None
    client_key: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    max_generations: int | None = DEFAULT_MAX_GENERATIONS
    seed: int = 0
    scope: Scope = Scope()

    @property
    def sent_secrets(self) -> list[Secret]:
        """Those that requests hold, and so those that a curl line needs."""
        return [*self.keys.values(), *self.headers.values(), *self.signatures]

    @property
    def shown_url(self) -> str:
        """A base URL that leads to the same paths, without credentials."""
        is_plain = self.api_prefix == API_PREFIXES[0] and not self.base_url.endswith("/v1")
        return self.base_url if is_plain else self.base_url + self.api_prefix


def minimal_target(base_url: str, mind_id: str) -> Target:
    return Target(base_url, Accounts(Owner(api_key_env=OWNER_VARIABLE)), Minds(checked_mind_id(mind_id)))


def checked_mind_id(text: str) -> str:
    mind_id = text.strip().lower()
    if not is_uuid(mind_id):
        raise UsageError("the Mind id must be a UUID, such as 4774888e-0a03-40d7-979b-39b47c4c049c")
    return mind_id


def settings_for(target: Target, headers: Sequence[str] = ()) -> Settings:
    url = parse_base_url(target.base_url)
    path = url.raw_path.decode().rstrip("/")
    prefix = next((prefix for prefix in API_PREFIXES if path.endswith(prefix)), API_PREFIXES[0])
    accounts: dict[str, Account | None] = structs.asdict(target.accounts)
    return Settings(
        target=target,
        base_url=f"{url.scheme}://{url.netloc.decode()}{path.removesuffix(prefix)}",
        api_prefix=prefix,
        keys={name: _key(name, account) for name, account in accounts.items() if account},
        headers=dict(map(_header, headers)),
        signatures=list(_signatures(target)),
        passwords=list(_passwords([target.base_url, *urllib.request.getproxies().values()])),
    )


def parse_base_url(text: str) -> httpx.URL:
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
    usual_variable = OWNER_VARIABLE if name == "owner" else f"MINDS_{name.upper()}_KEY"
    variable = account.api_key_env or usual_variable
    value = (account.api_key or os.environ.get(variable, "")).strip()
    # A key put there by mistake can look like a name, so only a conventional name is repeated.
    if not _VARIABLE.fullmatch(variable) or not (value or variable.isupper()):
        raise UsageError(f"accounts.{name}.api_key_env names no variable that is set; a literal key goes in api_key")
    if not value:
        raise UsageError(f"the environment variable {variable} is empty; set it to the key of accounts.{name}")
    if not re.fullmatch(r"[!-~]+", value):
        raise UsageError(f"the key of accounts.{name} has spaces or characters outside ASCII; give the key alone")
    return Secret(variable, value, f"the key of accounts.{name}")


def _header(text: str) -> tuple[str, Secret]:
    parsed = _HEADER.fullmatch(text.strip())
    if not parsed:
        raise UsageError("--header must look like 'Name: value', in ASCII on one line")
    name, value = parsed.groups()
    if name.lower() in _OWN_HEADERS:
        raise UsageError(f"--header cannot set {name}: the gate sets it itself")
    return name, Secret("MINDS_HEADER_" + re.sub(r"\W", "_", name.upper()), value, f"the value of the header {name}")


def _signatures(target: Target) -> Iterator[Secret]:
    """What grants access in each upload's URL: its query or, without one, a long token in its path."""
    uploads: dict[str, Upload | None] = structs.asdict(target.uploads)
    for name, upload in uploads.items():
        if not upload:
            continue
        variable = f"MINDS_{name.upper()}_UPLOAD_TOKEN"
        address, _, query = upload.url.partition("?")
        if query:
            yield Secret(variable, query, f"what follows the ? in the URL of uploads.{name}")
        elif tokens := _TOKEN_IN_PATH.findall(address):
            yield Secret(variable, max(tokens, key=len), f"the token in the URL of uploads.{name}")


def _passwords(urls: list[str]) -> Iterator[Secret]:
    for url in urls:
        credentials = url.split("://")[-1].rpartition("@")[0]
        if credentials:
            for value in (credentials, credentials.rpartition(":")[2]):
                yield Secret("URL_CREDENTIALS", unquote(value), "the credentials in a URL")
