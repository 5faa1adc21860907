"""requirements.yaml: every promise of the API, by id."""

from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from minds_openapi.yaml_file import read_yaml

CATALOGUE_PATH = Path(__file__).with_name("requirements.yaml")

Harm = Literal["access", "loss", "function", "validation", "detail"]


class _Entry(Struct, frozen=True):
    """A rule as the file has it. What it leaves out comes from its area."""

    id: str
    says: str
    level: Literal["MUST", "SHOULD"]
    basis: Literal["guide", "vendor", "conflict", "inferred"]
    operations: list[str] = []
    harm: Harm | None = None
    unobservable: str = ""  # why no test can see it from outside


class _Area(Struct):
    area: str
    section: str  # where in the guide
    operations: list[str]
    rules: list[_Entry]
    harm: Harm = "function"


class Requirement(_Entry, frozen=True, kw_only=True):
    area: str
    section: str
    harm: Harm


@cache
def catalogue() -> dict[str, Requirement]:
    """Returns every rule by its id, in the order of the file."""
    rules = {}
    for area in read_yaml(CATALOGUE_PATH, list[_Area]):
        for entry in area.rules:
            fields = asdict(entry)
            fields["operations"] = entry.operations or area.operations
            fields["harm"] = entry.harm or area.harm
            rules[entry.id] = Requirement(**fields, area=area.area, section=area.section)
    return rules


def testable_rules() -> dict[str, Requirement]:
    return {rule.id: rule for rule in catalogue().values() if not rule.unobservable}
