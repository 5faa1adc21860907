"""Which rules and tests a run covers."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Literal

from msgspec import Struct

from minds_conformance.errors import UsageError
from minds_openapi.catalogue import catalogue, testable_rules
from minds_openapi.yaml_file import suggest

Profile = Literal["free", "quick", "full"]
PROFILES: tuple[Profile, ...] = ("free", "quick", "full")  # each includes the one before


class Scope(Struct, frozen=True):
    profile: Profile = "full"
    only: Sequence[str] = ()
    exclude: Sequence[str] = ()
    musts_only: bool = False

    def __post_init__(self) -> None:
        for option, patterns in (("--only", self.only), ("--exclude", self.exclude)):
            for pattern in patterns:
                if not any(_matches(rule, pattern) for rule in testable_rules()):
                    raise UsageError(
                        f"{option} '{pattern}' matches no testable rule; {suggest(pattern, testable_rules())}"
                    )

    @property
    def is_whole(self) -> bool:
        return self.profile == "full" and not (self.only or self.exclude or self.musts_only)

    def includes(self, profile: Profile) -> bool:
        """Whether the run covers what `profile` does."""
        return PROFILES.index(profile) <= PROFILES.index(self.profile)

    def option_that_leaves_out(self, rule: str) -> str | None:
        if self.only and not any(_matches(rule, pattern) for pattern in self.only):
            return "--only"
        if any(_matches(rule, pattern) for pattern in self.exclude):
            return "--exclude"
        if self.musts_only and catalogue()[rule].level != "MUST":
            return "--level must"
        return None

    def selects(self, rule: str) -> bool:
        return self.option_that_leaves_out(rule) is None


def _matches(rule: str, pattern: str) -> bool:
    """A pattern is an id, the start of one up to a dot, or a glob."""
    return fnmatchcase(rule, pattern) or fnmatchcase(rule, pattern.rstrip(".") + ".*")
