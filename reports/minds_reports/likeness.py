"""Decides which breaches probably come from one bug.

It works in two passes. First, breaches belong together if the same thing is wrong, as when all miss one field.
Then groups are joined if they have a trait in common that is too rare for a coincidence. For example, few of a run's
tests send `role: system`, so two that send it and both fail are likely to have met the same bug.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import comb

from minds_reports.breaches import RuleFailure
from minds_reports.exchanges import endpoint_of
from minds_reports.grouping import group_linked
from minds_reports.model import Exchange, Result

# benchmarks/causes.py measures these. A higher limit joins unrelated bugs, and a lower one splits a single bug.
COINCIDENCE_LIMIT = 0.025
SYMPTOM_SHARE = 0.02  # of unrelated bugs that look alike; rules that pass cannot tell
_USUAL_STATUSES = (200, 400)  # they say nothing about a request
_BROAD_TRAITS = ("area", "endpoint", "symptom")
# No JSON parser, since a stored body may be cut, or broken on purpose.
_FIELD = re.compile(r'"(\w+)": ?("[a-z_]{1,20}"|true|false)?')

Trait = tuple[str, ...]  # its kind, and what has been seen
Group = list[RuleFailure]


def group_alike(breaches: list[RuleFailure], passed: list[Result]) -> list[Group]:
    """The rules that passed show how common each trait is."""
    crashes = {(breach.endpoint, breach.status) for breach in breaches if (breach.wrong_status or 0) >= 500}
    groups = group_linked(breaches, lambda breach: _links(breach, crashes))
    if len(groups) < 2:
        return groups
    traits = {breach: {*_symptom_traits(breach), *_request_traits(breach)} for breach in breaches}
    shares = _shares(traits, passed)
    while alike := _least_coincidental(groups, traits, shares):
        joined = [breach for group in alike for breach in group]
        groups = [group for group in groups if group not in alike]
        groups.append(joined)
    return groups


def diagnoses(breach: RuleFailure) -> Iterator[str]:
    """Sentences that say what is wrong, and that are the same for every rule that it breaks."""
    got, expected = breach.wrong_status, breach.expected_status
    if not got:
        if breach.field:
            yield f"The field `{breach.field}` is missing or wrong."
    elif got >= 400:
        if expected >= 400 and expected != got and got < 500:
            yield f"Requests are refused with {got} in place of {expected}."
        yield f"`{breach.endpoint}` answers {got} where it should not."
    elif expected not in (got, 400):  # each 400 is the work of a check of its own
        yield f"`{breach.endpoint}` answers {got} in place of {expected}."


def _links(breach: RuleFailure, crashes: set[tuple[str, int]]) -> Iterator[Trait]:
    """The traits that join two breaches in the first pass, however common they are."""
    if (breach.endpoint, breach.status) in crashes:
        # A crash's reply gets everything wrong. Any other link would tie unrelated bugs to it, and so to each other.
        yield "server error", str(breach.status)
        return
    if breach.rule.on_every_response:
        # Such a rule meets every bug that shows in a response, so its breaches are not all of one cause.
        yield "area", breach.rule.area, breach.endpoint, "error" if breach.status >= 400 else "success"
        if not breach.is_misfit:
            yield "expected of every response", breach.expectation
    else:
        yield "rule", breach.rule.id
    if breach.is_misfit:
        yield "misfit", breach.endpoint, str(breach.status)
    if breach.failure.actual.startswith("$."):  # a JSON path and its problem
        yield "got", breach.failure.actual
    if breach.wrong_status and breach.wrong_status < 300 and breach.expected_status == 400:
        yield "lets bad input in", breach.endpoint, breach.rule.area, str(breach.is_grave)
    for diagnosis in diagnoses(breach):
        yield "diagnosis", diagnosis


def _symptom_traits(breach: RuleFailure) -> Iterator[Trait]:
    """How a reply with the right status was wrong."""
    if breach.wrong_status:
        return
    if breach.is_misfit or breach.found_nothing:
        yield "symptom", "an incomplete body", breach.endpoint, str(breach.status)
    if breach.found_nothing:
        yield "symptom", "no value"
    if breach.field:
        yield "symptom", "the field", breach.field.rpartition(".")[2]
    if breach.status >= 400 and not breach.rule.on_every_response:
        yield "symptom", "an error with the right status and wrong details"
    if not breach.is_misfit:
        yield "symptom", breach.expectation.rpartition(" that ")[2]  # "X that fits the schema", whatever X is


def _request_traits(breach: RuleFailure) -> Iterator[Trait]:
    """What the test is about, and what it sent. Rules that passed have such traits too."""
    if not breach.exchange:
        return
    if isinstance(breach.rule, Result):
        yield from _rule_traits(breach.rule)
    yield "endpoint", breach.endpoint
    for status in (breach.expected_status, breach.status):
        if status not in _USUAL_STATUSES:
            yield "status", breach.endpoint, str(status)
    if breach.rule.on_every_response:
        return  # its example is just the first request that came
    yield from _fields_sent(breach.exchange)
    for earlier in breach.failure.exchanges[:-1]:
        if earlier.status != 201:  # nearly every test creates a chat, which the samples of passed rules do not show
            yield from _fields_sent(earlier)


def _rule_traits(rule: Result) -> Iterator[Trait]:
    yield "area", rule.area
    yield "family", rule.id.partition("-")[0]  # "chats.delete.foreign-survives" refines "chats.delete.foreign"


def _exchange_traits(exchange: Exchange) -> Iterator[Trait]:
    endpoint = endpoint_of(exchange)
    yield "endpoint", endpoint
    if exchange.status not in _USUAL_STATUSES:
        yield "status", endpoint, str(exchange.status)
    yield from _fields_sent(exchange)


def _fields_sent(exchange: Exchange) -> Iterator[Trait]:
    """The name of each field, also with its value if that is a keyword or a flag."""
    for name, value in _FIELD.findall(exchange.request_body):
        yield "sends", name
        if value:
            yield "sends", name, value


def _shares(traits: dict[RuleFailure, set[Trait]], passed: list[Result]) -> dict[Trait, float]:
    """For each trait of a breach, the share of the checked rules that have it."""
    by_rule: defaultdict[str, set[Trait]] = defaultdict(set)
    for breach, own in traits.items():
        by_rule[breach.rule.id].update(own)
    for result in passed:
        by_rule[result.id].update(_rule_traits(result))
        for exchange in result.exchanges:
            by_rule[result.id].update(_exchange_traits(exchange))
    sightings = Counter(trait for own in by_rule.values() for trait in own)
    shares = {}
    for trait, number in sightings.items():
        shares[trait] = SYMPTOM_SHARE if trait[0] == "symptom" else number / len(by_rule)
    return shares


def _least_coincidental(
    groups: list[Group], traits: dict[RuleFailure, set[Trait]], shares: dict[Trait, float]
) -> list[Group]:
    """The groups whose common trait is hardest to explain by chance. None, if chance explains every common trait."""
    groups_with: dict[tuple[Trait, bool], list[Group]] = {}
    for group in groups:
        is_grave = any(breach.is_grave for breach in group)
        for trait in _typical_traits(group, traits):
            # A broad trait is too little to join a grave bug with a slight one.
            side = is_grave and trait[0] in _BROAD_TRAITS
            groups_with.setdefault((trait, side), []).append(group)
    lowest, alike = COINCIDENCE_LIMIT, []
    for (trait, _), holders in sorted(groups_with.items(), key=lambda entry: entry[0]):
        # How often so many out of these groups would have the trait if they were unrelated.
        chance = comb(len(groups), len(holders)) * shares[trait] ** len(holders)
        if len(holders) > 1 and chance < lowest:
            lowest, alike = chance, holders
    return alike


def _typical_traits(group: Group, traits: dict[RuleFailure, set[Trait]]) -> list[Trait]:
    """Those of at least half of the group's rules."""
    rules_with: dict[Trait, set[str]] = {}
    for breach in group:
        for trait in traits[breach]:
            rules_with.setdefault(trait, set()).add(breach.rule.id)
    all_rules = {breach.rule.id for breach in group}
    return [trait for trait, rules in rules_with.items() if 2 * len(rules) >= len(all_rules)]
