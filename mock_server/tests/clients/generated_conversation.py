"""A chat and a tool loop with the package that openapi-python-client makes of the spec."""

import sys

from generated import AuthenticatedClient, models
from generated.api.chats import create_chat, delete_chat, send_message
from generated.api.completions import create_completion

base_url, key, mind_id = sys.argv[1:]
with AuthenticatedClient(base_url, token=key, raise_on_unexpected_status=True) as client:
    chat = create_chat.sync(client=client, body=models.ChatRequest(mind_id=mind_id)).data.id
    for text in ("My boat is a ketch.", "What is my boat?"):
        recalled = send_message.sync(chat, client=client, body=models.MessageRequest(content=text))
    print(recalled.content)
    delete_chat.sync(chat, client=client)

    tool = models.Tool("get_weather", "The forecast", models.ToolParameters.from_dict({"type": "object"}))
    messages = [models.Message(models.MessageRole.USER, "How is the weather?")]
    body = models.CompletionRequest(messages=messages, tools=[tool])
    while (reply := create_completion.sync(mind_id, client=client, body=body)).tool_calls:
        messages.append(models.Message(models.MessageRole.ASSISTANT, reply.content, tool_calls=reply.tool_calls))
        messages += [
            models.Message(models.MessageRole.TOOL, "sleet", tool_call_id=each.id) for each in reply.tool_calls
        ]
    print(reply.content)
