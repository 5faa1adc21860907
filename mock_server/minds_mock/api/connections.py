"""A team's own models: listing them, and choosing one for a completion."""

from minds_fixtures.model import Capability, Connection
from minds_mock.api.call import Call, Result
from minds_mock.errors import ApiError, invalid
from minds_mock.models.protocol import Options

PAGE_SIZE = 20


async def list_model_connections(call: Call) -> Result:
    connections = _team_connections(call)
    ids = list(connections)
    start = 0
    if cursor := call.parameters.get("cursor"):
        if cursor.lower() not in connections:
            raise invalid("cursor", "expected the nextCursor of an earlier page")
        start = ids.index(cursor.lower()) + 1
    page = ids[start : start + PAGE_SIZE]
    fields = ("id", "name", "protocol", "revision", "capabilities")
    return 200, {
        "data": [{field: getattr(connections[each], field) for field in fields} for each in page],
        "pagination": {"nextCursor": page[-1] if start + PAGE_SIZE < len(ids) else None},
    }


def chosen_connection(call: Call, options: Options, has_media: bool) -> Connection:
    body = call.body
    if "model" in body or "provider" in body:
        raise invalid("modelConnection", "expected in place of model and provider, not beside them")
    connection = _team_connections(call).get(body["modelConnection"]["id"].lower())
    if connection is None:
        raise ApiError(404, "Model connection not found")
    if body["modelConnection"]["revision"] != connection.revision:
        raise ApiError(409, f"modelConnection.revision: expected the current revision, {connection.revision}")
    needed: dict[Capability, bool] = {
        "text": True,
        "streaming": True,
        "structured_output": options.json_format is not None,
        "tools": bool(body.get("tools")),
    }
    for capability, is_needed in needed.items():
        if is_needed and capability not in connection.capabilities:
            raise invalid("modelConnection", f"expected a connection that is verified for {capability}")
    if has_media:
        raise invalid("messages", "expected text only with a modelConnection", code="MODEL_CONNECTION_MEDIA_UNVERIFIED")
    return connection


def _team_connections(call: Call) -> dict[str, Connection]:
    team = call.meter.account.team
    if team is None:
        raise ApiError(403, "Model connections need a team")
    if not call.sandbox.world.teams[team].model_connections:
        raise ApiError(404, "Model connections are not enabled")
    return {key: connection for key, connection in call.sandbox.connections.items() if connection.team == team}
