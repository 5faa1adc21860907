"""A compiled schema, and the compiling of a request's schemas."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from threading import Lock
from typing import Any

import msgspec
from msgspec import UNSET

from .budget import MAX_STEPS, Budget, run_within
from .builder import Builder
from .errors import OutOfSteps, SchemaRefused
from .nodes import AN_OBJECT, Node, contradiction
from .places import Place
from .preferences import Preferences
from .reader import Reader
from .shapes import Shapes
from .validator import ValueValidator

MAX_WORDED = 100
OWN_LIMIT = "If it has a valid value, this is the mock's limit and not the API's: script the reply"
# ValueError and RecursionError are how msgspec and jsonschema-rs turn down data past their own limits.
TOO_HARD = (OutOfSteps, ValueError, RecursionError)


class Schema:
    """A well-formed schema. It never changes, so requests and threads can share it."""

    def __init__(self, encoded: bytes, budget: Budget) -> None:
        nodes = Reader(encoded, budget).read()
        self._root = nodes[0]
        if self._root.size == inf:
            raise contradiction(self._root)
        self._validator = ValueValidator(nodes)
        self._shapes = Shapes()
        self.yields_object = self._shapes.allows_object((self._root,), budget)
        self.wording = _wording(nodes)
        self.steps = budget.spent

    async def sample(self, make_preferences: Callable[[], Preferences] = Preferences) -> Any:
        """Returns a value that fits, or raises `SchemaRefused`. Each attempt gets new preferences."""
        try:
            return await run_within(MAX_STEPS, partial(self._build, make_preferences))
        except (SchemaRefused, *TOO_HARD):
            pass  # the smallest value may still be within reach
        try:
            return await run_within(MAX_STEPS, partial(self._build, Preferences))
        except TOO_HARD:
            raise SchemaRefused("", f"its values are too large or too hard to find. {OWN_LIMIT}") from None

    def fits(self, value: Any) -> bool:
        """Whether the value is valid. False, too, if it is not JSON or takes too many steps to check."""
        try:
            return self._validator.accepts(self._root, value, Budget())
        except TOO_HARD:
            return False

    def _build(self, make_preferences: Callable[[], Preferences], budget: Budget) -> Any:
        builder = Builder(self._validator, self._shapes, make_preferences(), budget)
        value = UNSET
        if self.yields_object:  # tools take objects, and most other callers expect one
            value = builder.build((self._root, AN_OBJECT), Place())
        # A string in place of an object that cannot be made would hide what is wrong.
        if value is UNSET and self._shapes.of((self._root,), budget).types[:1] != ["object"]:
            value = builder.build((self._root,), Place())
        if value is UNSET:
            raise SchemaRefused(builder.failed_at, f"no value was found that fits it. {OWN_LIMIT}")
        return msgspec.json.decode(msgspec.json.encode(value))  # a copy, as parts of it belong to the schema


def _wording(nodes: list[Node]) -> str:
    """Returns the words of a schema that are meant for a reader: its property names, descriptions and enums."""
    words: list[Any] = []
    for node in nodes[:MAX_WORDED]:
        words += node.keywords.get("properties", ())
        words += node.keywords.get("enum", ())[:MAX_WORDED]
        words.append(node.annotations.get("description"))
    return " ".join(word for word in words if isinstance(word, str))


class SchemaCache:
    """The schemas compiled most recently. Their steps stand in for their size."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._schemas: OrderedDict[bytes, Schema] = OrderedDict()
        self._lock = Lock()  # one process can run several servers, each on a thread of its own

    def get(self, encoded: bytes) -> Schema | None:
        return self._schemas.get(encoded)

    def put(self, encoded: bytes, schema: Schema) -> None:
        with self._lock:
            if encoded in self._schemas:
                return
            self._schemas[encoded] = schema
            self._room -= schema.steps
            while self._room < 0:
                _, oldest = self._schemas.popitem(last=False)
                self._room += oldest.steps


_cache = SchemaCache(MAX_STEPS // 4)


async def compile_schemas(schemas: Sequence[dict[str, Any]]) -> list[Schema]:
    """Compiles the schemas of one request, or raises `SchemaRefused` for the first bad one."""
    compiled = []
    steps_left = MAX_STEPS
    for index, raw in enumerate(schemas):
        try:
            encoded = msgspec.json.encode(raw)
            schema = _cache.get(encoded)
            # A cached schema is charged like a new one, so that no verdict depends on what is cached.
            if schema is None or schema.steps > steps_left:
                schema = await run_within(steps_left, partial(Schema, encoded))
                _cache.put(encoded, schema)
        except SchemaRefused as refusal:
            raise SchemaRefused(refusal.path, refusal.reason, index) from None
        except TOO_HARD:
            reason = "it is too large or too deeply nested. This is a limit of the mock, not of the API"
            raise SchemaRefused("", reason, index) from None
        steps_left -= schema.steps
        compiled.append(schema)
    return compiled
