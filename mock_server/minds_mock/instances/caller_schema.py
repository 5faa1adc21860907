"""A schema that is known to have a value."""

import asyncio
from collections.abc import Hashable
from typing import Any

import msgspec

from . import limits
from .budget import Budget, NeedsThread, OutOfSteps
from .combinations import MISSING
from .errors import SchemaRefused
from .footprint import footprint
from .nodes import AN_OBJECT, Nodes
from .places import GENEROUS_ROOM, Place
from .question import Question
from .reader import Reader
from .search import Search
from .validator import Validator


class CallerSchema:
    """Made by `compile_schemas`. It never changes, so requests and threads can share it."""

    def __init__(self, encoded: bytes, budget: Budget) -> None:
        reader = Reader(encoded, budget)
        self._root = reader.read()
        self._validator = Validator(reader.nodes)
        self._known: dict[Hashable, Any] = {}
        self._goal: Nodes = (self._root,)
        self._room = GENEROUS_ROOM
        value = self._prove(budget)
        self._fallback = msgspec.json.encode(value)
        if len(self._fallback) > limits.VALUE_BYTES:
            raise SchemaRefused("", f"its smallest value is larger than {limits.VALUE_BYTES:,} bytes")

        self.yields_object = isinstance(value, dict)
        self.steps = budget.spent
        self.memory = footprint(reader, self._fallback, len(self._known), self.steps)

    async def instance(self, text: str, seed: int) -> Any:
        """A valid value that uses the words of the question `text` where they fit."""
        try:
            return self._answer(text, seed, Budget(limits.INSTANCE_STEPS, limits.INLINE_STEPS))
        except NeedsThread:
            return await asyncio.to_thread(self._answer, text, seed, Budget(limits.INSTANCE_STEPS))

    def fits(self, value: Any) -> bool:
        """False, too, for a value that is not JSON or that takes too many steps to check."""
        try:
            return self._validator.accepts(self._root, value, Budget(limits.CALL_STEPS))
        except (OutOfSteps, ValueError):
            return False

    def _answer(self, text: str, seed: int, budget: Budget) -> Any:
        search = Search(self._validator, budget, Question(text), seed, self._known)
        try:
            value = next(search.values(self._goal, Place(self._room)), MISSING)
        except (OutOfSteps, RecursionError, ValueError):
            value = MISSING
        return msgspec.json.decode(self._fallback) if value is MISSING else value

    def _prove(self, budget: Budget) -> Any:
        """Finds a first value, with optional parts if that is affordable."""
        limit = budget.limit
        budget.limit = min(limit, budget.spent + limits.GENEROUS_STEPS)
        try:
            return self._first_value(budget)
        except OutOfSteps:
            budget.limit = limit
            self._room = 0
            return self._first_value(budget)

    def _first_value(self, budget: Budget) -> Any:
        search = Search(self._validator, budget, Question(""), 0, {})
        types = search.shape((self._root,)).types
        goals: list[Nodes] = [(self._root,)]
        if "object" in types and len(types) > 1:
            goals.insert(0, (self._root, AN_OBJECT))
            # Tools take objects. Offering a string for a broken object schema would hide what is wrong.
            if types[0] == "object" and "type" not in self._root.target().keywords:
                goals.pop()
        for goal in goals:
            for value in search.values(goal, Place(self._room)):
                self._goal, self._known = goal, search.learned
                return value
        assert search.obstacle is not None
        raise search.obstacle
