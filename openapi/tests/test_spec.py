import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from minds_mock.control.spec import control_spec
from minds_openapi.catalogue import catalogue
from minds_openapi.spec import RESOURCES_PATH, Spec, api_spec, full_spec, parse_document, without_bases

each_spec = pytest.mark.parametrize("spec", [full_spec(), control_spec()], ids=["api", "control"])


def examples_in(node):
    """Each example, with the schema that it illustrates."""
    if isinstance(node, dict):
        yield from ((node, example) for example in node.get("examples", []))
        if "example" in node:
            yield node["schema"], node["example"]
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from examples_in(child)


@each_spec
def test_it_is_valid_openapi(spec):
    assert list(OpenAPIV31SpecValidator(spec.document).iter_errors()) == []


@each_spec
def test_its_examples_fit_their_schemas(spec):
    schemas = [spec.schema(name) for name in spec.document["components"]["schemas"]]
    examples = list(examples_in([schemas, [[each.parameters, each.body] for each in spec.operations.values()]]))
    assert examples
    for schema, example in examples:
        Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(example)


@each_spec
def test_no_description_was_cut_at_a_comma(spec):
    """In a YAML flow mapping, the rest of the sentence would become a key without a value."""

    def stray_keys(node):
        if isinstance(node, dict):
            yield from (key for key, value in node.items() if value is None and " " in key)
        if isinstance(node, dict | list):
            for child in node.values() if isinstance(node, dict) else node:
                yield from stray_keys(child)

    assert list(stray_keys(spec.document)) == []


def test_the_gate_s_spec_has_the_chat_api_alone():
    assert {tag for operation in api_spec().operations.values() for tag in operation.tags} == {"chats", "completions"}


def test_the_two_files_define_no_name_twice():
    resources = parse_document(RESOURCES_PATH.read_bytes())
    assert not resources["components"]["schemas"].keys() & api_spec().document["components"]["schemas"].keys()
    assert not resources["paths"].keys() & api_spec().document["paths"].keys()


def test_ordinary_openapi_is_read():
    node = {"$ref": "#/components/schemas/Node"}
    content = {"application/json": {"schema": node}, "multipart/form-data": {"schema": {"type": "object"}}}
    shared = [{"name": "id", "in": "path", "schema": {}}, {"name": "dry", "in": "query", "schema": {}}]
    own = [{"name": "dry", "in": "query", "schema": {"type": "boolean"}}]
    post = {"operationId": "plant", "parameters": own, "requestBody": {"content": content}, "responses": {201: {}}}
    schemas = {"Node": {"type": "object", "properties": {"children": {"items": node}}}}
    document = {
        "paths": {"/{id}": {"summary": "A", "parameters": shared, "post": post}},
        "components": {"schemas": schemas},
    }

    (plant,) = Spec(document).operations.values()
    assert (plant.parameters, plant.form["type"], list(plant.responses)) == ([shared[0], *own], "object", ["201"])
    assert Draft202012Validator(plant.body).is_valid({"children": [{"children": [{}]}]})
    assert not Draft202012Validator(plant.body).is_valid({"children": [{"children": [1]}]})


def test_a_new_chat_links_to_sending_and_deleting():
    operations = api_spec().operations
    links = operations["createChat"].responses["201"]["links"].values()
    assert {link["operationId"] for link in links} == {"sendMessage", "deleteChat"}
    for link in links:
        assert list(link["parameters"]) == [each["name"] for each in operations[link["operationId"]].parameters]


def test_every_rule_names_operations_of_the_spec():
    assert {operation for rule in catalogue().values() for operation in rule.operations} <= set(api_spec().operations)


def test_what_only_the_vendor_states_can_be_left_out():
    error = api_spec().schema("Error")
    as_in_the_guide = {"statusCode": 404, "statusMessage": "Gone"}
    assert not Draft202012Validator(error).is_valid(as_in_the_guide)
    assert Draft202012Validator(without_bases(error, ["vendor"])).is_valid(as_in_the_guide)


@pytest.mark.parametrize(
    ("name", "lacking", "wrong"),
    [
        ("Citation", {"id": "1", "displaySource": "Notes"}, {"similarity": 2}),
        ("ChatMind", {"id": "1", "name": "Ada"}, {"discipline": 2}),
        ("Chat", {"id": "1", "name": "A", "createdAt": "", "type": "study", "audiences": []}, {"description": 2}),
    ],
)
def test_a_field_that_the_sources_disagree_on_may_be_absent_but_not_wrong(name, lacking, wrong):
    schema = api_spec().schema(name)
    lenient = Draft202012Validator(without_bases(schema, ["conflict"]))
    assert not Draft202012Validator(schema).is_valid(lacking)
    assert lenient.is_valid(lacking)
    assert not lenient.is_valid(lacking | wrong)
