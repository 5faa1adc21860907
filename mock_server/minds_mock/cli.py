"""The `minds-mock` command."""

from __future__ import annotations

import argparse
import gc
import logging
import os
import shlex
import signal
import sys
import threading
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NoReturn
from urllib.parse import urlsplit

from minds_mock.console import Console, printable
from minds_mock.errors import ApiError

if TYPE_CHECKING:
    from starlette.types import ASGIApp

    from minds_fixtures.model import World
    from minds_mock.models.protocol import Model
    from minds_mock.sandbox.journal import Entry
    from minds_mock.server import Server

SWITCH_SECONDS = 0.0005  # how long a thread that works on a hard schema may keep other requests waiting
BANNER = """\
Minds API mock (unofficial) at {url}
  key   {key}
  docs  {url}/docs
  try   curl {url}/api/v1/minds/{mind}/completion -H {authorization} -H 'Content-Type: application/json' \
-d '{{"messages": [{{"role": "user", "content": "What could the Analytical Engine do?"}}]}}'
"""


def main() -> None:
    arguments = _parser().parse_args()
    gc.disable()  # starting makes many objects and no garbage, which is why the large imports come after this line
    _skip_uvicorn_cli()
    from minds_mock.server import Server, listen, url_of

    with closing(Console(1)) as out, closing(Console(2)) as errors:
        logging.basicConfig(stream=errors, format="minds-mock: %(message)s")
        world, app = _build(arguments, out)
        try:
            listener = listen(arguments.host, arguments.port)
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", "not a host name")
            address = f"{arguments.host}:{arguments.port}"
            _fail(f"cannot listen on {address}: {cause}. Change --host or --port (0 is any port).")
        server = Server(app)
        _stop_on_signals(server)
        if arguments.until_stdin_closes:
            threading.Thread(target=_stop_when_stdin_closes, args=[server], daemon=True).start()
        url = arguments.public_url or url_of(listener)
        if arguments.target_file:
            _write_target(arguments.target_file, world, url)
        out.write(_banner(world, url))
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()
        gc.enable()
        server.run([listener])


def _skip_uvicorn_cli() -> None:
    """Keeps uvicorn from importing its own command, with click and multiprocessing. That is a tenth of the start."""
    stand_in = ModuleType("uvicorn.main")
    vars(stand_in).update(Server=None, main=None, run=None)
    sys.modules.setdefault(stand_in.__name__, stand_in)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="minds-mock", description="An unofficial local mock of the Minds API.")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    add("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    add("--fixtures", type=Path, metavar="PATH", help="a YAML file that adds to the built-in world")
    add("--seed", type=int, default=0, metavar="N", help="varies ids and wording (default: 0)")
    add("--old-paths", action="store_true", help="also serve /sparks, /groups and /panels")
    add("--target-file", type=Path, metavar="PATH", help="write a target file for the gate here")
    add("--quiet", action="store_true", help="do not log requests")
    add("--until-stdin-closes", action="store_true", help="end with the process that holds the standard input open")

    add = parser.add_argument_group(
        "a real model", "Its key, if it needs one, is in MINDS_MOCK_MODEL_KEY."
    ).add_argument
    add("--model-url", metavar="URL", help="an OpenAI-compatible endpoint, such as http://localhost:11434/v1")
    add("--model", metavar="NAME", help="the model to ask there")
    add("--max-tokens", type=int, default=4096, metavar="N", help="the longest reply to ask for (default: 4096)")
    add("--record", type=Path, metavar="PATH", help="write its replies to a fixtures file that replays them")

    add = parser.add_argument_group("behind a proxy, or in a cluster").add_argument
    add("--public-url", type=_url, metavar="URL", help="the address at which clients reach the mock")
    add("--allow-host", action="append", default=[], metavar="NAME", help="serve the control API under this name too")
    add("--allow-origin", action="append", default=[], type=_origin, metavar="URL", help="let this site's pages use it")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("expected a number from 0 to 65535")
    return int(text)


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or not text.isprintable():
        raise argparse.ArgumentTypeError("expected an address such as https://mock.example.com")
    return text.rstrip("/")


def _origin(text: str) -> str:
    parts = urlsplit(_url(text).lower())
    return f"{parts.scheme}://{parts.netloc}"


def _build(arguments: argparse.Namespace, out: Console) -> tuple[World, ASGIApp]:
    from minds_fixtures.loader import load_world
    from minds_mock.app import Network, create_app
    from minds_openapi.yaml_file import BadFile

    is_free = arguments.model_url is None  # the mock's keys are public, so any site could spend a real model's budget
    network = Network(arguments.old_paths, arguments.public_url, arguments.allow_host, arguments.allow_origin, is_free)
    log = None if arguments.quiet else partial(_log_request, out)
    try:
        world = load_world(arguments.fixtures)
        return world, create_app(world, arguments.seed, log, model=_real_model(arguments, world), network=network)
    except BadFile as error:
        _fail(str(error))
    except ApiError as error:
        _fail(f"{arguments.fixtures}: {error}")


def _real_model(arguments: argparse.Namespace, world: World) -> Model | None:
    if arguments.model_url is None and arguments.model is None and arguments.record is None:
        return None
    if not arguments.model_url or not arguments.model:
        _fail("a real model needs both --model-url and --model, and so does --record")
    from minds_mock.models.recording import RecordingModel
    from minds_mock.models.remote import KEY_VARIABLE, ModelEndpoint, RemoteModel

    try:
        key = os.environ.get(KEY_VARIABLE, "")
        model = RemoteModel(ModelEndpoint(arguments.model_url, arguments.model, key, arguments.max_tokens))
        if arguments.record is None:
            return model
        return RecordingModel(model, arguments.record, arguments.fixtures, {mind.id for mind in world.minds.values()})
    except ValueError as error:
        _fail(str(error))


def _stop_on_signals(server: Server) -> None:
    """uvicorn has handlers of its own while it runs. These are for before, and for the signal that it raises after."""

    def stop(*_: object) -> None:
        server.should_exit = True

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)


def _stop_when_stdin_closes(server: Server) -> None:
    with suppress(OSError):
        while os.read(0, 1024):
            pass
    server.should_exit = True


def _write_target(path: Path, world: World, url: str) -> None:
    import yaml

    from minds_fixtures.target import describe_target

    draft = path.parent / f".{path.name}.{os.getpid()}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        draft.write_text(yaml.dump(describe_target(world, url), Dumper=yaml.CSafeDumper, sort_keys=False))
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        _fail(f"cannot write {path}: {error.strerror}")


def _banner(world: World, url: str) -> str:
    key = world.accounts["owner"].api_key
    authorization = shlex.quote(f"Authorization: Bearer {key}")
    return BANNER.format(url=url, key=key, mind=world.minds["ada"].id, authorization=authorization)


def _log_request(out: Console, entry: Entry, error: ApiError | None) -> None:
    remarks = [str(error)[:200]] if error else []
    remarks += [generation.error[:200] for generation in entry.generations if generation.error]
    remarks += [f"(fault: {kind})" for kind in entry.faults]
    out.write(printable("  ".join([f"{entry.status} {entry.method} {entry.path[:150]}", *remarks])) + "\n")


def _fail(message: str) -> NoReturn:
    print("minds-mock:", printable(message), file=sys.stderr)
    sys.exit(2)
