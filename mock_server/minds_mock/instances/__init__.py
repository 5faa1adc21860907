"""Turns a caller's JSON Schema into a value, for structured output and tool arguments.

`reader` turns a schema of any dialect into `nodes`. `search` merges them into `shapes`, asks `objects`,
`arrays`, `strings` and `numbers` for candidates, and keeps those that `validator` accepts. All of it is
paid for from a `budget` of steps.
"""

from .caller_schema import CallerSchema
from .compiler import compile_schemas
from .errors import SchemaRefused

__all__ = ["CallerSchema", "SchemaRefused", "compile_schemas"]
