"""Properties that hold for schemas nobody wrote."""

import contextlib

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from minds_mock.sampler import SchemaRefused

quick = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
names = st.sampled_from("abcd")
scalars = (
    st.none()
    | st.booleans()
    | st.integers(-20, 20)
    | st.integers(-80, 80).map(lambda n: n / 4)
    | st.text("abA1-", max_size=6)
)
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3), max_leaves=6
)
TYPE_NAMES = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


def true_statements(draw, value, exotic):
    """Keywords that hold for the value."""
    slack = draw(st.integers(0, 2))
    match value:
        case bool() | None:
            return [{"enum": [value, "other"]}]
        case int() | float():
            return [{"minimum": value - slack}, {"exclusiveMaximum": value + 0.25}, {"multipleOf": abs(value) or 3}]
        case str():
            shape = "".join(r"\d" if char.isdigit() else r"\D" for char in value)
            return [
                {"minLength": len(value)},
                {"maxLength": len(value) + slack},
                {"pattern": f"^{shape}"},
                {"pattern": f"{value[-1:]}$"},
            ]
        case list():
            items = [draw(schemas_for(item, exotic)) for item in value]
            found = [{"minItems": len(value)}, {"maxItems": len(value) + slack}]
            if items:
                found += [{"prefixItems": items}, {"items": {"anyOf": items}}]
            if items and exotic:
                found.append({"contains": items[-1]})
            return found
    members = {name: draw(schemas_for(member, exotic)) for name, member in value.items()}
    return [
        {"required": list(value)},
        {"minProperties": len(value)},
        {"properties": members, "additionalProperties": False},
        {"allOf": [{"properties": members}], "unevaluatedProperties": False},
        {"patternProperties": {f"^{name}": schema for name, schema in members.items()}},
        {"dependentRequired": {name: list(value) for name in value}},
    ]


@st.composite
def schemas_for(draw, value, exotic):
    """A schema that the value satisfies."""
    statements = draw(st.lists(st.sampled_from(true_statements(draw, value, exotic)), min_size=1, max_size=4))
    schema = {"type": TYPE_NAMES[type(value)], "allOf": statements}
    if not exotic:
        return draw(st.sampled_from([schema, {"anyOf": [False, schema]}]))
    rival = {"type": "array" if isinstance(value, str) else "string"}
    return draw(
        st.sampled_from(
            [
                schema,
                {"anyOf": [False, schema]},
                {"oneOf": [rival, schema], "not": rival},
                {"if": rival, "then": False, "else": schema},
                {"not": {"not": schema}},
            ]
        )
    )


KEYWORDS = """type enum const required properties patternProperties additionalProperties propertyNames items
    prefixItems additionalItems contains allOf anyOf oneOf not if then dependencies dependentRequired $ref $id $defs
    pattern format minimum exclusiveMinimum multipleOf minLength minItems uniqueItems minProperties nullable default
    examples unevaluatedProperties contentSchema""".split()  # noqa: SIM905
leaves = scalars | st.sampled_from([*TYPE_NAMES.values(), "#", "#/items", "#/allOf/0", "(", "date", 1e308, 10**30, {}])
keywords = st.sampled_from(KEYWORDS)
junk = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keywords, inner, max_size=3), max_leaves=8
)


@quick
@given(schema=values.flatmap(lambda value: schemas_for(value, exotic=False)), smallest=st.booleans())
def test_a_schema_with_a_witness_gets_a_valid_value(schema, smallest, sample, second_opinion):
    second_opinion(schema, sample(schema, smallest))


@quick
@given(schema=values.flatmap(lambda value: schemas_for(value, exotic=True)))
def test_an_exotic_schema_never_gets_an_invalid_value(schema, sample, second_opinion):
    with contextlib.suppress(SchemaRefused):
        second_opinion(schema, sample(schema))


@quick
@given(schema=st.dictionaries(keywords, junk, max_size=3))
def test_nonsense_is_answered_or_refused(schema, sample):
    with contextlib.suppress(SchemaRefused):
        sample(schema)
