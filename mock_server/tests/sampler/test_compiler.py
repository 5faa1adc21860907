import asyncio
from types import SimpleNamespace

import pytest

from minds_mock.sampler import SchemaRefused, compile_schemas
from minds_mock.sampler.schema import SchemaCache


def tool(name):
    return {
        "type": "object",
        "properties": {name: {"type": "string"}, "n": {"type": "integer", "minimum": 1}},
        "required": [name],
    }


def wide_object(width):
    return {"properties": {f"p{n}": {"type": "integer"} for n in range(width)}}


def without_a_loop(coroutine):
    with pytest.raises(StopIteration) as stop:
        coroutine.send(None)
    return stop.value.value


def test_ordinary_schemas_never_suspend():
    compiled = without_a_loop(compile_schemas([tool(f"inline{n}") for n in range(128)]))
    assert "inline0" in without_a_loop(compiled[0].sample())


def test_a_hard_schema_lets_other_tasks_run():
    async def finishing_order():
        order = []

        async def work(name, schema):
            await compile_schemas([schema])
            order.append(name)

        await asyncio.gather(work("hard", wide_object(1001)), work("easy", tool("easy")))
        return order

    assert asyncio.run(finishing_order()) == ["easy", "hard"]


def test_a_schema_is_compiled_once():
    first, second = without_a_loop(compile_schemas([tool("twice"), tool("twice")]))
    assert first is second


def test_the_schemas_of_a_request_share_one_budget_whether_cached_or_not():
    indexes = set()
    for _ in range(2):
        with pytest.raises(SchemaRefused, match="limit of the mock") as refusal:
            asyncio.run(compile_schemas([wide_object(1002)] * 128))
        indexes.add(refusal.value.index)
    assert len(indexes) == 1
    assert indexes != {0}


def test_the_cache_drops_its_oldest_schemas():
    cache = SchemaCache(capacity=100)
    for key in (b"a", b"b"):
        cache.put(key, SimpleNamespace(steps=40))
    cache.put(b"c", SimpleNamespace(steps=40))
    assert [key for key in (b"a", b"b", b"c") if cache.get(key)] == [b"b", b"c"]
