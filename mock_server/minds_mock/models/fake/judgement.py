"""What a Mind makes of a subject, before any of it is put into words."""

import zlib
from collections.abc import Set
from functools import lru_cache
from itertools import chain

from minds_mock.models.fake import aspects
from minds_mock.models.fake.aspects import Aspect
from minds_mock.models.fake.persona import Profile
from minds_mock.models.fake.stance import stance_on
from minds_mock.models.words import stems

MAX_BACKGROUND = 4  # sentences of a persona that may explain a reason

_ALL_ASPECTS = chain(aspects.SECONDARY, aspects.OF_A_TOPIC, aspects.OF_PRINCIPLE, *aspects.USUAL.values())
_CUES = {aspect.name: frozenset(stems(aspect.cues)) for aspect in _ALL_ASPECTS}


class Judgement:
    """It follows from the Mind, the subject and the seed alone, so a Mind agrees with itself however it is asked."""

    def __init__(self, subject: str, kind: str, profile: Profile, mind_id: str, seed: int) -> None:
        self.stance = stance_on(subject, mind_id, seed)
        self.taste = zlib.crc32(f"{seed}/{subject}/{mind_id}".encode()) >> 4  # picks among equally good words
        self.aspects = self._weighed(subject, kind, profile)
        self.background = _background(profile, self.aspects[0])

    def point(self, kind: str, turn: int, is_in_favour: bool) -> tuple[str, str]:
        """Returns the name of an aspect, and the "pro", the "con" or the "fix" that the Mind sees in it.

        Its own side gets the first aspect, the third and so on, so that none is both praised and blamed.
        """
        own, other = self.aspects[::2], self.aspects[1::2]
        first, then = (own, other) if (kind == "pro") == is_in_favour else (other, own)
        rounds = first + first + then + then  # each aspect has two wordings
        turn %= len(rounds)
        aspect = rounds[turn]
        wordings = {"pro": aspect.pros, "con": aspect.cons, "fix": aspect.fixes}[kind]
        return aspect.name, wordings[(self.taste // 16 + rounds[:turn].count(aspect)) % 2]

    def _weighed(self, subject: str, kind: str, profile: Profile) -> list[Aspect]:
        """Returns what the Mind weighs, in order: first what the subject or its persona points to."""
        usual: tuple[Aspect, ...] = aspects.USUAL[kind]
        start = self.taste % len(usual)
        order = usual[start:] + usual[:start]
        personal = topical = order
        if kind == "offer":
            order += aspects.SECONDARY
            personal = order + aspects.OF_PRINCIPLE
            topical = aspects.OF_A_TOPIC + personal
        of_subject = _pointed_to(stems(subject).keys(), topical)
        of_persona = _pointed_to(profile.interests, personal)
        first = of_subject + of_persona if self.taste % 5 else of_persona + of_subject
        by_name = {aspect.name: aspect for aspect in (*first, *order)}
        return list(by_name.values())


judge = lru_cache(maxsize=4096)(Judgement)  # an interview asks many questions about one subject


def _pointed_to(words: Set[str], among: tuple[Aspect, ...]) -> list[Aspect]:
    return [aspect for aspect in among if not _CUES[aspect.name].isdisjoint(words)]


def _background(profile: Profile, aspect: Aspect) -> str:
    """Returns what the Mind can say of itself that bears on the aspect, or else who it is."""
    facts = [fact.rstrip(".!") for fact in profile.facts[:MAX_BACKGROUND] if fact.startswith("I ")]
    for fact in facts:
        if not _CUES[aspect.name].isdisjoint(stems(fact)):
            return fact
    return facts[0] if facts and facts[0].startswith("I am a") else ""
