"""The Jinja environment of the HTML pages."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from minds_reports import wording
from minds_reports.exchanges import endpoint_of, request_of, response_of
from minds_reports.model import Finding, Run
from minds_reports.overview import LEVELS, OUTCOMES
from minds_reports.text import brief, count, listing, printable, printable_lines

TEXT_LIMIT = 1_000
_CODE_SPAN = re.compile("`([^`]+)`")
_RULE_ID = re.compile(r"[\w-]{1,40}\.[\w.-]{1,80}", re.ASCII)


@cache
def environment(text_limit: int = TEXT_LIMIT) -> Environment:
    """Every string that a template prints is made printable and cut, unless a filter has marked it safe."""

    def finalize(value: object) -> object:
        return brief(value, text_limit) if type(value) is str else value

    def prose(text: str) -> Markup:
        return Markup(_CODE_SPAN.sub(r"<code>\1</code>", str(escape(brief(text, text_limit)))))

    env = Environment(
        loader=PackageLoader(__package__),
        extensions=["jinja2.ext.do"],
        autoescape=True,
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    env.filters.update(
        anchor=_anchor,
        breakable=_breakable,
        brief=brief,
        count=count,
        endpoint=endpoint_of,
        listing=listing,
        prose=prose,
        request=request_of,
        response=response_of,
        started=_started,
        whole_line=lambda text: escape(printable(text)),
        whole_lines=lambda text: escape(printable_lines(text)),
    )
    env.tests.update(finding=lambda rule: isinstance(rule, Finding))
    env.globals.update(
        LEVELS=LEVELS,
        OUTCOMES=OUTCOMES,
        asset=_asset,
        script_hash=_script_hash,
        wording=wording,
    )
    return env


def _anchor(rule_id: str) -> Markup:
    """A rule's id as a URL fragment. Those of sections have no dot, so the two never collide."""
    if _RULE_ID.fullmatch(rule_id):
        return Markup(rule_id)
    digest = hashlib.sha256(rule_id.encode(errors="surrogatepass")).hexdigest()
    return Markup(f"rule.{digest[:12]}")


def _breakable(path: str) -> Markup:
    """Lets a narrow column break a path after a slash, and not inside a word."""
    return Markup("/<wbr>").join(brief(path, 100).split("/"))


def _started(run: Run) -> str:
    return run.start.strftime("%Y-%m-%d %H:%M UTC") if run.start else run.started_at


@cache
def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _script_hash(name: str) -> Markup:
    """Lets the page's own script, and no other, pass its Content-Security-Policy."""
    digest = hashlib.sha256(_asset(name).encode()).digest()
    return Markup(f"sha256-{base64.b64encode(digest).decode()}")
