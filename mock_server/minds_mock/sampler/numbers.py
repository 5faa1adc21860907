"""Candidates for a number. Bounds are compared as the decimals that the caller wrote, never as binary floats."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice
from math import ceil, floor, gcd, inf, lcm

from .shapes import Shape

FINER_STEPS = 20
MAX_DIVISORS = 8
SEARCHED_FOR_CLEAN_QUOTIENT = 100


def numbers(shape: Shape, position: int, whole: bool) -> Iterator[float]:
    """Numbers within the bounds, starting near 1 + position, and the roundest first."""
    divisors = shape.every("multipleOf")[:MAX_DIVISORS]
    points = map(_as_number, _points(shape, divisors, whole, near=1 + position))
    if any(isinstance(divisor, float) for divisor in divisors):
        # Many validators divide floats, and so reject 19.99 as a multiple of 0.01.
        first = list(islice(points, SEARCHED_FOR_CLEAN_QUOTIENT))
        yield from sorted(first, key=lambda number: any(number / divisor % 1 for divisor in divisors))
    yield from points


def _points(shape: Shape, divisors: list[float], whole: bool, near: int) -> Iterator[Fraction]:
    steps = [_exact(divisor) for divisor in divisors]
    if whole:
        steps.append(Fraction(1))
    if steps:
        numerator = lcm(*(step.numerator for step in steps))
        denominator = gcd(*(step.denominator for step in steps))
        yield from _multiples(shape, Fraction(numerator, denominator), near)
        return
    # A fraction exercises a client's parsing better than a whole number does.
    step = Fraction(1, 2)
    for _ in range(FINER_STEPS):
        yield from _multiples(shape, step, near + step)
        step /= 5 if step == Fraction(1, 2) else 10
    for bound in ("minimum", "maximum"):
        if bound in shape.keywords:
            yield _exact(shape.keywords[bound])


def _multiples(shape: Shape, step: Fraction, near: Fraction | int) -> Iterator[Fraction]:
    """The multiples of `step` within the bounds: from `near` upwards, and then the ones below it."""
    bounds = shape.keywords
    first, last = -inf, inf
    if "minimum" in bounds:
        first = ceil(_exact(bounds["minimum"]) / step)
    if "exclusiveMinimum" in bounds:
        first = max(first, floor(_exact(bounds["exclusiveMinimum"]) / step) + 1)
    if "maximum" in bounds:
        last = floor(_exact(bounds["maximum"]) / step)
    if "exclusiveMaximum" in bounds:
        last = min(last, ceil(_exact(bounds["exclusiveMaximum"]) / step) - 1)
    if first > last:
        return
    start = ceil(near / step)
    if first != -inf and last != inf and not first <= start <= last:
        start = int(first + (start - 1) % (last - first + 1))  # so that positions differ within a narrow range
    start = int(min(max(start, first), last))
    for factor in count(start):
        if factor > last:
            break
        yield factor * step
    for factor in count(start - 1, -1):
        if factor < first:
            break
        yield factor * step


def _exact(number: float) -> Fraction:
    return Fraction(repr(number))


def _as_number(point: Fraction) -> float:
    if point.denominator == 1 or abs(point) > 2**53:
        return int(point)
    return float(point)
