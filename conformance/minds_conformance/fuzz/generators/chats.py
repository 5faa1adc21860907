"""Generates new chats, and sequences of messages, notes and deletes on them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from random import Random

from minds_conformance.checks.bodies import HELLO, NOTE, Json
from minds_conformance.checks.chats import selection
from minds_conformance.client.api import Api
from minds_conformance.fuzz.json_tree import replace_strings
from minds_conformance.fuzz.oracle.valid import is_acceptable
from minds_conformance.fuzz.scenario import CREATE, DELETE, SEND, FuzzStep, Scenario

# Words that people really put in a title, and that a server must give back as they are.
_TITLE_WORDS = (
    *("Q3", "review", "O'Brien", '"draft"', "R&D", "<b>", "50%", "a/b", "a\\b", "#7", "{x}", "null", "007"),
    *("Zoë", "Straße", "Ж", "研究", "한글", "مرحبا", "😀"),
)
_LONG_CHAT = 32  # notes; more than a server keeps whole, or summarises at once
_SPELLINGS = (str.lower, str.upper, str.title)


def chat_selections(owner: Api) -> list[Json]:
    """Returns a selection for each kind of chat that the target file allows, a single Mind first."""
    target = owner.session.settings.target
    selections = [selection(owner)]
    if target.minds.second:
        selections.append(selection(owner, "multi"))
    if target.audiences.default:
        selections.append(selection(owner, "study"))
    return selections


def chat_sweep(owner: Api) -> Iterator[Scenario]:
    """Yields each kind of chat from creation to after its deletion, a long chat, two chats, and edge selections."""
    note, delete = FuzzStep(SEND, NOTE, is_valid=True), FuzzStep(DELETE, is_valid=True)
    message = FuzzStep(SEND, {"content": HELLO}, is_valid=True)
    upper_case_ids = {each: each.upper() for each in (*_mind_ids(owner), *_audience_ids(owner))}
    for chosen in chat_selections(owner):
        named = chosen | {"name": " ".join(_TITLE_WORDS), "description": " ".join(reversed(_TITLE_WORDS))}
        yield _creation(chosen), note, message, delete, message, note, delete
        yield (_creation(named),)
        yield (_creation(replace_strings(chosen, upper_case_ids)),)
    single = _creation(selection(owner))
    yield single, *[note] * _LONG_CHAT, message, message
    yield single, single, replace(delete, chat=1), note
    yield (FuzzStep(CREATE, {"mindIds": [owner.mind] * 200}),)
    yield (_creation({"mindId": owner.mind.upper(), "mindIds": [], "audienceIds": []}),)
    yield (_creation({"mindIds": [owner.mind, owner.mind.upper()]}),)
    for one, other in combinations([*chat_selections(owner), {"mindIds": [owner.mind]}], 2):
        if one.keys() != other.keys():
            yield (_creation(one | other),)


def random_creation(random: Random, owner: Api) -> FuzzStep:
    """Returns a new chat with the target's own Minds and Audiences: repeated, in any case, empty or mixed."""
    mind_ids, audience_ids = _mind_ids(owner), _audience_ids(owner)
    fields = {
        "mindId": _ids(random, mind_ids, 1)[0],
        "mindIds": _ids(random, mind_ids, random.randint(0, 5)),
        "audienceIds": _ids(random, audience_ids, random.randint(0, 3)) if audience_ids else [],
        "name": _title(random),
        "description": _title(random),
    }
    chosen = random.sample(list(fields), random.randint(1, len(fields)))
    return _creation({name: fields[name] for name in chosen})


def random_sequence(random: Random, owner: Api) -> Scenario:
    """Returns one or two new chats, and then messages, notes, refused messages and deletes in any order."""
    steps = []
    for _ in range(random.randint(1, 2)):
        steps.append(_creation(random.choice(chat_selections(owner))))
    for _ in range(random.randint(2, 12)):
        chat = random.randint(0, 1)
        choices = [
            FuzzStep(SEND, NOTE, is_valid=True, chat=chat),
            FuzzStep(SEND, {"content": HELLO}, is_valid=True, chat=chat),
            FuzzStep(SEND, {}, chat=chat),
            FuzzStep(DELETE, is_valid=True, chat=chat),
        ]
        steps += random.choices(choices, weights=[4, 2, 1, 1])
    return tuple(steps)


def _creation(body: Json) -> FuzzStep:
    return FuzzStep(CREATE, body, is_valid=is_acceptable(FuzzStep(CREATE, body)))


def _mind_ids(owner: Api) -> list[str]:
    minds = owner.session.settings.target.minds
    return [each for each in (minds.default, minds.second, minds.namesake, minds.public) if each]


def _audience_ids(owner: Api) -> list[str]:
    audience = owner.session.settings.target.audiences.default
    return [audience] if audience else []


def _ids(random: Random, ids: list[str], length: int) -> list[str]:
    spelled = []
    for each in random.choices(ids, k=length):
        spell = random.choice(_SPELLINGS)
        spelled.append(spell(each))
    return spelled


def _title(random: Random) -> str:
    return " ".join(random.choices(_TITLE_WORDS, k=random.randint(1, 8)))
