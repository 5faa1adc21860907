"""The order of cases. It depends on the seed and the target file, never on the clock or on a reply."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from hypothesis.strategies import SearchStrategy

from minds_conformance.checks.bodies import HELLO, NOTE, Json, ask
from minds_conformance.checks.chats import selection
from minds_conformance.client.api import Api
from minds_conformance.fuzz.case import COMPLETE, CREATE, DELETE, LIST, SEND, Case, Step, case_for
from minds_conformance.fuzz.cases import damage, histories, journeys, odd_strings, schemas, selections, specimens
from minds_conformance.fuzz.cases.drawing import endless
from minds_conformance.fuzz.cases.from_spec import from_spec


def openers(owner: Api) -> dict[str, Case]:
    """The plainest case for each operation. Only the last one generates."""
    steps = [
        Step(LIST),
        Step(CREATE, selection(owner), valid=True),
        Step(DELETE, valid=True),
        Step(SEND, NOTE, valid=True),
        Step(COMPLETE, ask(), valid=True),
    ]
    return {step.operation: case_for(step, selection(owner)) for step in steps}


def schedule(owner: Api) -> Iterator[Case]:
    """Takes turns among the sources. The finite sweeps get long turns, so that they end early with any seed."""
    seed, single = owner.session.settings.seed, selection(owner)
    chance, kinds = Random(seed), selections.chat_kinds(owner)
    samples = specimens.specimens(owner)

    def swept(steps: list[Step], chats: list[Json] | None = None) -> Iterator[Case]:
        chance.shuffle(steps)
        return iter([case_for(step, chance.choice(chats or [single])) for step in steps])

    def drawn(name: str, strategy: SearchStrategy[Step]) -> Iterator[Case]:
        chats = Random(f"{seed} {name}")
        return (case_for(step, chats.choice([single, *kinds])) for step in endless(strategy, f"{seed} {name}"))

    refusable, unsettled = damage.damaged(samples)
    odd = chain(
        swept([*odd_strings.in_each_field(samples, odd_strings.ALL_AT_ONCE), *odd_strings.in_all_prose(samples)]),
        swept(odd_strings.in_each_field(samples, odd_strings.LONG)),
    )
    turns: list[tuple[Iterator[Case], int]] = [
        (swept([*refusable, *histories.each_corruption()]), 40),
        (chain(journeys.after_delete(kinds), endless(journeys.journeys(kinds), f"{seed} journeys")), 1),
        (drawn("selections", selections.selections(owner)), 3),
        (swept([*samples, *specimens.each_listed_value(owner)]), 8),
        (odd, 32),
        (drawn("histories", histories.histories()), 2),
        (drawn("schemas", schemas.requests_with_schemas()), 1),
        *((drawn(name, strategy), 1) for name, strategy in from_spec(owner).items()),
        (swept([*unsettled, *odd_strings.in_each_field(samples, *odd_strings.ODD.values())], [single, *kinds]), 1),
        (drawn("odd", odd_strings.mixtures(samples)), 1),
    ]
    yield case_for(Step(SEND, {"content": HELLO}, valid=True), single)
    while True:
        for source, length in turns:
            yield from islice(source, length)
