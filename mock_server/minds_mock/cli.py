"""The `minds-mock` command."""

import argparse
import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import yaml

from minds_fixtures.loader import load_world
from minds_fixtures.model import World
from minds_fixtures.target import describe_target
from minds_mock.errors import ApiError
from minds_openapi.yaml_file import BadFile

SWITCH_SECONDS = 0.0005  # how long a thread that works on a hard schema may keep other requests waiting
BANNER = """\
Minds Chat API mock (unofficial) at {url}
  key   {key}
  docs  {url}/docs
  try   curl {url}/api/v1/minds/{mind}/completion -H {authorization} -H 'Content-Type: application/json' \
-d '{{"messages": [{{"role": "user", "content": "What could the Analytical Engine do?"}}]}}'"""


def main() -> None:
    arguments = _parser().parse_args()
    gc.disable()  # starting up makes many objects and no garbage
    from minds_mock.app import create_app
    from minds_mock.server import Server, listen, url_of

    try:
        world = load_world(arguments.fixtures)
        app = create_app(world, arguments.seed, None if arguments.quiet else _log_request)
    except BadFile as error:
        _fail(str(error))
    except ApiError as error:
        _fail(f"{arguments.fixtures}: {error}")
    try:
        listener = listen(arguments.host, arguments.port)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", "not a host name")
        _fail(f"cannot listen on {arguments.host}:{arguments.port}: {cause}. Change --host or --port (0 is any port).")

    # uvicorn shuts down on a signal, then raises it again for this handler.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    if arguments.until_stdin_closes:
        threading.Thread(target=_stop_when_stdin_closes, daemon=True).start()
    if arguments.target_file:
        _write_target(arguments.target_file, world, url_of(listener))
    _announce(world, url_of(listener))
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()
    gc.enable()
    Server(app).run([listener])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="minds-mock", description="An unofficial local mock of the Minds Chat API.")
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    parser.add_argument("--fixtures", type=Path, metavar="PATH", help="a YAML file that adds to the built-in world")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="varies ids and wording (default: 0)")
    parser.add_argument("--target-file", type=Path, metavar="PATH", help="write a target file for the gate here")
    parser.add_argument("--quiet", action="store_true", help="do not log requests")
    parser.add_argument("--until-stdin-closes", action="store_true", help="end with the process that started the mock")
    return parser


def _stop_when_stdin_closes() -> None:
    while os.read(0, 1024):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("expected a number from 0 to 65535")
    return int(text)


def _write_target(path: Path, world: World, url: str) -> None:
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


def _announce(world: World, url: str) -> None:
    import shlex

    key = world.accounts["owner"].api_key
    authorization = shlex.quote(f"Authorization: Bearer {key}")
    _print(BANNER.format(url=url, key=key, mind=world.minds["ada"].id, authorization=authorization))


def _log_request(method: str, path: str, status: int, error: ApiError | None) -> None:
    line = f"{status} {method} {path[:100]}" + (f"  {str(error)[:200]}" if error else "")
    _print(line if line.isascii() and line.isprintable() else line.encode("unicode_escape").decode())


def _print(text: str) -> None:
    with suppress(BrokenPipeError):  # as after `minds-mock | head`; serving goes on
        print(text, flush=True)


def _fail(message: str) -> NoReturn:
    print("minds-mock:", "".join(c if c.isprintable() else repr(c)[1:-1] for c in message), file=sys.stderr)
    sys.exit(2)
