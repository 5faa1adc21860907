"""Makes values that fit a JSON Schema. It knows nothing of Minds.

`reader` turns a schema of any draft into `nodes`. `builder` merges the nodes that apply to one value into `shapes`,
asks the caller's `preferences` for a value, falls back on candidates of its own, and keeps the first that the
`validator` accepts. One `budget` of steps bounds all of this.
"""

from .errors import SchemaRefused
from .preferences import Field, Preferences
from .schema import Schema, compile_schemas

__all__ = ["Field", "Preferences", "Schema", "SchemaRefused", "compile_schemas"]
