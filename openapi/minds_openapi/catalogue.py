"""requirements.yaml: every promise of the API, by id."""

from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from minds_openapi.yaml_file import read_yaml

CATALOGUE_PATH = Path(__file__).with_name("requirements.yaml")


class Requirement(Struct, frozen=True):
    id: str
    says: str
    level: Literal["MUST", "SHOULD"]
    basis: Literal["guide", "vendor", "conflict", "inferred"]
    area: str = ""
    section: str = ""
    operations: list[str] = []
    harm: Literal["access", "loss", "function", "validation", "detail"] = "function"  # what a breach does to users
    unobservable: str = ""  # why no test can see it from outside


class Area(Struct):
    area: str
    section: str
    operations: list[str]
    rules: list[Requirement]


@cache
def catalogue() -> dict[str, Requirement]:
    return {
        rule.id: replace(
            rule,
            area=area.area,
            section=rule.section or area.section,
            operations=rule.operations or area.operations,
        )
        for area in read_yaml(CATALOGUE_PATH, list[Area])
        for rule in area.rules
    }


def testable_rules() -> dict[str, Requirement]:
    return {rule.id: rule for rule in catalogue().values() if not rule.unobservable}
