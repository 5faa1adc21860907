"""What a Mind can say about itself, from its description and its system prompt."""

import re
from functools import lru_cache
from typing import NamedTuple

from minds_mock.models.fake.instructions import facts_in
from minds_mock.models.protocol import Persona
from minds_mock.models.words import shorten, stems

MAX_READ = 4000  # characters of a description or a system prompt
MAX_SENTENCE = 240

_FROM_SECOND_PERSON = {"you are": "I am", "you're": "I am", "you were": "I was", "your": "my", "you": "I"}
_IRREGULAR = {"is": "am", "has": "have", "does": "do", "goes": "go", "was": "was", "doesn't": "don't"}
_ROLE_ENDINGS = ("er", "or", "ist", "ian", "ant", "dent", "rent", "eur", "ive", "yst", "ect", "ert", "ee", "man")
_ROLES = frozenset({"chef", "nurse", "poet", "coach", "lead", "head", "ceo", "cto", "cfo", "cmo", "mom", "mum", "dad"})


class Profile(NamedTuple):
    facts: tuple[str, ...]  # sentences in the first person
    role: str  # such as "As a baker"; empty without a discipline
    interests: frozenset[str]  # the stems of all this


def profile_of(mind: Persona) -> Profile:
    return _profile(mind.name, mind.discipline, mind.description[:MAX_READ], mind.system_prompt[:MAX_READ])


@lru_cache(maxsize=1024)
def _profile(name: str, discipline: str, description: str, system_prompt: str) -> Profile:
    facts = []
    for sentence in facts_in(description) + facts_in(system_prompt):
        spoken = in_first_person(shorten(sentence, MAX_SENTENCE), name)
        if sentence != "Created via API" and not _only_names(spoken, name, discipline):
            facts.append(spoken if spoken.endswith((".", "!", "…", "。")) else spoken + ".")
    interests = frozenset(stems(f"{discipline} {' '.join(facts)}"))
    return Profile(tuple(dict.fromkeys(facts)), _role(discipline), interests)


def _only_names(sentence: str, name: str, discipline: str) -> bool:
    return stems(sentence).keys() <= stems(f"{name} {discipline}").keys()


def in_first_person(sentence: str, name: str) -> str:
    if re.search(r"\b(?:I|[Mm]y)\b", sentence) or not sentence[0].isascii():
        return sentence
    if re.match(r"Your?\b", sentence):
        swapped = re.sub(r"(?i)\b(?:you are|you're|you were|your|you)\b", _swap_person, sentence)
        return swapped[0].upper() + swapped[1:]
    subjects = "|".join(map(re.escape, ("She", "He", name, name.partition(" ")[0])))
    if found := re.match(rf"(?:{subjects}) (\w.*)", sentence):
        # The verb after the subject, and those after "and", lose their ending.
        predicate = re.sub(r"(^(?:\w+ly |always |never |often )?| and )([\w']+s|doesn't)(?= )", _plain_verb, found[1])
        return "I " + re.sub(r"\b(?:her|his)\b(?= \w)", "my", predicate)
    if re.match(r"H(?:er|is) ", sentence):
        return "My" + sentence[3:]
    if re.match(r"An? ", sentence):
        return "I am a" + sentence[1:]
    return f"About me: {sentence}"


def _swap_person(found: re.Match[str]) -> str:
    return _FROM_SECOND_PERSON[found[0].lower()]


def _plain_verb(found: re.Match[str]) -> str:
    before, verb = found.groups()
    if verb in _IRREGULAR:
        return before + _IRREGULAR[verb]
    return before + re.sub(r"(?<=[cs]h)es$|(?<!s)s$", "", re.sub(r"(?<=\w\w)ies$", "y", verb))


def _role(discipline: str) -> str:
    """Tells a role, such as "baker", from a field, such as "marketing"."""
    if not discipline or not discipline.isascii():
        return ""
    if not any(word in _ROLES or word.endswith(_ROLE_ENDINGS) for word in discipline.lower().split()):
        return f"With my background in {discipline}"
    takes_an = discipline[0].lower() in "aeio" or discipline.lower().startswith(("ur", "un"))
    return f"As {'an' if takes_an else 'a'} {discipline}"
