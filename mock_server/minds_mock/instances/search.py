"""The search for a value: pick among a schema's options, build candidates, and keep the valid ones."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, TypeVar

from . import limits
from .arrays import arrays
from .budget import Budget
from .enums import listed_values, mention_rank
from .errors import SchemaRefused
from .members import rules_out_objects
from .nodes import NOTHING, Node, Nodes
from .numbers import numbers
from .objects import objects
from .places import Place
from .question import Question
from .shapes import Shape
from .strings import strings
from .validator import Validator

T = TypeVar("T")

MAX_REJECTIONS = 24  # in a row, before a type is given up
MAX_REPEATS = 3  # of one shape inside itself
GENEROUS_PARTS = 200  # after this many, only what is required is built
NULL_ONLY = frozenset({"null"})


def _booleans(search: "Search", shape: Shape, place: Place) -> Iterable[bool]:
    first = (shape.hints.get("default") is not False) == (place.position % 2 == 0)
    return first, not first


BUILDERS: dict[str, Callable[["Search", Shape, Place], Iterable[Any]]] = {
    "object": objects,
    "array": arrays,
    "string": strings,
    "number": numbers,
    "boolean": _booleans,
    "null": lambda search, shape, place: (None,),
}


class Search:
    def __init__(
        self, validator: Validator, budget: Budget, question: Question, seed: int, known: dict[Hashable, Any]
    ) -> None:
        self.validator = validator
        self.budget = budget
        self.question = question
        self.seed = seed
        # `known` is only read, so that the cost of a search never depends on the searches before it.
        self.known = known
        self.learned: dict[Hashable, Any] = {}
        self.parts_built = 0
        self.obstacle: SchemaRefused | None = None

    def remember(self, key: Hashable, compute: Callable[..., T], *arguments: Any) -> T:
        """Works out, once, something that depends on the schema alone."""
        memory = self.known if key in self.known else self.learned
        if key not in memory:
            memory[key] = compute(*arguments)
        found: T = memory[key]
        return found

    def shape(self, nodes: Nodes) -> Shape:
        return self.known.get(nodes) or self.remember(nodes, Shape, nodes, self.budget)

    def blame(self, shape: Shape, reason: str) -> None:
        self.obstacle = SchemaRefused(shape.path, reason)

    def accepts(self, nodes: Nodes, value: Any) -> bool:
        """Of the nodes that the search made up, only plain negations are judged."""
        for node in nodes:
            judge, verdict = (node, True) if node.key else (node.keywords.get("not", node), False)
            if node is NOTHING or (judge.key and self.validator.accepts(judge, value, self.budget) != verdict):
                return False
        return True

    def values(self, nodes: Nodes, place: Place) -> Iterator[Any]:
        """Values that satisfy all the nodes, best first. If there is none, `obstacle` says why."""
        merged = self.shape(nodes)
        earlier = self.obstacle
        self.parts_built += 1
        if self.parts_built > GENEROUS_PARTS:
            place.room = 0
        for shape in self._settled(merged, place) if merged.choices else (merged,):
            self.budget.path = shape.path
            for build in (listed_values,) if "enum" in shape.keywords else self._builders(shape, place):
                rejections = 0
                for value in build(self, shape, place):
                    self.budget.spend(5)
                    if self.accepts(nodes, value):
                        self.obstacle, rejections = earlier, 0
                        yield value
                    elif (rejections := rejections + 1) > MAX_REJECTIONS and build is not listed_values:
                        break
        if self.obstacle is earlier:
            self.blame(merged, "no value was found that satisfies all of its keywords")

    def _builders(self, shape: Shape, place: Place) -> list[Callable[..., Iterable[Any]]]:
        types = shape.types
        if "object" in types or "array" in types:
            self.budget.spend(8 + len(place.trail) // 4)
            if place.room and shape.path in [outer.path for outer in place.trail]:
                place.room = 0
            if place.trail.count(shape) >= MAX_REPEATS:
                self.blame(shape, "it must contain itself, so no value of it ever ends")
                types = [name for name in types if name not in ("object", "array")]
            elif len(place.trail) >= limits.VALUE_DEPTH:
                self.blame(shape, f"its values are nested more than {limits.VALUE_DEPTH} levels deep")
                types = [name for name in types if name not in ("object", "array")]
            elif not place.room and place.trail and types[1:] == ["null"]:
                types = types[::-1]
        return [BUILDERS[name] for name in types]

    def _settled(self, shape: Shape, place: Place) -> Iterator[Shape]:
        """The shapes that result from making every choice, depth first."""
        if shape in place.trail:
            place.room = 0
        stack = [(shape, self._options(shape, place))]
        while stack:
            base, options = stack[-1]
            option = next(options, None)
            if option is None:
                stack.pop()
            elif narrowed := self.remember((base, option), self._narrow, base, option):
                if narrowed.choices:
                    stack.append((narrowed, self._options(narrowed, place)))
                else:
                    yield narrowed

    def _narrow(self, base: Shape, option: Node) -> Shape | None:
        shape = Shape((option,), self.budget, base)
        if not shape.kinds or (shape.choices and shape.types == ["object"] and rules_out_objects(self, shape)):
            return None
        return shape

    def _options(self, shape: Shape, place: Place) -> Iterator[Node]:
        """Options that fit the room come first; of those, what the question mentions, and null last."""
        options = shape.choices[0]
        self.budget.spend(1 + 2 * len(options))

        def rank(option: Node) -> tuple[float, bool, int]:
            target = option.target()
            is_null = target.keywords.get("type") == NULL_ONLY
            return max(option.size, place.room), is_null, mention_rank(self, target)

        return iter(sorted(options, key=rank))
