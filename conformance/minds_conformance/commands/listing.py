"""`list`: the rules, and the fixtures that unlock them."""

import json
from argparse import Namespace
from typing import Any

from msgspec.structs import asdict

from minds_conformance.runner.marks import Marks
from minds_conformance.runner.suite_run import marks_by_rule
from minds_conformance.scope import PROFILES
from minds_conformance.target_file import REQUIRED_KEYS, fixtures
from minds_openapi.catalogue import Requirement, catalogue

Json = dict[str, Any]


def main(arguments: Namespace) -> int:
    marks = marks_by_rule()
    rules = [_describe_rule(rule, marks.get(rule.id, [])) for rule in catalogue().values()]
    if arguments.json:
        described = [_describe_fixture(key, rules) for key in fixtures()]
        print(json.dumps({"rules": rules, "fixtures": described}, indent=2))
    else:
        _print_rules(rules)
    return 0


def _describe_rule(rule: Requirement, tests: list[Marks]) -> Json:
    least: list[str] = min((test.needs for test in tests), key=len, default=[])
    every_need = {key for test in tests for key in test.needs}
    return {
        **asdict(rule),
        "profile": min((test.profile for test in tests), key=PROFILES.index, default=None),
        "needs": least,
        "more_cases_with": sorted(every_need - set(least)),
    }


def _describe_fixture(key: str, rules: list[Json]) -> Json:
    fixture = fixtures()[key]
    unlocked = [rule for rule in rules if key in rule["needs"]]
    return {
        "key": key,
        "must_be": fixture.must_be,
        "example": fixture.example,
        "required": key in REQUIRED_KEYS,
        "may_be_unsupported": fixture.optional,
        "unlocks_musts": [rule["id"] for rule in unlocked if rule["level"] == "MUST"],
        "unlocks_shoulds": [rule["id"] for rule in unlocked if rule["level"] == "SHOULD"],
    }


def _print_rules(rules: list[Json]) -> None:
    area = None
    for rule in rules:
        if rule["area"] != area:
            print(f"\n{rule['area']}" if area else rule["area"])
            area = rule["area"]
        columns = f"{rule['id']:<34}{rule['level']:<8}{rule['basis']:<10}{rule['profile'] or '-':<7}"
        print(f"  {columns}{rule['says']}{_note(rule)}")


def _note(rule: Json) -> str:
    notes = []
    if rule["unobservable"]:
        notes.append(f"cannot be seen from outside: {rule['unobservable']}")
    if rule["needs"]:
        notes.append(f"needs {', '.join(rule['needs'])}")
    if rule["more_cases_with"]:
        notes.append(f"more cases with {', '.join(rule['more_cases_with'])}")
    return f" [{'; '.join(notes)}]" if notes else ""
