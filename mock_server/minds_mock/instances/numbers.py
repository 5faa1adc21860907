"""Candidates for a number: the question's, then round ones near a plausible value.

Bounds are compared as the decimals that the caller wrote, never as binary floats.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, count, islice
from math import ceil, floor, gcd, inf, lcm
from typing import TYPE_CHECKING

from .enums import is_excluded
from .vocabulary import plausible_number

if TYPE_CHECKING:
    from .places import Place
    from .search import Search
    from .shapes import Shape

Exact = int | Fraction
MAX_AWKWARD = 200  # multiples in a row that a validator dividing floats would reject
FINER_GRIDS = 20


def exact(number: float) -> Exact:
    if isinstance(number, int):
        return number
    return int(number) if number.is_integer() and abs(number) < 2**53 else Fraction(repr(number))


class Interval:
    def __init__(self, search: Search, shape: Shape) -> None:
        def bounds(keyword: str, tag: int) -> list[tuple[Exact, int]]:
            return [(exact(bound), tag) for bound in shape.every(keyword)]

        search.budget.spend(4 + 4 * len(shape.parts))
        self.low = max(bounds("minimum", 0) + bounds("exclusiveMinimum", 1), default=None)
        self.high = min(bounds("maximum", 0) + bounds("exclusiveMaximum", -1), default=None)
        self.divisors: list[float] = list(shape.every("multipleOf"))
        self.step: Exact | None = None if "fraction" in shape.kinds else 1
        for divisor in map(exact, self.divisors):
            step = self.step or divisor
            multiple = lcm(step.numerator, divisor.numerator)
            search.budget.spend(4 + multiple.bit_length() // 8)
            denominator = gcd(step.denominator, divisor.denominator)
            self.step = multiple if denominator == 1 else Fraction(multiple, denominator)
        self.coarsest = self._multiples(self.step or 1)

    def holds(self, value: Exact) -> bool:
        return (
            (self.low is None or (value, 0) >= self.low)
            and (self.high is None or (value, 0) <= self.high)
            and (self.step is None or value % self.step == 0)
        )

    def points(self, near: float) -> Iterator[Exact]:
        """Values on ever finer grids, each grid outwards from the point closest to `near`."""
        yield from _outwards(self.step or 1, *self.coarsest, near)
        if self.step is None and self.low and self.high:
            width = self.high[0] - self.low[0]
            if width == 0 and self.holds(self.low[0]):
                yield self.low[0]
            elif width > 0:
                magnitude = len(str(width.denominator)) - len(str(width.numerator))
                middle = Fraction(self.low[0] + self.high[0], 2)
                for digits in range(max(1, magnitude - 1), max(1, magnitude) + FINER_GRIDS):
                    step = Fraction(1, 10**digits)
                    yield from _outwards(step, *self._multiples(step), middle)

    def _multiples(self, step: Exact) -> tuple[float, float]:
        """The least and the greatest factor whose product with `step` is inside."""
        first, last = -inf, inf
        if self.low:
            first = self.low[0] // step + 1 if self.low[1] else -(-self.low[0] // step)
        if self.high:
            last = -(-self.high[0] // step) - 1 if self.high[1] else self.high[0] // step
        return first, last


def _outwards(step: Exact, first: float, last: float, near: float | Fraction) -> Iterator[Exact]:
    if first > last:
        return
    start = int(min(max(ceil(near) if step == 1 else ceil(Fraction(near) / step), first), last))
    for factor in count(start):
        if factor > last:
            break
        yield factor * step
    for factor in count(start - 1, -1):
        if factor < first:
            break
        yield factor * step


def numbers(search: Search, shape: Shape, place: Place) -> Iterator[float]:
    interval = search.remember((shape, Interval), Interval, search, shape)
    for mention in search.question.mentions("number", place.name):
        number = float(mention) if "." in mention else int(mention)
        if interval.holds(exact(number)) and _divides_as_floats(number, interval.divisors):
            search.question.used.add(mention)
            yield number
    if not place.position:
        yield from (value for value in shape.suggestions() if type(value) in (int, float))

    near = plausible_number(place.name, search.seed) + place.position
    points = interval.points(floor(near))
    if interval.step is None:
        # A fraction exercises a client's parsing better than a whole number does.
        if interval.holds(exact(near + 0.5)):
            yield near + 0.5
        elif interval.coarsest[1] - 1 <= interval.coarsest[0] and interval.holds(Fraction(1, 2)):
            yield 0.5
    if "integer" not in shape.kinds and interval.step is None:
        points = chain((point + Fraction(1, 2) for point in islice(points, 4)), points)
        points = (point for point in points if interval.holds(point))

    awkward: list[float] = []
    found = False
    for point in points:
        search.budget.spend(2 if type(point) is int and abs(point) < 2**63 else 20)
        if point.denominator != 1 and abs(point) > 1e300:
            continue
        number = int(point) if point.denominator == 1 else float(point)
        if is_excluded(search, shape, number) or ("integer" not in shape.kinds and point.denominator == 1):
            continue
        if not _divides_as_floats(number, interval.divisors):
            awkward.append(number)
            if len(awkward) > MAX_AWKWARD:
                break
        elif all(point % exact(divisor) for divisor in shape.every("notMultipleOf")):
            found = True
            yield number
        elif (half := point + Fraction(1, 2)) < 2**52 and half > -(2**52) and interval.holds(half):
            yield float(half)
        elif interval.step and any(interval.step % exact(d) == 0 for d in shape.every("notMultipleOf")):
            break
    yield from awkward
    if not found:
        kind = "number" if "fraction" in shape.kinds else "integer"
        search.blame(
            shape, f"no {kind} lies within its bounds{' and fits multipleOf' * bool(interval.divisors)}"
        )


def _divides_as_floats(number: float, divisors: list[float]) -> bool:
    """Many validators divide floats, and so reject 19.99 as a multiple of 0.01."""
    try:
        return all(isinstance(divisor, int) or (number / divisor).is_integer() for divisor in divisors)
    except OverflowError:
        return True
