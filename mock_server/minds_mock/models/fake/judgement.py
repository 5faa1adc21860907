"""What a Mind makes of a subject, before any of it is put into words."""

import zlib
from collections.abc import Set
from functools import lru_cache

from minds_mock.models.fake.aspects import OF_AN_OFFER, OF_WORDING, Aspect
from minds_mock.models.fake.persona import Profile
from minds_mock.models.fake.stance import stance_on
from minds_mock.models.words import stems

_CUES = {aspect.name: frozenset(stems(aspect.cues)) for aspect in OF_AN_OFFER + OF_WORDING}


class Judgement:
    """It follows from the Mind, the subject and the seed alone, so a Mind agrees with itself however it is asked."""

    def __init__(self, subject: str, is_wording: bool, profile: Profile, mind_id: str, seed: int) -> None:
        self.stance = stance_on(subject, mind_id, seed)
        self.taste = zlib.crc32(f"{seed}/{subject}/{mind_id}".encode()) >> 4  # picks among equally good words
        usual = OF_WORDING if is_wording else OF_AN_OFFER
        self.aspects = _weighed(usual, profile.interests.union(stems(subject)), self.taste)
        self.is_in_character = not _CUES[self.aspects[0].name].isdisjoint(stems(profile.role))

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


judge = lru_cache(maxsize=4096)(Judgement)  # an interview asks many questions about one subject


def _weighed(usual: tuple[Aspect, ...], words: Set[str], taste: int) -> list[Aspect]:
    """Returns the aspects in the Mind's order. Those that its persona or the subject points to mostly come first."""
    start = taste % len(usual)
    order = [*usual[start:], *usual[:start]]
    if taste % 3:
        order.sort(key=lambda aspect: _CUES[aspect.name].isdisjoint(words))
    return order
