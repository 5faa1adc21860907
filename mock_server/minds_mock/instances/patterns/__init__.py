"""Regular expressions: `parser` reads them, `portable` rewrites them for the validator, `writer` fits text."""

from .engine import ENGINE_OPTIONS
from .pattern import Pattern
from .writer import matching_strings

__all__ = ["ENGINE_OPTIONS", "Pattern", "matching_strings"]
