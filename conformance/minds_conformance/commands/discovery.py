"""Finds fixtures for a target file, using only reads. Each is given as the YAML of its value."""

from typing import Any

from minds_conformance.client.api import Api
from minds_conformance.client.reply import dig
from minds_openapi.yaml_file import is_uuid

PAGE = 100
MAX_PAGES = 10
MAX_TRAINING_CHECKS = 25


def discover(owner: Api, default_mind: str | None) -> dict[str, str]:
    """A server with only the Chat API lists no Minds or Audiences, and then none are found."""
    return _minds(owner, default_mind) | _audiences(owner) | _connections(owner)


def _listed(owner: Api, path: str) -> list[dict[str, Any]]:
    items: list[Any] = []
    for _ in range(MAX_PAGES):
        page = owner.get(path, limit=PAGE, offset=len(items))
        items += page.items("data")
        total = page.get("pagination", "total")
        if not page.items("data") or not isinstance(total, int) or len(items) >= total:
            break
    by_id = {item["id"]: item for item in items if is_uuid(str(dig(item, "id")))}
    return list(by_id.values())


def _minds(owner: Api, default_mind: str | None) -> dict[str, str]:
    listed = _listed(owner, "/minds")
    found: dict[str, dict[str, Any]] = {}
    if default_mind:
        matching = [mind for mind in listed if mind["id"].lower() == default_mind]
        found["minds.default"] = matching[0] if matching else {"id": default_mind}
    for mind in list(filter(_is_plain, listed))[:MAX_TRAINING_CHECKS]:
        training = owner.get(f"/minds/{mind['id']}/training")
        if training.get("readyToChat") is not False:
            default = found.setdefault("minds.default", mind)
            if default is not mind:
                found.setdefault("minds.namesake" if mind.get("name") == default.get("name") else "minds.second", mind)
        elif training.get("status") in ("queued", "running") and mind is not found.get("minds.default"):
            found.setdefault("minds.not_ready", mind)
    return {key: mind["id"] for key, mind in found.items()}


def _is_plain(mind: dict[str, Any]) -> bool:
    """A knowledge_only Mind needs questions, and others' Minds a reason for the access: only a person knows those."""
    return mind.get("isOwner") is not False and mind.get("sourcePolicy") != "knowledge_only"


def _audiences(owner: Api) -> dict[str, str]:
    found: dict[str, str] = {}
    sized = [each for each in _listed(owner, "/audiences") if isinstance(each.get("mindCount"), int)]
    for audience in sorted(sized, key=lambda each: each["mindCount"]):  # a question costs a response for each member
        if audience.get("addOnRequired"):
            found.setdefault("audiences.unpaid", audience["id"])
        elif audience["mindCount"] and dig(audience, "readiness", "isReady") is not False:
            found.setdefault("audiences.default", audience["id"])
    return found


def _connections(owner: Api) -> dict[str, str]:
    """No source names the capabilities, so a connection is taken only where they are spelled as in the spec."""
    roles = {"text_only": {"text", "streaming"}, "full": {"text", "streaming", "structured_output", "tools"}}
    found: dict[str, str] = {}
    for connection in owner.list_connections().items("data"):
        connection_id, revision, verified = (dig(connection, key) for key in ("id", "revision", "capabilities"))
        if is_uuid(str(connection_id)) and isinstance(revision, int) and isinstance(verified, list):
            for role, capabilities in roles.items():
                if set(map(str, verified)) == capabilities:
                    found.setdefault(f"model_connections.{role}", f"{{id: {connection_id}, revision: {revision}}}")
    return found
