"""An agent of a real framework, which insists on a tool call in every turn, finishes on the mock without a script."""

import asyncio
import json

from pydantic import BaseModel
from pydantic_ai import Agent
from pydantic_ai.messages import ModelResponse, ToolCallPart
from pydantic_ai.models.function import FunctionModel


class Delivery(BaseModel):
    order_id: str
    carrier: str
    days_left: int


def as_messages(history):
    for part in (part for message in history for part in message.parts):
        if part.part_kind == "user-prompt":
            yield {"role": "user", "content": part.content}
        elif part.part_kind == "tool-call":
            call = {"id": part.tool_call_id, "name": part.tool_name, "arguments": part.args}
            yield {"role": "assistant", "content": "", "tool_calls": [call]}
        else:
            yield {"role": "tool", "tool_call_id": part.tool_call_id, "content": json.dumps(part.content)}


async def run_agent(api):
    async def ask_the_mock(history, info):
        tools = [
            {"name": tool.name, "description": tool.description, "parameters": tool.parameters_json_schema}
            for tool in (*info.function_tools, *info.output_tools)
        ]
        choice = "auto" if info.allow_text_output else "required"
        reply = api.complete(None, history=list(as_messages(history)), tools=tools, tool_choice=choice).json()
        return ModelResponse(
            [ToolCallPart(call["name"], call["arguments"], call["id"]) for call in reply["tool_calls"]]
        )

    agent = Agent(FunctionModel(ask_the_mock), output_type=Delivery)

    @agent.tool_plain
    async def track_order(order_id: str) -> dict:
        """Looks up where an order is."""
        return {"carrier": f"Carrier of {order_id}", "days_left": 4}

    return await agent.run("Where is order A-1042?")


def test_a_pydantic_ai_agent_ends_with_its_tool_s_result(api, minds):
    result = asyncio.run(run_agent(api))
    assert result.output == Delivery(order_id="A-1042", carrier="Carrier of A-1042", days_left=4)
    assert len(minds.journal()) == 2
