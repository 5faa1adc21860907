"""The keywords that leave something open, each as a list of options of which one must hold."""

from .budget import Budget
from .negation import breaches, negated, without_property
from .nodes import ANYTHING, Node

CHOICE_KEYWORDS = frozenset({"anyOf", "oneOf", "not", "if", "dependentSchemas"})
MAX_RIVALS = 24

Choice = list[Node]


def choices_of(node: Node, budget: Budget) -> list[Choice]:
    keywords = node.keywords
    found: list[Choice] = []
    if "anyOf" in keywords:
        found.append(keywords["anyOf"])
    if "oneOf" in keywords:
        found.append(_exactly_one(keywords["oneOf"], budget))
    if "not" in keywords:
        found.append(breaches(keywords["not"]))
    if "if" in keywords:
        condition = keywords["if"]
        met = _both(condition, keywords.get("then", ANYTHING))
        found.append([met, _both(negated(condition), keywords.get("else", ANYTHING))])
    for name, needs in keywords.get("dependentSchemas", {}).items():
        found.append([_both(Node({"required": [name]}), needs), without_property(name, needs.path)])
    budget.spend(sum(2 + 2 * len(choice) for choice in found))
    return found


def _exactly_one(branches: list[Node], budget: Budget) -> Choice:
    """Most branches exclude each other anyway, so breaking the others on purpose is the last resort."""
    rivals = {branch: negated(branch) for branch in branches[:MAX_RIVALS]}
    budget.spend(len(branches) * len(rivals) // 8)
    exclusive = []
    for branch in branches:
        option = Node({"allOf": [branch, *(rivals[other] for other in rivals if other is not branch)]})
        option.size = branch.size + 10_000
        exclusive.append(option)
    return branches + exclusive


def _both(first: Node, second: Node) -> Node:
    node = Node({"allOf": [first, second]}, second.path)
    node.size = max(first.size, second.size)
    return node
