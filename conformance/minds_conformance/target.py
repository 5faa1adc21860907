"""The target file: where an implementation is, and what the gate may use there."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from minds_openapi.yaml_file import Uuid

CAPABILITIES = ("recall", "streaming")


class Account(Struct, frozen=True):
    api_key_env: str = ""
    api_key: str = ""
    name: str = ""
    allowance: Annotated[int, Meta(ge=1, le=50)] | None = None

    def __post_init__(self) -> None:
        if bool(self.api_key_env) == bool(self.api_key):
            raise ValueError("give either 'api_key_env' or 'api_key'")

    def __repr__(self) -> str:
        return "Account(...)"


class Accounts(Struct, frozen=True):
    owner: Account
    other: Account | None = None
    exhausted: Account | None = None
    metered: Account | None = None
    rate_limited: Account | None = None
    chat_capped: Account | None = None
    no_web_search: Account | None = None

    def __post_init__(self) -> None:
        if self.metered and not self.metered.allowance:
            raise ValueError("add 'allowance' to metered: the number of responses that it has left")


class KnowledgeOnly(Struct, frozen=True):
    id: Uuid
    grounded_question: str
    ungrounded_question: str


class Minds(Struct, frozen=True):
    default: Uuid
    second: Uuid | None = None
    namesake: Uuid | None = None
    shared: Uuid | None = None
    team: Uuid | None = None
    public: Uuid | None = None
    forbidden: Uuid | None = None
    not_ready: Uuid | None = None
    failing: Uuid | None = None
    knowledge_only: KnowledgeOnly | None = None

    def __post_init__(self) -> None:
        if self.default in (self.second, self.namesake, self.forbidden, self.not_ready, self.failing):
            raise ValueError("second, namesake, forbidden, not_ready and failing must each differ from default")


class Audiences(Struct, frozen=True):
    default: Uuid | None = None
    forbidden: Uuid | None = None
    training: Uuid | None = None
    not_ready: Uuid | None = None
    unpaid: Uuid | None = None


class StudyResponse(Struct, frozen=True):
    study_id: Uuid
    message_id: str
    mind_id: Uuid
    question: str = ""
    answer: str = ""

    def __post_init__(self) -> None:
        if bool(self.question) != bool(self.answer):
            raise ValueError("give 'question' and 'answer' together")


class Chats(Struct, frozen=True):
    revoked: str | None = None


class Upload(Struct, frozen=True, kw_only=True):
    path: str = ""
    url: str = ""

    def __post_init__(self) -> None:
        if bool(self.path) == bool(self.url):
            raise ValueError("give either 'path' or 'url'")

    @property
    def attachment(self) -> dict[str, str]:
        return {"path": self.path} if self.path else {"url": self.url}


class ReadableUpload(Upload, frozen=True, kw_only=True):
    question: str
    answer: str


class Uploads(Struct, frozen=True):
    own: ReadableUpload | None = None
    shared: ReadableUpload | None = None
    signed: ReadableUpload | None = None
    foreign: Upload | None = None
    failing: Upload | None = None
    slow: Upload | None = None


class Override(Struct, frozen=True):
    model: str
    provider: str


class Models(Struct, frozen=True):
    retired: str | None = None
    without_tools: Override | None = None


class Connection(Struct, frozen=True):
    id: Uuid
    revision: int


class Connections(Struct, frozen=True):
    full: Connection | None = None
    text_only: Connection | None = None
    failing: Connection | None = None


class Target(Struct, frozen=True):
    base_url: str
    accounts: Accounts
    minds: Minds
    audiences: Audiences = Audiences()
    study_response: StudyResponse | None = None
    chats: Chats = Chats()
    uploads: Uploads = Uploads()
    models: Models = Models()
    model_connections: Connections = Connections()
    unsupported: list[Literal["recall", "streaming"]] = []
    format: Literal[1] = 1

    def __getitem__(self, key: str) -> Any:
        """The fixture under a dotted key such as "minds.second"; falsy when the file lacks it."""
        if key in CAPABILITIES:
            return key not in self.unsupported
        value: Any = self
        for step in key.split("."):
            value = value and getattr(value, step)
        return value
