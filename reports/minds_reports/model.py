"""The results of one run, as stored in run.json. Every report is a function of `Run`.

Text in here is already free of secrets, but otherwise comes from the target and can hold anything.
"""

from typing import Literal

from msgspec import Struct

FORMAT = 1

Level = Literal["MUST", "SHOULD"]
Outcome = Literal["passed", "failed", "blocked", "untested"]
Verdict = Literal["conformant", "partial", "nonconformant", "inconclusive"]


class Exchange(Struct, kw_only=True):
    """One request and its response. Long bodies are cut; the sizes are those of the whole bodies."""

    method: str
    url: str
    request_headers: list[tuple[str, str]] = []
    request_body: str = ""
    request_size: int = 0
    status: int
    response_headers: list[tuple[str, str]] = []
    response_body: str = ""
    response_size: int = 0
    milliseconds: int = 0


class Failure(Struct, kw_only=True):
    expected: str
    actual: str
    case: str = ""  # which of a rule's cases, such as "multi-chunked"
    during: str = ""  # the rule whose test showed it, if another
    curl: str = ""  # one shell line, set-up requests included
    exchanges: list[Exchange] = []  # oldest first; the last one is at fault


class Rule(Struct, kw_only=True):
    id: str
    level: Level
    sentence: str
    basis: str  # guide, vendor, conflict or inferred
    section: str  # where in the guide
    area: str
    operations: list[str] = []


class Result(Rule, kw_only=True):
    outcome: Outcome
    reason: str = ""  # why it is blocked or untested
    needs: list[str] = []  # target file keys that would unlock it or, if it ran, more of its cases
    failures: list[Failure] = []
    exchanges: list[Exchange] = []  # a sample of what a passed or blocked rule saw
    known: str | None = None  # the baseline's reason, when it excuses this failure or blocked rule
    seconds: float = 0.0


class Unobservable(Rule, kw_only=True):
    reason: str


class Finding(Struct, kw_only=True):
    """A fault found by fuzzing. Its level counts towards the verdict like a rule's."""

    id: str  # stable between runs, such as "fuzz.createChat.server-error"
    level: Level
    sentence: str
    operation: str
    failure: Failure
    known: str | None = None


class Fuzzing(Struct, kw_only=True):
    cases: dict[str, int] = {}  # requests sent, by operation
    accepted: dict[str, int] = {}  # those answered with a 2xx
    findings: list[Finding] = []
    problem: str = ""  # why the fuzzing proves nothing


class Run(Struct, kw_only=True):
    format: int = FORMAT
    verdict: Verdict = "inconclusive"
    exit_code: int = 3
    target: str  # the base URL
    name: str = ""  # the implementation's label in a matrix
    command: str = ""  # repeats the run; append "--only ID" for one rule
    started_at: str  # RFC 3339
    seconds: float = 0.0
    versions: dict[str, str] = {}
    seed: int = 0
    strict: bool = False
    require_all: bool = False
    requests: int = 0
    generations: int = 0
    max_generations: int | None = None
    problem: str = ""  # why the run stopped short: a failed preflight, an interruption
    requirements: list[Result] = []
    unobservable: list[Unobservable] = []
    fixture_examples: dict[str, str] = {}  # for each key in `needs`, the YAML lines to add
    fuzzing: Fuzzing | None = None
    stale_baseline: list[str] = []  # a sentence for each baseline entry that no longer holds
    leftovers: list[str] = []  # ids of chats that could not be deleted

    @property
    def findings(self) -> list[Finding]:
        return self.fuzzing.findings if self.fuzzing else []
