"""Puts the generators' scenarios in order. The order follows from the seed and the target file alone."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random

from minds_conformance.checks.histories import BROKEN_HISTORIES
from minds_conformance.client.api import Api
from minds_conformance.fuzz.generators import chats, histories, mutations, odd_strings, options, schemas
from minds_conformance.fuzz.generators.examples import example_steps
from minds_conformance.fuzz.generators.from_spec import spec_steps
from minds_conformance.fuzz.oracle.invalid import may_generate, reasons_to_refuse
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, SEND, FuzzStep, Scenario, scenario_for


def sweep_scenarios(owner: Api) -> list[Scenario]:
    """Returns what every conclusive run sends. It is kept small, as a target may allow 30 completions a minute."""
    random = Random(f"sweeps {owner.session.settings.seed}")
    examples = example_steps(owner)
    # Each of these tries many fields at once, so they come first for the sake of a run that is cut short.
    broad: list[FuzzStep] = []
    for odd in (*odd_strings.ODD.values(), odd_strings.LONG):
        broad += odd_strings.in_all_prose(examples, odd)
    swept_examples = [step for step in examples if _is_swept(step)]
    narrow = [*examples, *_valid_sweep(random), *_invalid_sweep(random, swept_examples)]
    single_mind = chats.chat_selections(owner)[0]
    first = [scenario_for(step, single_mind) for step in broad]
    rest = [scenario_for(step, single_mind) for step in narrow]
    rest += chats.chat_sweep(owner)
    random.shuffle(rest)
    return first + rest


def _is_swept(example: FuzzStep) -> bool:
    """Whether the sweeps change it. Tools and formats are swept on completions only, to save generations."""
    return example.operation != SEND or not example.body.keys() & {"tools", "response_format"}


def _valid_sweep(random: Random) -> Iterator[FuzzStep]:
    yield from options.greetings()
    # Enough for every model and language to come up on completions.
    yield from islice(options.option_combinations(random, COMPLETE, beyond_the_guide=False), 16)
    yield from islice(options.option_combinations(random, COMPLETE, beyond_the_guide=True), 4)
    yield from islice(options.option_combinations(random, SEND, beyond_the_guide=False), 9)
    for _ in range(3):
        yield histories.valid_history(random)
        yield schemas.random_schema_request(random)


def _invalid_sweep(random: Random, examples: list[FuzzStep]) -> Iterator[FuzzStep]:
    yield from mutations.single_mutations(examples).telling
    yield from mutations.past_the_limits()
    yield from mutations.broken_bodies()
    for rule in BROKEN_HISTORIES:
        yield histories.broken_history(random, rule)
    yield from odd_strings.in_each_string(examples, odd_strings.ALL_AT_ONCE)
    yield from odd_strings.in_each_url(odd_strings.ALL_AT_ONCE)
    yield from odd_strings.in_each_url(odd_strings.LONG)
    free_examples = [step for step in examples if step.operation == CREATE or step.is_note]
    yield from odd_strings.in_each_string(free_examples, odd_strings.VERY_LONG)


def random_scenarios(owner: Api, out: Path) -> Generator[Scenario, None, None]:
    """Yields scenarios without end, taking turns among the generators. `out` is a folder for temporary files."""
    random = Random(f"search {owner.session.settings.seed}")
    examples = example_steps(owner)
    selections = chats.chat_selections(owner)
    weights = [3] + [1] * (len(selections) - 1)  # most options apply to a single Mind only
    valid_steps = _valid_steps(random, owner)
    unswept = _unswept_steps(random, examples)
    refusable = _refusable_among_options(random, examples)
    with closing(spec_steps(random, owner.mind, out)) as from_spec:
        while True:
            steps = [
                next(valid_steps),
                next(from_spec),
                chats.random_creation(random, owner),
                histories.random_history(random),
                mutations.random_mutation(random, next(valid_steps)),
                mutations.random_mutation(random, next(valid_steps)),
                mutations.random_mutation(random, random.choice(examples)),
                odd_strings.random_odd_string(random, random.choice([next(valid_steps), random.choice(examples)])),
                *islice(refusable, 3),
                *islice(unswept, 8),
            ]
            for step in steps:
                yield scenario_for(step, random.choices(selections, weights)[0])
            yield chats.random_sequence(random, owner)


def _valid_steps(random: Random, owner: Api) -> Iterator[FuzzStep]:
    """Yields valid requests of every sort, in random order."""
    combinations = []
    for operation in (COMPLETE, SEND):
        combinations.append(options.option_combinations(random, operation, beyond_the_guide=False))
        combinations.append(options.option_combinations(random, operation, beyond_the_guide=True))
    while True:
        steps = [next(each) for each in combinations]
        steps += [schemas.random_schema_request(random), schemas.random_schema_request(random)]
        steps += [histories.valid_history(random), chats.random_creation(random, owner)]
        yield from random.sample(steps, len(steps))


def _refusable_among_options(random: Random, examples: list[FuzzStep]) -> Iterator[FuzzStep]:
    """Yields requests that must be refused, each with random options. Each reason to refuse comes up equally often."""
    candidates = mutations.single_mutations(examples).telling
    candidates += mutations.past_the_limits()
    candidates += [histories.broken_history(random, rule) for rule in BROKEN_HISTORIES]
    by_reason = defaultdict(list)
    for step in candidates:
        if step.operation != CREATE and not step.is_note and not may_generate(step):
            by_reason[step.operation, *reasons_to_refuse(step)].append(step)
    valid = {each: options.option_combinations(random, each, beyond_the_guide=True) for each in (SEND, COMPLETE)}
    while True:
        for steps in random.sample(list(by_reason.values()), len(by_reason)):
            step = random.choice(steps)
            yield mutations.among_options(step, next(valid[step.operation]))


def _unswept_steps(random: Random, examples: list[FuzzStep]) -> Iterator[FuzzStep]:
    """Yields the changes of the examples that the sweeps have no room for, the more promising ones first."""
    swept = [step for step in examples if _is_swept(step)]
    others = [step for step in examples if not _is_swept(step)]
    first = mutations.single_mutations(swept).others
    first += mutations.single_mutations(others).telling
    first += odd_strings.in_each_string(others, odd_strings.ALL_AT_ONCE)
    first += odd_strings.in_each_string(examples, odd_strings.VERY_LONG)
    yield from random.sample(first, len(first))
    then = mutations.single_mutations(others).others
    for odd in odd_strings.ODD.values():
        then += odd_strings.in_each_string(examples, odd)
        then += odd_strings.in_each_url(odd)
    yield from random.sample(then, len(then))
