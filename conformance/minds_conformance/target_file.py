"""Reads and writes target files."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_type_hints

import msgspec

from minds_conformance.errors import UsageError
from minds_conformance.target import CAPABILITIES, Fixture, Target
from minds_openapi.yaml_file import read_yaml, suggest

REQUIRED_KEYS = ("accounts.owner", "minds.default")
# In angle brackets, or as the reports of version 0.1 wrote them.
_PLACEHOLDER = re.compile(r"<[^<>]*>|00000000-0000-4000-8000-000000000000|(https://)?\.\.\.\??")
_HEADER = """\
# Only the first three entries are needed. Each of the others unlocks more rules: prepare what its comment
# describes, remove the leading "# " and replace the <placeholders>.
"""


def read_target(path: Path) -> Target:
    target = read_yaml(path, Target)
    for key, value in _leaves(msgspec.to_builtins(target)):
        if isinstance(value, str) and _PLACEHOLDER.fullmatch(value):
            raise UsageError(f"{path}: {key}: is still a placeholder; put in the real value, or remove the entry")
    for entry in target.unsupported:
        if entry not in declarable():
            problem = f"cannot be declared unsupported; {suggest(entry, declarable())}"
            shown = entry if entry in fixtures() else "an entry"  # a key may have been pasted in the wrong place
            raise UsageError(f"{path}: unsupported: {shown} {problem}")
        if entry in fixtures() and target[entry]:
            raise UsageError(f"{path}: {entry} is both given and listed as unsupported; remove one of the two")
    return target


@cache
def fixtures() -> dict[str, Fixture]:
    """Every fixture by its dotted key, in the order of the file."""
    return dict(_fixtures_in(Target))


def declarable() -> list[str]:
    """What `unsupported` may list."""
    return [*CAPABILITIES, *(key for key, fixture in fixtures().items() if fixture.optional)]


def example_line(key: str, value: str | None = None) -> str:
    """The line that adds a fixture. With its dotted key, it can be pasted at the end of any target file."""
    fixture = fixtures()[key]
    return f"{key}: {value or fixture.example}  # {fixture.must_be}"


def render_target(base_url: str, found: Mapping[str, str]) -> str:
    """A target file with the YAML values in `found`, and every other key as a comment."""
    lines = [_HEADER, f"base_url: {json.dumps(base_url)}"]
    for key in REQUIRED_KEYS:
        lines.append(example_line(key, found.get(key)))
    section = ""
    for key in fixtures():
        if key in REQUIRED_KEYS:
            continue
        if section != key.partition(".")[0]:
            section = key.partition(".")[0]
            lines.append("")
        lines.append(example_line(key, found[key]) if key in found else f"# {example_line(key)}")
    lines += ["", "# What the server does not have. It may list:", *(f"#   {entry}" for entry in declarable())]
    return "\n".join([*lines, "unsupported: []", ""])


def _fixtures_in(record: type[msgspec.Struct], prefix: str = "") -> Iterator[tuple[str, Fixture]]:
    for name, hint in get_type_hints(record, include_extras=True).items():
        parts = list(_parts_of(hint))
        for part in parts:
            if isinstance(part, Fixture):
                yield prefix + name, part
        for part in parts:
            if isinstance(part, type) and issubclass(part, msgspec.Struct):
                yield from _fixtures_in(part, f"{prefix}{name}.")


def _parts_of(hint: Any) -> Iterator[Any]:
    """A type hint, and all the types and annotations inside it."""
    yield hint
    for inner in get_args(hint):
        yield from _parts_of(inner)


def _leaves(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in section.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
