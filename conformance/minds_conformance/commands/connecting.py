"""From a command's arguments to the settings for a target."""

import secrets
import shlex
import sys
from argparse import Namespace
from contextlib import ExitStack

from msgspec.structs import replace

from minds_conformance.mock_process import mock_target
from minds_conformance.outcomes import UsageError
from minds_conformance.settings import DEFAULT_MAX_GENERATIONS, Settings, matches, minimal_target, settings_for
from minds_conformance.target import Target
from minds_openapi.catalogue import testable_rules
from minds_openapi.yaml_file import read_yaml, suggest


def read_settings(arguments: Namespace, closing: ExitStack) -> Settings:
    only = [pattern.strip() for patterns in arguments.only for pattern in patterns.split(",")]
    for pattern in only:
        if not any(matches(rule, pattern) for rule in testable_rules()):
            raise UsageError(f"--only '{pattern}' matches no testable rule; {suggest(pattern, testable_rules())}")
    ceiling = arguments.max_generations
    if ceiling is None and not arguments.mock:
        ceiling = DEFAULT_MAX_GENERATIONS
    return replace(
        connection_settings(_target(arguments, closing), arguments),
        max_generations=ceiling,
        seed=secrets.randbelow(10**6) if arguments.seed is None else arguments.seed,
        only=only,
    )


def connection_settings(target: Target, arguments: Namespace) -> Settings:
    settings = replace(settings_for(target, arguments.header, arguments.ca_bundle), timeout=arguments.timeout)
    if settings.url_secrets:
        print("The credentials in the base URL are not sent: Authorization carries the API key.", file=sys.stderr)
    return settings


def repeat_command(arguments: Namespace, settings: Settings) -> str:
    """The command that repeats the run, with variables in place of secrets."""
    words = ["minds-conformance", arguments.command]
    if arguments.mock:
        words += ["--mock"]
    elif arguments.target:
        words += ["--target", str(arguments.target)]
    else:
        words += ["--base-url", settings.base_url, "--mind-id", settings.target.minds.default]
    words += ["--ca-bundle", str(arguments.ca_bundle)] if arguments.ca_bundle else []
    words += ["--strict"] if arguments.strict else []
    if arguments.fuzz:
        words += ["--max-time", f"{arguments.max_time:g}"]
    headers = [f' --header {shlex.quote(name + ": ")}"${value.variable}"' for name, value in settings.headers.items()]
    return shlex.join([*words, "--seed", str(settings.seed)]) + "".join(headers)


def _target(arguments: Namespace, closing: ExitStack) -> Target:
    if (arguments.base_url is None) != (arguments.mind_id is None):
        raise UsageError("--base-url and --mind-id go together")
    if arguments.mock:
        return closing.enter_context(mock_target(arguments.out))
    if arguments.target:
        return read_yaml(arguments.target, Target)
    return minimal_target(arguments.base_url, arguments.mind_id)
