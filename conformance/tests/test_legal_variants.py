"""No correct server may fail."""

import pytest

from harness_support import outcomes
from harness_support.gateway import SEEDS
from harness_support.models import TamperedModel, declining
from harness_support.variants import VARIANTS
from minds_mock.models.protocol import Answer


@pytest.mark.parametrize("name", VARIANTS)
def test_a_legal_variant_is_conformant(stage, name):
    variant = VARIANTS[name]
    stage.serve(variant.make(), variant.around, variant.model)
    stage.target["base_url"] += variant.prefix
    stage.target["unsupported"] = list(variant.unsupported)
    for key in variant.unsupported:
        section, _, fixture = key.partition(".")
        stage.target.get(section, {}).pop(fixture, None)
    run = stage.run("--strict") if variant.keeps_shoulds else stage.run("--level", "must")
    assert not stage.crashes, "the variant itself is broken"
    assert outcomes(run, "failed", "blocked") == {}
    assert (run.verdict, run.exit_code, run.leftovers) == ("conformant", 0, [])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_model_that_declines_half_the_time_fails_no_rule(stage, seed):
    run = stage.serve(model=declining(seed)).run("--strict", "--seed", seed)
    assert outcomes(run, "failed") == {}
    assert (run.exit_code, run.problem) in ((0, ""), (3, ""))


def test_a_model_that_copies_the_last_tool_result_fails_no_must(stage):
    async def copy_last_result(prompt, forward):
        last = prompt.messages[-1] if prompt.messages else None
        return Answer(last.text) if last and last.role == "tool" else await forward(prompt)

    run = stage.serve(model=TamperedModel(copy_last_result)).run("--only", "results.used")
    assert (outcomes(run, "failed"), list(outcomes(run, "blocked"))) == ({}, ["results.used"])


def test_a_model_that_never_says_blocks_only_the_rules_that_need_it(stage):
    async def say_nothing(prompt, forward):
        return Answer("I would rather not say.")

    stage.serve(model=TamperedModel(say_nothing))
    run = stage.run("--only", "chats.delete", "--only", "access", "--only", "memory.recall", "--level", "must")
    assert outcomes(run, "failed") == {}
    assert list(outcomes(run, "blocked")) == ["memory.recall"]
    assert "the model repeats no fact" in outcomes(run, "blocked")["memory.recall"]
