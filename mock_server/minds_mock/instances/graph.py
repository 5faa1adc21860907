"""What takes the whole graph to tell: loops of references, and the size of each node's smallest value."""

from math import inf

from . import limits
from .budget import Budget
from .errors import SchemaRefused
from .nodes import IN_PLACE, UNEVALUATED, Node

CONTAINERS = frozenset({"object", "array"})


def measure_composition(nodes: list[Node], has_references: bool, budget: Budget) -> None:
    """Sets each node's reach. Refuses a loop that never descends into the value: it has no end."""
    limit = limits.COMPOSITION_DEPTH_WITH_REFERENCES if has_references else limits.COMPOSITION_DEPTH
    depths: dict[Node, int | None] = {}

    def depth_of(node: Node, above: int) -> int:
        if node not in depths and above <= limit:
            depths[node] = None
            parts = list(node.in_place())
            depths[node] = max([1 + depth_of(part, above + 1) for part in parts], default=0)
            node.reach += sum([part.reach for part in parts]) + len(node.keywords.get("properties", ())) // 8
        depth = depths.get(node, 0)
        if depth is None:
            raise SchemaRefused(node.path, "its references lead back to it without describing a value")
        if above + depth > limit:
            raise SchemaRefused(node.path, f"it is composed more than {limit} levels deep")
        return depth

    for node in nodes:
        if not IN_PLACE.isdisjoint(node.keywords):
            depth_of(node, 0)
            if not UNEVALUATED.isdisjoint(node.keywords):
                # For these keywords the validator compiles a copy of everything within reach.
                budget.path = node.path
                budget.spend(10 * node.reach)


def estimate_sizes(nodes: list[Node], has_references: bool, budget: Budget) -> None:
    """Sizes start endless and shrink until they settle, so recursion with no way out stays endless."""
    unsettled = [node for node in reversed(nodes) if node.size == 1]
    for node in unsettled:
        node.size = inf
    changed = True
    while changed:
        budget.spend(len(unsettled))
        changed = False
        for node in unsettled:
            size = _size(node)
            if size < node.size:
                node.size = size
                changed = has_references


def _size(node: Node) -> float:
    keywords = node.keywords
    size: float = 1
    if "type" not in keywords or keywords["type"] <= CONTAINERS:
        if properties := keywords.get("properties"):
            size += sum([properties[name].size for name in keywords.get("required", ()) if name in properties])
        if count := keywords.get("minItems"):
            prefix = keywords.get("prefixItems", ())[:count]
            size += sum(item.size for item in prefix)
            if count > len(prefix):
                size += float(count - len(prefix)) * (keywords["items"].size if "items" in keywords else 1)
    if not IN_PLACE.isdisjoint(keywords):
        for part in keywords.get("allOf", ()):
            size = max(size, part.size)
        for keyword in ("anyOf", "oneOf"):
            size = max(size, min((branch.size for branch in keywords.get(keyword, ())), default=1))
    return size
