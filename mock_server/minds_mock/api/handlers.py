"""The handler of each operation id in the spec."""

from minds_mock.api import chats, completions, connections, messages, neighbours
from minds_mock.api.call import Handler

HANDLERS: dict[str, Handler] = {
    "createChat": chats.create_chat,
    "sendMessage": messages.send_message,
    "deleteChat": chats.delete_chat,
    "createCompletion": completions.create_completion,
    "listModelConnections": connections.list_model_connections,
    "getAccount": neighbours.get_account,
    "listMinds": neighbours.list_minds,
    "getTraining": neighbours.get_training,
    "listAudiences": neighbours.list_audiences,
}
