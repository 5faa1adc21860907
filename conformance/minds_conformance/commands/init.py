"""`init`: writes a target file, with as much filled in as the arguments and the server tell."""

import os
import shlex
import sys
from argparse import Namespace
from uuid import uuid4

from minds_conformance.client.api import Api
from minds_conformance.client.session import Session
from minds_conformance.commands.connecting import connection_settings
from minds_conformance.commands.discovery import discover
from minds_conformance.errors import Blocked, UsageError
from minds_conformance.evidence.records import Evidence
from minds_conformance.preflight import wait_for, why_unusable
from minds_conformance.settings import OWNER_VARIABLE, checked_mind_id, minimal_target, parse_base_url
from minds_conformance.target_file import render_target
from minds_reports.storage import replace_file
from minds_reports.text import printable


class _KeyRefused(Exception):
    pass


def main(arguments: Namespace) -> int:
    if arguments.out.exists():
        raise UsageError(f"{arguments.out} exists; move it, or choose another file with --out")
    found = {}
    if arguments.mind_id:
        found["minds.default"] = checked_mind_id(arguments.mind_id)
    base_url = "<url>"
    if arguments.base_url:
        base_url = str(parse_base_url(arguments.base_url).copy_with(userinfo=b""))
        try:
            found |= _ask_the_server(arguments, found.get("minds.default"))
        except _KeyRefused as refusal:
            print("minds-conformance:", printable(str(refusal)), file=sys.stderr)
            return 3
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    replace_file(arguments.out, render_target(base_url, found).encode())
    print(printable(f"Wrote {arguments.out}" + (f" with {', '.join(found)}." if found else ".")))
    if not arguments.base_url:
        print("Put the server's address in base_url.")
    if "minds.default" not in found:
        print("Put the id of a trained Mind that the key owns in minds.default.")
    print(printable(f"Next: minds-conformance run --target {shlex.quote(str(arguments.out))}"))
    return 0


def _ask_the_server(arguments: Namespace, default_mind: str | None) -> dict[str, str]:
    """The fixtures that the server shows. A server that is not there yet is no reason to write no file."""
    if not os.environ.get(OWNER_VARIABLE, "").strip():
        print(f"The server was not asked for fixtures, because {OWNER_VARIABLE} is empty.")
        return {}
    session = Session(connection_settings(minimal_target(arguments.base_url, str(uuid4())), arguments))
    owner = Api.of(session)
    line = Evidence(session.settings).line

    def knock() -> None:
        reply = owner.list_connections()
        if reply.status == 401:
            raise _KeyRefused(line(why_unusable(reply)))
        if reply.is_gateway_error or reply.header("Location"):
            raise Blocked(why_unusable(reply))

    try:
        wait_for(session, arguments.wait, knock)
        return discover(owner, default_mind)
    except Blocked as cause:
        print(printable(f"The server could not be asked for fixtures: {line(str(cause))}"))
        return {}
