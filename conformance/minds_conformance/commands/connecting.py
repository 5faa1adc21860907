"""From a command's arguments to the settings for a target."""

import secrets
import sys
from argparse import Namespace
from contextlib import ExitStack

from msgspec.structs import replace

from minds_conformance.commands.mock_process import mock_target
from minds_conformance.errors import UsageError
from minds_conformance.scope import Scope
from minds_conformance.settings import DEFAULT_MAX_GENERATIONS, Settings, minimal_target, parse_base_url, settings_for
from minds_conformance.target import Target
from minds_conformance.target_file import read_target


def read_settings(arguments: Namespace, closing: ExitStack) -> Settings:
    scope = Scope(
        profile=arguments.profile,
        only=_patterns(arguments.only),
        exclude=_patterns(arguments.exclude),
        musts_only=arguments.level == "must",
    )
    ceiling = arguments.max_generations
    if ceiling is None and not arguments.mock:
        ceiling = DEFAULT_MAX_GENERATIONS
    return replace(
        connection_settings(_target(arguments, closing), arguments),
        max_generations=ceiling,
        seed=secrets.randbelow(10**6) if arguments.seed is None else arguments.seed,
        scope=scope,
    )


def connection_settings(target: Target, arguments: Namespace) -> Settings:
    if arguments.client_key and not arguments.client_cert:
        raise UsageError("--client-key needs --client-cert")
    if parse_base_url(target.base_url).userinfo:
        print("The credentials in the base URL are not sent: Authorization carries the API key.", file=sys.stderr)
    return replace(
        settings_for(target, arguments.header),
        ca_bundle=arguments.ca_bundle,
        client_cert=arguments.client_cert,
        client_key=arguments.client_key,
        timeout=arguments.timeout,
    )


def _patterns(options: list[str]) -> list[str]:
    return [pattern.strip() for option in options for pattern in option.split(",")]


def _target(arguments: Namespace, closing: ExitStack) -> Target:
    if (arguments.base_url is None) != (arguments.mind_id is None):
        raise UsageError("--base-url and --mind-id go together")
    if arguments.mock:
        return closing.enter_context(mock_target(arguments.out))
    if arguments.target:
        return read_target(arguments.target)
    return minimal_target(arguments.base_url, arguments.mind_id)
