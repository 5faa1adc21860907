"""Candidates for a number: the question's, then round ones near a plausible value.

Bounds are compared as the decimals that the caller wrote, never as binary floats.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice
from math import gcd, inf, lcm
from typing import TYPE_CHECKING

from .enums import is_excluded
from .vocabulary import plausible_number

if TYPE_CHECKING:
    from .places import Place
    from .search import Search
    from .shapes import Shape

Exact = int | Fraction
MAX_MISSES = 200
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

    def points(self, near: int) -> Iterator[Exact]:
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


def _outwards(step: Exact, first: float, last: float, near: Exact) -> Iterator[Exact]:
    if first > last:
        return
    start = int(min(max(-(-near // step), first), last))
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
            yield number
    if not place.position:
        yield from (value for value in shape.suggestions() if type(value) in (int, float))

    awkward: list[float] = []  # right as decimals, wrong as floats: the last resort
    found, misses = False, 0
    for point in _points(interval, shape, plausible_number(place.name, search.seed) + place.position):
        search.budget.spend(2 if type(point) is int and abs(point) < 2**63 else 20)
        is_whole = point.denominator == 1
        number = int(point) if is_whole or abs(int(point)) > 2**53 else float(point)
        is_wanted = (
            ("integer" in shape.kinds or not is_whole)
            and not is_excluded(search, shape, number)
            and all(point % exact(divisor) for divisor in shape.every("notMultipleOf"))
        )
        if is_wanted and _divides_as_floats(number, interval.divisors):
            found, misses = True, 0
            yield number
        else:
            awkward += [number] * is_wanted
            misses += 1
            if misses > MAX_MISSES + sum(map(len, shape.every("notEnum"))):
                break
    yield from awkward
    if not found:
        kind = "number" if "fraction" in shape.kinds else "integer"
        search.blame(shape, f"no {kind} lies within its bounds{' and fits multipleOf' * bool(interval.divisors)}")


def _points(interval: Interval, shape: Shape, near: int) -> Iterator[Exact]:
    if interval.step is None:
        # A fraction exercises a client's parsing better than a whole number does.
        halves = (Fraction(2 * near + 1, 2), Fraction(1, 2))
        yield from islice(filter(interval.holds, halves), 1)
        if "integer" not in shape.kinds or "notMultipleOf" in shape.keywords:
            tenths = (point + Fraction(n, 10) for point in islice(interval.points(near), 20) for n in (1, -1))
            yield from filter(interval.holds, tenths)
    yield from interval.points(near)


def _divides_as_floats(number: float, divisors: list[float]) -> bool:
    """Many validators divide floats, and so reject 19.99 as a multiple of 0.01."""
    try:
        return all(isinstance(divisor, int) or (number / divisor).is_integer() for divisor in divisors)
    except OverflowError:
        return True
