import asyncio

import pytest

from minds_mock.models.fake import FakeModel
from minds_mock.models.protocol import JsonFormat, Message, Options, Persona, Prompt, Tool
from minds_mock.sampler import compile_schemas


@pytest.fixture(scope="session")
def ask():
    """Puts a question, or a conversation, to a fake Mind without a server in between."""

    async def answer(said, mind, seed, tools, schema, knowledge_only, options):
        messages = [Message("user", each) if isinstance(each, str) else each for each in said]
        options = Options(**options)
        for tool, compiled in zip(tools, await compile_schemas([tool["parameters"] for tool in tools]), strict=True):
            options.tools.append(Tool(tool["name"], tool["description"], tool["parameters"], compiled))
        if schema is not None:
            options.json_format = JsonFormat("result", "", schema, *await compile_schemas([schema]))
        persona = Persona(**{"id": "1", "name": "Sam Ortiz", "discipline": ""} | mind)
        prompt = Prompt(mind=persona, messages=messages, options=options, seed=seed, knowledge_only=knowledge_only)
        return await FakeModel().answer(prompt)

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:

        def ask(*said, mind=None, seed=0, tools=(), schema=None, knowledge_only=False, **options):
            return runner.run(answer(said, mind or {}, seed, tools, schema, knowledge_only, options))

        yield ask
