"""Checks the keywords that hold plain data, and gives each one canonical form."""

from collections.abc import Callable
from typing import Any

from . import limits
from .nodes import KINDS_OF_TYPE

LARGEST_NUMBER = 10**limits.NUMBER_DIGITS
LARGEST_COUNT = 2**31


def _kinds(value: Any) -> frozenset[str]:
    try:
        if isinstance(value, list) and value:
            return frozenset[str]().union(*(KINDS_OF_TYPE[name] for name in value))
        return KINDS_OF_TYPE[value]
    except (KeyError, TypeError):
        raise ValueError(f"must be one of {', '.join(KINDS_OF_TYPE)}, or a list of them") from None


def _number(value: Any) -> Any:
    if type(value) not in (int, float):
        raise ValueError("must be a number")
    if abs(value) >= LARGEST_NUMBER:
        raise ValueError(f"has more than {limits.NUMBER_DIGITS} digits")
    return value


def _positive(value: Any) -> Any:
    if _number(value) <= 0:
        raise ValueError("must be greater than 0")
    return value


def _count(value: Any) -> int:
    if _number(value) < 0 or value % 1:
        raise ValueError("must be a whole number, 0 or more")
    return min(int(value), LARGEST_COUNT)


def _names(value: Any) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise ValueError("must be a list of property names")
    return list(dict.fromkeys(value))


def _of_type(expected: type, description: str) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if not isinstance(value, expected):
            raise ValueError(f"must be {description}")
        return value

    return check


BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
COUNTS = [end + measure for end in ("min", "max") for measure in ("Length", "Items", "Properties", "Contains")]

PLAIN_KEYWORDS: dict[str, Callable[[Any], Any]] = {
    "type": _kinds,
    "enum": _of_type(list, "a list"),
    "format": _of_type(str, "a string"),
    "uniqueItems": _of_type(bool, "true or false"),
    "required": _names,
    "multipleOf": _positive,
    **dict.fromkeys(BOUNDS, _number),
    **dict.fromkeys(COUNTS, _count),
}
