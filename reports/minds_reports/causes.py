"""Grouping the rules that failed, or were blocked, in the same way."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from minds_reports.model import Exchange, Failure, Finding, Result, Run
from minds_reports.verdict import is_binding

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

# What differs between two sightings of one fault. Numbers of up to three digits stay: they may be statuses.
_INCIDENTAL = re.compile(
    r"""
      \d{4}-\d\d-\d\dT[\d:.]+           # a time
    | \b(?=[a-z_-]*\d)[\w-]{12,}        # an id
    | \d+\.\d+ | \d{4,}                 # a measurement
    | (?<=[\[/])\d+                     # an index
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ORIGIN = re.compile(r"^\w+://[^/]*")
_COMPARED_LENGTH = 400
_UNRECORDED = Failure(expected="", actual="no details were recorded")


@dataclass(frozen=True)
class Fault:
    """A failed rule or a fuzz finding."""

    item: Result | Finding
    failures: list[Failure]  # the one that it shares with its cause comes first
    binding: bool

    @property
    def lead(self) -> Failure:
        return self.failures[0]

    @property
    def unrelated(self) -> list[Failure]:
        """The failures that fixing its cause would leave."""
        return [each for each in self.failures[1:] if _symptom(each) != _symptom(self.lead)]


@dataclass(frozen=True)
class Cause:
    faults: list[Fault]  # binding ones first
    blocks: int  # how many blocked rules met the same error

    @property
    def lead(self) -> Failure:
        return self.faults[0].lead

    @property
    def binding(self) -> bool:
        return self.faults[0].binding

    @property
    def endpoints(self) -> list[str]:
        last = [fault.lead.exchanges[-1] for fault in self.faults if fault.lead.exchanges]
        return list(group_by(last, endpoint))


@dataclass(frozen=True)
class Blockage:
    reason: str
    results: list[Result]


def failures_of(item: Result | Finding) -> list[Failure]:
    return [item.failure] if isinstance(item, Finding) else item.failures or [_UNRECORDED]


def find_causes(run: Run, items: list[Result | Finding]) -> list[Cause]:
    """Each item under the most widespread of its symptoms; what is most worth fixing comes first."""
    spread = Counter(symptom for item in items for symptom in set(map(_symptom, failures_of(item))))
    faults = [
        Fault(item, sorted(failures_of(item), key=lambda each: -spread[_symptom(each)]), is_binding(run, item))
        for item in items
    ]
    faults.sort(key=lambda fault: not fault.binding)
    blocked = Counter(
        _answer(result.exchanges[-1]) for result in run.requirements if result.outcome == "blocked" and result.exchanges
    )
    groups = group_by(faults, lambda fault: _symptom(fault.lead))
    causes = [Cause(group, blocked[symptom]) for symptom, group in groups.items()]
    return sorted(causes, key=lambda cause: (not cause.binding, -len(cause.faults) - cause.blocks))


def find_blockages(run: Run) -> list[Blockage]:
    blocked = [result for result in run.requirements if result.outcome == "blocked"]
    groups = group_by(blocked, lambda result: _generalised(result.reason)).values()
    return [Blockage(group[0].reason, group) for group in sorted(groups, key=len, reverse=True)]


def endpoint(exchange: Exchange) -> str:
    path = _ORIGIN.sub("", exchange.url).partition("?")[0]
    return f"{exchange.method} {_generalised(path, '{id}')}"


def group_by(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def wrong_status(failure: Failure) -> Exchange | None:
    """The exchange at fault, if its status is what the failure complains of."""
    last = failure.exchanges[-1] if failure.exchanges else None
    return last if last and re.match(rf"(status )?{last.status}\b", failure.actual) else None


def _symptom(failure: Failure) -> Hashable:
    answer = wrong_status(failure)
    if answer and answer.status >= 400:
        # The same error from an endpoint is one fault, whatever each rule hoped for.
        return _answer(answer)
    # A wrong success is a fault of its endpoint; a wrong header or field is one fault wherever it shows.
    return endpoint(answer) if answer else "", _generalised(failure.expected), _generalised(failure.actual)


def _answer(exchange: Exchange) -> Hashable:
    return endpoint(exchange), exchange.status, _generalised(exchange.response_body)


def _generalised(text: str, placeholder: str = "#") -> str:
    return _INCIDENTAL.sub(placeholder, text[:_COMPARED_LENGTH])
