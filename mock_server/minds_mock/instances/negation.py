"""The ways in which a value can break a schema, each as a schema to satisfy."""

from collections.abc import Iterator
from typing import Any

from .nodes import ALL_KINDS, ANYTHING, KINDS_OF_TYPE, NOTHING, Node

OPPOSITE_BOUNDS = {
    "minimum": "exclusiveMaximum",
    "maximum": "exclusiveMinimum",
    "exclusiveMinimum": "maximum",
    "exclusiveMaximum": "minimum",
}
COUNTED_TYPES = {"Length": "string", "Items": "array", "Properties": "object"}


def negated(node: Node) -> Node:
    return Node({"not": node}, node.path)


def without_property(name: str, path: str) -> Node:
    return Node({"properties": {name: NOTHING}}, path)


def breaches(node: Node) -> list[Node]:
    return [
        Node(keywords, node.path)
        for keyword, held in node.keywords.items()
        for keywords in _breaches_of(keyword, held, node.keywords)
    ]


def _breaches_of(keyword: str, held: Any, siblings: dict[str, Any]) -> Iterator[dict[str, Any]]:
    match keyword:
        case "type":
            yield {"type": ALL_KINDS - held}
        case "enum":
            yield {"notEnum": held}
        case "not":
            yield {"allOf": [held]}
        case "allOf":
            yield from ({"not": part} for part in held)
        case "anyOf" | "oneOf":
            yield {"allOf": [negated(branch) for branch in held]}
            if keyword == "oneOf":
                yield from ({"allOf": held[index : index + 2]} for index in range(len(held) - 1))
        case "then" | "else" if "if" in siblings:
            yield {"allOf": [siblings["if"] if keyword == "then" else negated(siblings["if"])], "not": held}
        case "pattern":
            yield _a("string", notPattern=held)
        case "format":
            yield _a("string")
        case "multipleOf":
            yield _a("number", notMultipleOf=held)
        case _ if keyword in OPPOSITE_BOUNDS:
            yield _a("number", **{OPPOSITE_BOUNDS[keyword]: held})
        case _ if keyword[3:] in COUNTED_TYPES:
            opposite, count = ("max", held - 1) if keyword.startswith("min") else ("min", held + 1)
            if count >= 0:
                yield _a(COUNTED_TYPES[keyword[3:]], **{opposite + keyword[3:]: count})
        case _:
            yield from _container_breaches(keyword, held, siblings)


def _container_breaches(keyword: str, held: Any, siblings: dict[str, Any]) -> Iterator[dict[str, Any]]:
    match keyword:
        case "required":
            yield from (_a("object", properties={name: NOTHING}) for name in held)
        case "properties":
            yield from (_a("object", required=[name], properties={name: negated(held[name])}) for name in held)
        case "dependentSchemas":
            yield from (_a("object", required=[name], allOf=[negated(held[name])]) for name in held)
        case "additionalProperties" | "unevaluatedProperties":
            yield _a("object", required=["extra"], properties={"extra": negated(held)})
        case "patternProperties":
            for pattern, member in held.items():
                names = Node({"pattern": pattern})
                yield _a("object", minProperties=1, propertyNames=names, additionalProperties=negated(member))
        case "propertyNames":
            yield _a("object", minProperties=1, propertyNames=negated(held))
        case "prefixItems":
            for index, item in enumerate(held[:16]):
                yield _a("array", minItems=index + 1, prefixItems=[*[ANYTHING] * index, negated(item)])
        case "items" | "unevaluatedItems":
            skipped = len(siblings.get("prefixItems", ()))
            yield _a("array", minItems=skipped + 1, prefixItems=[*[ANYTHING] * skipped, negated(held)])
        case "contains":
            yield _a("array", items=negated(held))
        case "maxContains" if "contains" in siblings:
            yield _a("array", contains=siblings["contains"], minContains=held + 1)
        case "uniqueItems" if held:
            yield _a("array", minItems=2, repeatedItems=True)


def _a(type_name: str, **keywords: Any) -> dict[str, Any]:
    return {"type": KINDS_OF_TYPE[type_name], **keywords}
