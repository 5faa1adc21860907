"""Realistic bugs, put around or into the mock. Each names the rule that must catch it."""

from mutants import chats, completions, messages, protocol, tools  # noqa: F401 - importing them registers them
from mutants.slips import MUTANTS

__all__ = ["MUTANTS"]
