"""The Jinja environment of the HTML pages."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from minds_reports.cases import start_of
from minds_reports.causes import endpoint
from minds_reports.model import Finding, Run
from minds_reports.overview import DISCLAIMER, LEVELS, OUTCOMES, area_of, describe, reach
from minds_reports.text import brief, count, listing, printable, printable_lines
from minds_reports.wire import request_of, response_of

TEXT_LIMIT = 1_000


@cache
def environment(text_limit: int = TEXT_LIMIT) -> Environment:
    """Every string that a template prints is made printable and cut, unless a filter has marked it safe."""

    def finalize(value: object) -> object:
        return brief(value, text_limit) if type(value) is str else value

    def prose(text: str) -> Markup:
        return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(brief(text, text_limit)))))

    env = Environment(
        loader=PackageLoader("minds_reports"),
        autoescape=True,
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    env.filters.update(
        anchor=anchor,
        area=area_of,
        brief=brief,
        count=count,
        describe=describe,
        endpoint=endpoint,
        listing=listing,
        prose=prose,
        reach=reach,
        request=request_of,
        response=response_of,
        started=_started,
        whole_line=lambda text: escape(printable(text)),
        whole_lines=lambda text: escape(printable_lines(text)),
    )
    env.tests.update(finding=lambda item: isinstance(item, Finding))
    env.globals.update(
        DISCLAIMER=Markup(DISCLAIMER),
        LEVELS=LEVELS,
        OUTCOMES=OUTCOMES,
        asset=_asset,
        script_hash=_script_hash,
    )
    return env


def anchor(rule_id: str) -> Markup:
    """A rule's id as a URL fragment. Those of sections have no dot, so the two never collide."""
    if re.fullmatch(r"[\w-]{1,40}\.[\w.-]{1,80}", rule_id, re.ASCII):
        return Markup(rule_id)
    return Markup(f"rule.{hashlib.sha256(rule_id.encode(errors='surrogatepass')).hexdigest()[:12]}")


def _started(run: Run) -> str:
    start = start_of(run)
    return start.strftime("%Y-%m-%d %H:%M UTC") if start else run.started_at


@cache
def _asset(name: str) -> Markup:
    return Markup((files("minds_reports") / "templates" / name).read_text(encoding="utf-8"))


def _script_hash(name: str) -> Markup:
    return Markup(f"sha256-{base64.b64encode(hashlib.sha256(_asset(name).encode()).digest()).decode()}")
