"""Realistic bugs, put around or into the mock. Each names the rule that must catch it."""

# Importing a module registers its mutants.
from mutants import chats, completions, messages, prompts, protocol, tools  # noqa: F401
from mutants.slips import MUTANTS

__all__ = ["MUTANTS"]
