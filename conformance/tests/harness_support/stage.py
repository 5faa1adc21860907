"""A target on a real socket, and the gate's command line run against it in this process."""

import threading
from contextlib import contextmanager

import yaml
from msgspec.structs import replace

from harness_support.tampering import tampered
from minds_conformance.cli import main
from minds_fixtures.loader import load_world
from minds_fixtures.target import describe_target
from minds_mock.app import create_app
from minds_mock.server import Server, listen, url_of
from minds_reports.folder import read_run


@contextmanager
def swappable_server():
    """One socket for many stages; each puts its own application behind it."""
    slot = {}

    async def app(scope, receive, send):
        await slot["app"](scope, receive, send)

    with listen("127.0.0.1", 0) as listener:
        server = Server(app)
        url = url_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url, slot
        finally:
            server.should_exit = True
            thread.join()


class Stage:
    """The `stage` fixture. It starts out serving a fresh, correct mock."""

    def __init__(self, url, slot, folder):
        self.url = url
        self.folder = folder
        self.out = folder / "out"
        self.world = load_world()
        self.target = describe_target(self.world, url)
        self.log = []  # (request, response) as the client saw them
        self.crashes = []  # of the tamperer or the mock; the client sees a 500
        self._slot = slot
        self.serve()

    def change_account(self, handle, **changes):
        """Takes effect with the next `serve`."""
        accounts = {**self.world.accounts, handle: replace(self.world.accounts[handle], **changes)}
        self.world = replace(self.world, accounts=accounts)
        self.target = describe_target(self.world, self.url)

    def serve(self, tamper=None, around=lambda app: app, model=None):
        """Replaces the target with a fresh mock behind `tamper`, and that behind the ASGI wrapper `around`."""

        async def logged(request, forward):
            seen = request.but()
            try:
                response = await (tamper(request, forward) if tamper else forward(request))
            except Exception as crash:
                self.crashes.append(crash)
                raise
            self.log.append((seen, response))
            return response

        self.log.clear()
        self._slot["app"] = around(tampered(create_app(self.world, model=model), logged))
        return self

    def keep_only_the_minimum(self):
        self.target = {
            "base_url": self.url,
            "accounts": {"owner": {"api_key": self.target["accounts"]["owner"]["api_key"]}},
            "minds": {"default": self.target["minds"]["default"]},
        }

    def target_file(self):
        path = self.folder / "target.yaml"
        path.write_text(yaml.safe_dump(self.target))
        return str(path)

    def run(self, *options, command="run"):
        """The stored run. Its exit code is checked against the command's."""
        code = main([command, "--target", self.target_file(), "--out", str(self.out), *map(str, options)])
        run = read_run(self.out)
        assert run.exit_code == code
        return run

    def chats_left(self):
        """Those that the target has created and not deleted, by its own account."""
        created = {
            r.body["data"]["id"]
            for q, r in self.log
            if q.operation == "createChat" and "data" in r.body and r.status < 300
        }
        return created - {q.id for q, r in self.log if q.operation == "deleteChat" and r.status < 300}


def outcomes(run, *wanted):
    """The rules with one of these outcomes, each with what went wrong."""
    return {
        result.id: result.reason or [(failure.expected, failure.actual) for failure in result.failures]
        for result in run.requirements
        if result.outcome in wanted
    }
