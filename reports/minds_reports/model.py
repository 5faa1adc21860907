"""The results of one run, as stored in run.json. Every report is a function of `Run`.

Text in here is already free of secrets, but otherwise comes from the target and can hold anything.
"""

from datetime import UTC, datetime
from typing import ClassVar, Literal

from msgspec import Struct

FORMAT = 2  # a run of format 1 has a subset of its fields and values

Level = Literal["MUST", "SHOULD"]
Outcome = Literal["passed", "failed", "blocked", "untested", "inapplicable"]
Verdict = Literal["conformant", "partial", "nonconformant", "inconclusive", "no-findings"]
# What a breach does to a server's users, the worst first: someone gets what is not theirs; data or money is lost; a
# valid request fails or gets a wrong answer; bad input is let in; a header, a status or a field is off.
Harm = Literal["access", "loss", "function", "validation", "detail"]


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


class Symptom(Struct, frozen=True, kw_only=True):
    """What stays the same of a breach from run to run: no ids, counts, or words of a model or of an error."""

    operation: str
    status: int
    expected: str
    got: str


class Failure(Struct, kw_only=True):
    expected: str
    actual: str
    case: str = ""  # which of a rule's cases, such as "multi-chunked"
    during: str = ""  # the rule whose test showed it, if another
    curl: str = ""  # one shell line, set-up requests included
    exchanges: list[Exchange] = []  # oldest first; the last one is at fault
    symptom: Symptom | None = None  # None in format 1
    known: bool = False  # the baseline excuses this one


class Rule(Struct, kw_only=True):
    id: str
    level: Level
    sentence: str
    basis: str  # guide, vendor, conflict or inferred
    section: str  # where in the guide
    area: str
    operations: list[str] = []
    harm: Harm = "function"
    on_every_response: bool = False  # it is checked during all tests, and not only during its own


class Result(Rule, kw_only=True):
    outcome: Outcome
    reason: str = ""  # why it is blocked, untested or inapplicable; if it failed, why another of its tests was blocked
    left_out: bool = False  # untested because of the run's options or profile
    set_up_failed: bool = False  # blocked by a fault of the target's that another rule is about
    needs: list[str] = []  # target file keys that would unlock it or, if it ran, more of its cases
    cases_not_run: list[str] = []  # for want of a fixture, or because of the profile
    failures: list[Failure] = []
    exchanges: list[Exchange] = []  # a sample of what a passed or blocked rule saw
    known: str | None = None  # the baseline's reason, when it excuses all its failures, or that it is blocked
    seconds: float = 0.0

    @property
    def is_partly_blocked(self) -> bool:
        """Whether it failed, and more of it went unchecked. A baseline may excuse the one, but not the other."""
        return self.outcome == "failed" and bool(self.reason)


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

    # Reports show a finding as they show a rule that failed.
    area: ClassVar[str] = "Fuzzing"
    harm: ClassVar[Harm] = "function"
    outcome: ClassVar[Outcome] = "failed"
    on_every_response: ClassVar[bool] = False

    @property
    def failures(self) -> list[Failure]:
        return [self.failure]


class Fuzzing(Struct, kw_only=True):
    cases: dict[str, int] = {}  # requests sent, by operation
    accepted: dict[str, int] = {}  # those answered with a 2xx
    findings: list[Finding] = []
    problem: str = ""  # why the fuzzing proves nothing


class Field(Struct):
    types: list[str] = []  # JSON types, sorted
    count: int = 0  # how often it was seen

    def add(self, other: "Field") -> None:
        self.types = sorted({*self.types, *other.types})
        self.count += other.count


class Shape(Struct, kw_only=True):
    """What the replies of one kind looked like."""

    replies: int = 0
    by_chance: bool = False  # a model or luck decides what they hold
    fields: dict[str, Field] = {}  # by path, such as "$.data.minds[].id"
    headers: dict[str, int] = {}  # how often each name was seen

    def add(self, other: "Shape") -> None:
        self.replies += other.replies
        self.by_chance |= other.by_chance
        for path, field in other.fields.items():
            self.fields.setdefault(path, Field()).add(field)
        for name, count in other.headers.items():
            self.headers[name] = self.headers.get(name, 0) + count


class Run(Struct, kw_only=True):
    format: int = FORMAT
    verdict: Verdict = "inconclusive"
    exit_code: int = 3
    target: str  # the base URL
    name: str = ""  # the implementation's label in a matrix
    command: str = ""  # repeats the run into a folder of its own; append "--only ID" for one rule
    fuzz_command: str = ""  # repeats the fuzzing alone, likewise
    variables: dict[str, str] = {}  # what to export for the commands and curl lines, each with what it holds
    target_file: str = ""  # its path; empty if the run had none
    init_command: str = ""  # for a run without a target file: writes target.yaml
    init_run_command: str = ""  # and then runs with that file
    started_at: str  # RFC 3339
    seconds: float = 0.0
    versions: dict[str, str] = {}
    seed: int = 0
    profile: str = "full"
    unsupported: list[str] = []  # as the target file declares
    strict: bool = False
    require_all: bool = False
    requests: int = 0
    generations: int = 0
    max_generations: int | None = None
    network_errors: int = 0  # requests that were lost, or that a gateway answered
    repeated_tests: int = 0  # tests that started over after a network error or a transient 5xx
    problem: str = ""  # why the run stopped short: a failed preflight, an interruption
    crashes: list[str] = []  # bugs in the gate itself, each with its file and line
    requirements: list[Result] = []
    unobservable: list[Unobservable] = []
    fixture_examples: dict[str, str] = {}  # for each key in `needs`, the line to append to the target file
    fuzzing: Fuzzing | None = None
    stale_baseline: list[str] = []  # a sentence for each baseline entry that no longer holds
    leftovers: list[str] = []  # chats that could not be deleted: ids, or a sentence where those are unknown
    shapes: dict[str, Shape] = {}  # by kind of reply, such as "sendMessage 200 (Study)"

    @property
    def findings(self) -> list[Finding]:
        return self.fuzzing.findings if self.fuzzing else []

    @property
    def rules_and_findings(self) -> list[Result | Finding]:
        return [*self.requirements, *self.findings]

    @property
    def start(self) -> datetime | None:
        """`started_at` in UTC, if it is a time."""
        try:
            start = datetime.fromisoformat(self.started_at)
            return start.astimezone(UTC) if start.tzinfo else start.replace(tzinfo=UTC)
        except (ValueError, OverflowError):
            return None
