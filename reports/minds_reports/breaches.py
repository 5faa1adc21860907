"""A breach is one failure of one rule. This module reads from it what went wrong, and where."""

import re
from dataclasses import dataclass
from functools import cached_property

from minds_reports.exchanges import endpoint_of
from minds_reports.model import Exchange, Failure, Finding, Harm, Result
from minds_reports.text import brief

_UNRECORDED = Failure(expected="", actual="no details were recorded")
_STATUS = re.compile(r"status (\d{3})\b")
_EXPECTED_STATUS = re.compile(r"\b([1-5](?:\d\d|xx))\b")
_CIRCUMSTANCES = re.compile(r"( for |, in one of ).*", re.DOTALL)
_MISFIT = re.compile(r"(?P<path>\$[^\s:]*): (?:'(?P<missing>\w+)' is a required)?")
_EXPECTED_FIELD = re.compile(r"(?:no |text in )?([a-z][\w.]*)(?::| that | with | only |$)")
_INDEX = re.compile(r"\[\d*\]|\.\d+\b")
_NO_VALUE = re.compile(r'(nothing|""|no JSON there)(,|$)')


@dataclass(frozen=True, eq=False)
class RuleFailure:
    rule: Result | Finding
    failure: Failure

    @property
    def is_known(self) -> bool:
        """Whether the baseline excuses it. Format 1 says so only of a whole rule."""
        return self.failure.known or self.rule.known is not None

    @property
    def exchange(self) -> Exchange | None:
        """The exchange at fault."""
        return self.failure.exchanges[-1] if self.failure.exchanges else None

    @cached_property
    def endpoint(self) -> str:
        return endpoint_of(self.exchange) if self.exchange else ""

    @property
    def status(self) -> int:
        return self.exchange.status if self.exchange else 0

    @cached_property
    def wrong_status(self) -> int | None:
        """The status that came, if that is what the failure complains of."""
        found = _STATUS.match(self.failure.actual)
        if found and _EXPECTED_STATUS.search(self.failure.expected):
            return int(found[1])
        return None

    @cached_property
    def expected_status(self) -> int:
        """The status that the rule asks for. "4xx" counts as 400, and "2xx" as 200."""
        found = _EXPECTED_STATUS.search(self.expectation)
        if self.wrong_status and found:
            return int(found[1].replace("x", "0"))
        return self.status

    @cached_property
    def expectation(self) -> str:
        """What was expected, without planted words or a description of the request."""
        symptom = self.failure.symptom
        return _CIRCUMSTANCES.sub("", symptom.expected if symptom else self.failure.expected)

    @property
    def is_misfit(self) -> bool:
        """Whether a body does not fit its schema in the spec."""
        return "the spec's" in self.failure.expected

    @property
    def found_nothing(self) -> bool:
        """Whether a value that the test looked for was absent or empty."""
        return _NO_VALUE.match(self.failure.actual) is not None

    @cached_property
    def field(self) -> str:
        """The field of the response that is missing or wrong, such as "data.minds.name", if the failure names one."""
        misfit = _MISFIT.match(self.failure.actual)
        if misfit and self.is_misfit:
            path = f"{misfit['path']}.{misfit['missing'] or ''}"
            return _INDEX.sub("", path).strip("$.")
        named = _EXPECTED_FIELD.match(self.expectation)
        return _INDEX.sub("", named[1]) if named else ""

    @property
    def harm(self) -> Harm:
        """The rule's harm, unless the failure shows that less was done."""
        if (self.is_misfit or self.found_nothing) and self.rule.harm == "access":
            return "function"  # a body that lacks something gives nothing away
        if not self.wrong_status or self.wrong_status < 400:
            return self.rule.harm
        if self.expected_status < 400:
            is_gone = self.wrong_status == 404  # what should have survived may not have
            return self.rule.harm if is_gone else "function"
        if self.wrong_status < 500:
            return "detail"  # the request was rightly refused, with another status
        return self.rule.harm

    @property
    def is_grave(self) -> bool:
        return self.harm in ("access", "loss")

    @property
    def place(self) -> str:
        """Where it showed, such as "POST /api/v1/chats, case study"."""
        parts = [self.endpoint or self.rule.id]
        if self.failure.case:
            parts.append(f"case {self.failure.case}")
        return ", ".join(parts)

    def contrast(self, limit: int = 200) -> str:
        """One printable line, with each side cut to the limit."""
        return f"expected {brief(self.failure.expected, limit)}; got {brief(self.failure.actual, limit)}"


def breaches_of(rule: Result | Finding) -> list[RuleFailure]:
    if rule.outcome != "failed":
        return []
    return [RuleFailure(rule, failure) for failure in rule.failures or [_UNRECORDED]]
