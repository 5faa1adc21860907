"""A team's own models: listing them, and choosing one for a completion."""

from msgspec import Struct

from minds_fixtures.model import Capability, Connection
from minds_mock.errors import ApiError, invalid
from minds_mock.operations.call import Call, Json, Result

PAGE_SIZE = 20


class ConnectionChoice(Struct):
    id: str
    revision: float  # JSON has one kind of number, and it may be too large for an integer


async def list_model_connections(call: Call) -> Result:
    connections = _team_connections(call)
    ids = list(connections)
    start = 0
    if cursor := call.parameters.get("cursor"):
        if cursor.lower() not in connections:
            raise invalid("cursor", "expected the nextCursor of an earlier page")
        start = ids.index(cursor.lower()) + 1
    page = ids[start : start + PAGE_SIZE]
    has_more = start + PAGE_SIZE < len(ids)
    return 200, {
        "data": [_describe(connections[connection_id]) for connection_id in page],
        "pagination": {"nextCursor": page[-1] if has_more else None},
    }


def chosen_connection(
    call: Call, choice: ConnectionChoice, *, needs_json: bool, needs_tools: bool, has_media: bool
) -> Connection:
    """Returns the connection that a completion asks for, if it can serve that completion."""
    connection = _team_connections(call).get(choice.id.lower())
    if connection is None:
        raise ApiError(404, "Model connection not found")
    if choice.revision != connection.revision:
        raise ApiError(409, f"modelConnection.revision: expected the current revision, {connection.revision}")
    needed: list[Capability] = ["text", "streaming"]
    if needs_json:
        needed.append("structured_output")
    if needs_tools:
        needed.append("tools")
    for capability in needed:
        if capability not in connection.capabilities:
            raise invalid("modelConnection", f"expected a connection that is verified for {capability}")
    if has_media:
        raise invalid("messages", "expected text only with a modelConnection", code="MODEL_CONNECTION_MEDIA_UNVERIFIED")
    return connection


def _team_connections(call: Call) -> dict[str, Connection]:
    team = call.account.team
    if team is None:
        raise ApiError(403, "Model connections need a team")
    if not call.sandbox.world.teams[team].model_connections:
        raise ApiError(404, "Model connections are not enabled")
    return {connection.id: connection for connection in call.sandbox.connections.values() if connection.team == team}


def _describe(connection: Connection) -> Json:
    return {
        "id": connection.id,
        "name": connection.name,
        "protocol": connection.protocol,
        "revision": connection.revision,
        "capabilities": connection.capabilities,
    }
