"""The target file's content: where an implementation is, and what the gate may use there.

Each key is defined here and nowhere else. `init`, `list` and the reports take its description from its `Fixture`.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from minds_openapi.yaml_file import Uuid

CAPPED_ACCOUNTS = ("exhausted", "metered", "chat_capped")  # at or near a cap of their plan on purpose
CAPABILITIES = {
    "recall": "its Minds cannot repeat a fact, as with a stubbed model",
    "streaming": "it has no streams",
    "images": "it has no image generator",
}
_ID = "<uuid>"
_QUESTION = 'question: "<question>", answer: <word>'


@dataclass(frozen=True)
class Fixture:
    """Describes something that a server's owner prepares for the gate."""

    must_be: str
    example: str = _ID  # YAML, with placeholders in angle brackets
    optional: bool = False  # the guide does not require a server to have such a thing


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


class Owner(Account, frozen=True):
    name: Annotated[str, Fixture("the name of the account's holder", "<name>")] = ""


class Accounts(Struct, frozen=True):
    owner: Annotated[Owner, Fixture("the account that most rules use", "{api_key_env: MINDS_API_KEY}")]
    other: Annotated[Account | None, Fixture("an account unrelated to the owner", "{api_key_env: MINDS_OTHER_KEY}")] = (
        None
    )
    teammate: Annotated[
        Account | None, Fixture("another member of the owner's team and workspace", "{api_key_env: MINDS_TEAMMATE_KEY}")
    ] = None
    exhausted: Annotated[
        Account | None,
        Fixture("can create chats, but has no responses left", "{api_key_env: MINDS_EXHAUSTED_KEY}", optional=True),
    ] = None
    metered: Annotated[
        Account | None,
        Fixture(
            "has `allowance` responses left, 1 to 50; a correct server spends none",
            "{api_key_env: MINDS_METERED_KEY, allowance: 3}",
            optional=True,
        ),
    ] = None
    rate_limited: Annotated[
        Account | None,
        Fixture("is limited to 20 requests a minute or fewer; a run uses them up", "{api_key_env: MINDS_LIMITED_KEY}"),
    ] = None
    chat_capped: Annotated[
        Account | None, Fixture("is at its plan's cap on chats", "{api_key_env: MINDS_CAPPED_KEY}", optional=True)
    ] = None
    no_web_search: Annotated[
        Account | None, Fixture("is in a workspace that has web search off", "{api_key_env: MINDS_NO_WEB_KEY}")
    ] = None

    def __post_init__(self) -> None:
        if self.metered and not self.metered.allowance:
            raise ValueError("add 'allowance' to metered: the number of responses that it has left")


class KnowledgeOnly(Struct, frozen=True):
    id: Uuid
    grounded_question: str
    ungrounded_question: str
    grounded_answer: Annotated[str, Fixture("a word of the answer to its grounded_question", "<word>")] = ""


class Minds(Struct, frozen=True):
    default: Annotated[Uuid, Fixture("the owner's; trained, with the source policy auto")]
    second: Annotated[Uuid | None, Fixture("like minds.default, with another name")] = None
    namesake: Annotated[Uuid | None, Fixture("like minds.default, with the same name")] = None
    shared: Annotated[Uuid | None, Fixture("a teammate's, shared with the owner")] = None
    team: Annotated[Uuid | None, Fixture("a teammate's, in the team's workspace")] = None
    public: Annotated[Uuid | None, Fixture("someone else's, public; every account can use it")] = None
    forbidden: Annotated[Uuid | None, Fixture("someone else's, private")] = None
    not_ready: Annotated[Uuid | None, Fixture("the owner's, still training", optional=True)] = None
    failing: Annotated[Uuid | None, Fixture("public; every generation fails unexpectedly", optional=True)] = None
    knowledge_only: Annotated[
        KnowledgeOnly | None,
        Fixture(
            "the owner's, with the source policy knowledge_only; its knowledge covers the first question only",
            f'{{id: {_ID}, grounded_question: "<question>", ungrounded_question: "<question>"}}',
        ),
    ] = None

    def __post_init__(self) -> None:
        if self.default in (self.second, self.namesake, self.forbidden, self.not_ready, self.failing):
            raise ValueError("second, namesake, forbidden, not_ready and failing must each differ from default")


class Knowledge(Struct, frozen=True):
    question: str
    answer: str


class Audiences(Struct, frozen=True):
    default: Annotated[Uuid | None, Fixture("the owner's, private and small; every member is trained")] = None
    forbidden: Annotated[Uuid | None, Fixture("someone else's, private")] = None
    training: Annotated[Uuid | None, Fixture("the owner's; some members are still training", optional=True)] = None
    not_ready: Annotated[Uuid | None, Fixture("the owner's; no member can answer or is training", optional=True)] = None
    unpaid: Annotated[Uuid | None, Fixture("from the marketplace, not paid for", optional=True)] = None


class StudyResponse(Struct, frozen=True):
    study_id: Uuid
    message_id: str
    mind_id: Uuid
    question: Annotated[str, Fixture("a question that only that Study answers", '"<question>"')] = ""
    answer: Annotated[str, Fixture("a word of the answer to study_response.question", "<word>")] = ""
    file: Annotated[
        Knowledge | None, Fixture("a question that only a source file of that Study answers", f"{{{_QUESTION}}}")
    ] = None

    def __post_init__(self) -> None:
        if bool(self.question) != bool(self.answer):
            raise ValueError("give 'question' and 'answer' together")


class Chats(Struct, frozen=True):
    revoked: Annotated[
        str | None,
        Fixture("the owner's, with a Mind whose grant was withdrawn; it is never deleted", "<chat id>", optional=True),
    ] = None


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
    own: Annotated[
        ReadableUpload | None,
        Fixture("the owner's file; only it holds the answer to the question", f"{{path: <path>, {_QUESTION}}}"),
    ] = None
    shared: Annotated[
        ReadableUpload | None,
        Fixture("like uploads.own, but shared through its uploader's Study", f"{{path: <path>, {_QUESTION}}}"),
    ] = None
    signed: Annotated[
        ReadableUpload | None,
        Fixture("like uploads.own, but a validly signed chat-file URL", f'{{url: "<url>", {_QUESTION}}}'),
    ] = None
    foreign: Annotated[Upload | None, Fixture("a file that the owner has no right to", "{path: <path>}")] = None
    failing: Annotated[Upload | None, Fixture("the owner's file; processing it fails", "{path: <path>}")] = None
    slow: Annotated[
        Upload | None, Fixture("the owner's file; processing it times out", "{path: <path>}", optional=True)
    ] = None


class Override(Struct, frozen=True):
    model: str
    provider: str


class Models(Struct, frozen=True):
    retired: Annotated[str | None, Fixture("a retired id that the server forwards", "<model id>", optional=True)] = None
    without_tools: Annotated[
        Override | None,
        Fixture("a model that refuses a forced tool call", "{model: <model id>, provider: <provider>}", optional=True),
    ] = None


class Connection(Struct, frozen=True):
    id: Uuid
    revision: int


_CONNECTION = f"{{id: {_ID}, revision: <number>}}"


class Connections(Struct, frozen=True):
    full: Annotated[
        Connection | None, Fixture("of the owner's team; verified for structured output and tools too", _CONNECTION)
    ] = None
    text_only: Annotated[Connection | None, Fixture("verified for text and streaming only", _CONNECTION)] = None
    failing: Annotated[Connection | None, Fixture("verified, but its endpoint is down", _CONNECTION)] = None
    unverified: Annotated[
        Connection | None, Fixture("not verified for both text and streaming", _CONNECTION, optional=True)
    ] = None


class Target(Struct, frozen=True):
    base_url: str
    accounts: Accounts
    minds: Minds
    knowledge: Annotated[
        Knowledge | None,
        Fixture(
            "a question that only the knowledge of minds.default answers, and a word of the answer", f"{{{_QUESTION}}}"
        ),
    ] = None
    audiences: Audiences = Audiences()
    study_response: Annotated[
        StudyResponse | None,
        Fixture(
            "one Mind's answer in a Study of the owner's, with no thread on it yet",
            f"{{study_id: {_ID}, message_id: <message id>, mind_id: {_ID}}}",
        ),
    ] = None
    chats: Chats = Chats()
    uploads: Uploads = Uploads()
    models: Models = Models()
    model_connections: Connections = Connections()
    unsupported: list[str] = []  # capabilities, and keys of optional fixtures
    format: Literal[1] = 1

    def __getitem__(self, key: str) -> Any:
        """The fixture under a dotted key such as "minds.second", or whether it has a capability."""
        if key in CAPABILITIES:
            return key not in self.unsupported
        value: Any = self
        for step in key.split("."):
            value = value and getattr(value, step)
        return value

    def is_without(self, key: str) -> bool:
        """Whether the server rightly has no such thing. Minds without recall are a stand-in, so that one is a gap."""
        return key in self.unsupported and key != "recall"
