"""`init`: writes a target file from what the key can see, using only reads."""

import json
import sys
from argparse import Namespace
from typing import Any
from uuid import UUID

from minds_conformance.client.api import Api
from minds_conformance.client.evidence import Evidence
from minds_conformance.client.reply import dig
from minds_conformance.client.session import Session
from minds_conformance.commands.connecting import connection_settings
from minds_conformance.harness.preflight import wait_for_target, why_unusable
from minds_conformance.outcomes import Blocked, UsageError
from minds_conformance.settings import minimal_target
from minds_conformance.target_guide import GUIDE, render_target
from minds_openapi.yaml_file import is_uuid
from minds_reports.text import printable

PAGE = 100
MAX_PAGES = 10
MAX_TRAINING_CHECKS = 25
HEADER = "# Only base_url, accounts.owner and minds.default are needed. Each further entry unlocks more rules.\n"


def main(arguments: Namespace) -> int:
    if arguments.out.exists():
        raise UsageError(f"{arguments.out} exists; move it, or choose another file with --out")
    session = Session(connection_settings(minimal_target(arguments.base_url, str(UUID(int=0))), arguments))
    owner = session.api("owner")
    try:
        wait_for_target(session, arguments.wait)
        found = _minds(owner) | _audiences(owner) | _connections(owner)
    except Blocked as cause:
        print("minds-conformance:", printable(Evidence(session.settings).line(str(cause))), file=sys.stderr)
        return 3
    text = render_target(json.dumps(session.settings.base_url), {"accounts.owner": GUIDE["accounts.owner"][0], **found})
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    arguments.out.write_text(HEADER + text, encoding="utf-8")
    print(printable(f"Wrote {arguments.out} with {', '.join(found)}."))
    print(printable(f"Next: minds-conformance run --target {arguments.out}"))
    return 0


def _listed(owner: Api, operation: str) -> list[dict[str, Any]]:
    items: list[Any] = []
    for _ in range(MAX_PAGES):
        page = owner.call(operation, query={"limit": PAGE, "offset": len(items)})
        if not page.ok and operation == "listMinds":
            raise Blocked(f"the key's Minds cannot be listed: {why_unusable(page)}")
        items += page.items("data")
        total = page.get("pagination", "total")
        if not page.items("data") or not isinstance(total, int) or len(items) >= total:
            break
    return list({item["id"]: item for item in items if is_uuid(str(dig(item, "id")))}.values())


def _minds(owner: Api) -> dict[str, str]:
    """A knowledge_only Mind needs questions, and others' Minds a reason for the access: only a person knows those."""
    own = [
        mind
        for mind in _listed(owner, "listMinds")
        if mind.get("isOwner") is not False and mind.get("sourcePolicy") != "knowledge_only"
    ]
    found: dict[str, dict[str, Any]] = {}
    for mind in own[:MAX_TRAINING_CHECKS]:
        training = owner.call("getTraining", mind["id"])
        if training.get("readyToChat") is not False:
            default = found.setdefault("minds.default", mind)
            if default is not mind:
                found.setdefault("minds.namesake" if mind.get("name") == default.get("name") else "minds.second", mind)
        elif training.get("status") in ("queued", "running"):
            found.setdefault("minds.not_ready", mind)
    if "minds.default" not in found:
        raise Blocked("the key owns no trained Mind with the source policy auto; create one first")
    return {key: mind["id"] for key, mind in found.items()}


def _audiences(owner: Api) -> dict[str, str]:
    found: dict[str, str] = {}
    sized = [each for each in _listed(owner, "listAudiences") if isinstance(each.get("mindCount"), int)]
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
