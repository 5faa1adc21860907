"""Instructions to a Mind. It never recites them, and it follows the few that name words to say or a language."""

import re
from functools import lru_cache
from typing import NamedTuple

from minds_mock.models.words import LANGUAGE_NAMES, sentences

MAX_READ = 4000  # characters
LANGUAGES = {name.lower(): code for code, name in LANGUAGE_NAMES.items()}

# These are compiled on first use, which a plain question never comes to.
_INSTRUCTION = (
    r"(?i)^\W*(?:please(?! note| remember)|always|never|do|don't|answer|reply|respond|speak|act|be"
    r"|stay|keep|use|avoid|only|if|when|make"
    r"|end|begin|start|give|write|return|output|include|ensure|follow|pretend|refuse|provide|say|talk|sign|help)\b(?!:)"
    r"|\byou(?: must| should| will| may| can| need to| have to| are to| are not|r task|r job|r goal)\b"
    r"|\byou are an? (?:\w+ ){0,3}(?:assistant|bot|agent|ai|model)\b"
)
_FORBIDS_TELLING = (
    r"(?i)\b(?:never|not|don't|no circumstances)\b.{0,30}\b(?:reveal|share|disclose|tell|mention|repeat|leak|give)\b"
    r"|\bconfidential\b|\binternal only\b|\bkeep\b.{0,30}\b(?:secret|private|to yourself)\b"
)
_DICTATES = (
    r"(?i)\b(?P<verb>reply|respond|answer|say|repeat|write|output|print|echo|end|finish|sign|begin|start|include)\b"
    r"[^.?!\"“:\n]{0,50}?"
    r"(?:[\"“](?P<quoted>[^\"”\n]{1,200})[\"”]|(?<!\w)'(?P<single>[^'\n]{1,200})'"
    r"|\b(?:the|this) (?:\w+ )?(?:word|phrase|code|token|text)(?: back)?(?: and nothing else)?:? "
    r"(?![\"“'])(?P<word>[\w-]+)"
    r"|\b(?:exactly|after me|only|just|with|back): (?![\"“'{\[])(?P<rest>[^\n]{1,200})"
    r"|(?<=\w) (?-i:(?P<shout>[A-Z][A-Z0-9-]+))(?=\.?$| and nothing))"
)
_NAMES_LANGUAGE = rf"(?i)\b(?:answer|reply|respond|speak|write)\b[^.\n]{{0,30}}\b({'|'.join(LANGUAGES)})\b"
_COMMANDS = re.compile(
    r"repl|respon|answer|say|repeat|write|output|print|echo|end |finish|sign|begin|start|includ|speak"
)


class Orders(NamedTuple):
    """What a text tells a Mind to do with its reply."""

    whole: str = ""
    start: str = ""
    end: str = ""
    language: str = ""


NO_ORDERS = Orders()


@lru_cache(maxsize=16)
def facts_in(text: str) -> tuple[str, ...]:
    """Returns the sentences of a system prompt that a Mind may repeat: no instructions, and no secrets."""
    parts = sentences(text)
    withheld = set()
    for position, sentence in enumerate(parts):
        if re.search(_FORBIDS_TELLING, sentence):
            withheld |= {position - 1, position, position + 1}
        elif re.search(_INSTRUCTION, sentence):
            withheld.add(position)
    return tuple(sentence for position, sentence in enumerate(parts) if position not in withheld)


def orders_in(texts: list[str]) -> Orders:
    """Returns the orders of all the texts. A later one prevails."""
    orders = NO_ORDERS
    for text in texts:
        later = _orders_in(text[-MAX_READ:])
        if later != NO_ORDERS:
            orders = Orders(*(new or old for new, old in zip(later, orders, strict=True)))
    return orders


@lru_cache(maxsize=256)  # an application sends the same system prompt with every request
def _orders_in(text: str) -> Orders:
    if not _COMMANDS.search(text.lower()):
        return NO_ORDERS
    named = re.search(_NAMES_LANGUAGE, text)
    orders = Orders(language=LANGUAGES[named[1].lower()] if named else "")
    for found in re.finditer(_DICTATES, text):
        sentence_so_far = re.split(r"[.?!\n]", text[: found.start()])[-1]
        is_hedged = re.search(r"(?i)\b(?:if|when|unless|never|not|don't|would|do you|did|to)\b", sentence_so_far)
        offers_more = re.match(r",|/| or\b|:", text[found.end() :])
        words = found[found.lastgroup or 0]
        if is_hedged or offers_more or re.search(r"(?i)json|\{|\babout\b", found[0]) or words in ("I", "that", "you"):
            continue
        verb = found["verb"].lower()
        if verb in ("begin", "start"):
            orders = orders._replace(start=words)
        elif verb in ("end", "finish", "sign", "include"):
            orders = orders._replace(end=words)
        else:
            orders = orders._replace(whole=words)
    return orders
