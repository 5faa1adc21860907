"""The validator's regex engine, which unlike Python's stops backtracking and knows Unicode properties."""

from collections.abc import Callable
from functools import lru_cache

import jsonschema_rs

ENGINE_OPTIONS = jsonschema_rs.FancyRegexOptions(backtrack_limit=10_000, dfa_size_limit=64 * 1024)


def matcher(portable: str) -> Callable[[str], bool]:
    schema = {"pattern": portable}
    return jsonschema_rs.Draft202012Validator(schema, offline=True, pattern_options=ENGINE_OPTIONS).is_valid


@lru_cache(maxsize=16)
def property_test(name: str) -> Callable[[str], bool]:
    try:
        return matcher(rf"\p{{{name}}}")
    except ValueError:
        raise ValueError(f"names the unknown Unicode property {name!r}") from None
