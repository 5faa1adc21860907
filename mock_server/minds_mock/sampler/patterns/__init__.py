"""Patterns: `parser` reads them, `portable` respells them for the validator, `writer` makes matches."""

from .engine import ENGINE_OPTIONS
from .matches import matching_strings
from .pattern import Pattern

__all__ = ["ENGINE_OPTIONS", "Pattern", "matching_strings"]
