"""`list`: the rules, and the fixtures that each needs."""

from argparse import Namespace

from minds_conformance.harness.runner import needs_by_rule
from minds_openapi.catalogue import catalogue


def main(arguments: Namespace) -> int:
    needs = needs_by_rule()
    area = None
    for rule in catalogue().values():
        if rule.area != area:
            print(f"\n{rule.area}" if area else rule.area)
            area = rule.area
        note = f"cannot be seen from outside: {rule.unobservable}" if rule.unobservable else _needs(needs[rule.id])
        print(f"  {rule.id:<34}{rule.level:<8}{rule.basis:<10}{rule.says}" + (f" [{note}]" if note else ""))
    return 0


def _needs(by_test: list[list[str]]) -> str:
    least = min(by_test, key=len)
    more = sorted({key for keys in by_test for key in keys} - set(least))
    parts = {"needs": least, "more cases with": more}
    return "; ".join(f"{label} {', '.join(keys)}" for label, keys in parts.items() if keys)
