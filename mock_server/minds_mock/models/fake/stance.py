"""What a Mind thinks of a topic: a number from 0 (against) to 1 (in favour), from which all its answers follow."""

import re
import zlib
from collections.abc import Sequence
from math import erf, sqrt

from minds_mock.models.words import stems

# How much of a stance is the Mind's temper, the topic's general appeal, and this Mind's taste for this topic.
TEMPER, APPEAL, TASTE = 0.3, 0.3, 0.8
MAX_READ = 2000  # characters
GOODWILL = 0.1  # people are a little more often for than against

# Words that put an option on a scale from against to in favour.
FAVOURABLE = """yes agree positive like love likely good great excellent high satisfied interested buy support approve
    definitely probably important appealing often always true promoter accept favorable favourable excited happy"""
UNFAVOURABLE = """no disagree negative dislike hate unlikely bad poor terrible low dissatisfied unsatisfied uninterested
    oppose reject unimportant unappealing rarely never false detractor unfavorable unfavourable skeptical sceptical
    awful skip pass"""
UNDECIDED = "neutral maybe mixed unsure undecided neither medium moderate average sometimes passive might sure fair"
STRONG = {
    "strongly",
    "very",
    "extremely",
    "definitely",
    "love",
    "hate",
    "excellent",
    "terrible",
    "always",
    "never",
    "all",
}
_SIDES = dict.fromkeys(FAVOURABLE.split(), 1) | dict.fromkeys(UNFAVOURABLE.split(), -1)
_FEELINGS = {"love", "good", "great", "excellent", "satisfied", "happy", "hate", "bad", "poor", "terrible", "awful"}
_UNDECIDED = frozenset(UNDECIDED.split())


def stance_on(subject: str, mind_id: str, seed: int) -> float:
    """Each word has its own share, so topics that share words get similar stances."""
    words = stems(subject) or {subject: None}
    liking = 0.0
    for word in words:
        liking += APPEAL * _draw(f"{seed}/{word}") + TASTE * _draw(f"{seed}/{word}/{mind_id}")
    total = GOODWILL + TEMPER * _draw(f"{seed}/{mind_id}") + liking / sqrt(len(words))
    return min(0.999, (1 + erf(total / sqrt(2))) / 2)


def on_scale(stance: float, low: int, high: int) -> int:
    return low + int(stance * (high - low + 1))


def ranked(options: Sequence[str], stance: float, mind_id: str, seed: int) -> list[str]:
    """Returns the options, the Mind's favourite first. Degrees of agreement follow its stance on the topic."""
    if degrees := degrees_of(options):
        return sorted(degrees, key=lambda option: abs(degrees[option] - stance))
    return sorted(options, key=lambda option: -stance_on(option.lower(), mind_id, seed))


def degrees_of(options: Sequence[str]) -> dict[str, float]:
    """Returns the stance that each option stands for, if they are degrees such as "agree" and "strongly disagree"."""
    degrees = {}
    for option in options:
        degree = _degree(option.lower().replace("_", " ").replace("-", " ").split())
        if degree is not None:
            degrees[option] = degree
    return degrees if len(degrees) > len(options) / 2 and len(set(degrees.values())) > 1 else {}


def tone_of(text: str) -> float | None:
    """Returns how favourable a text is, by its clauses with a word that takes a side."""
    clauses = re.split(r"[.,;:!?\"]| but ", text[-MAX_READ:].lower().replace("n't", " not"))
    words = [[word for word in clause.split() if word in _FEELINGS or word == "not"] for clause in clauses]
    degrees = [degree for degree in map(_degree, words) if degree is not None]
    return sum(degrees) / len(degrees) if degrees else None


def _degree(words: list[str]) -> float | None:
    if not _UNDECIDED.isdisjoint(words):
        return 0.5
    sides = [_SIDES[word] for word in words if word in _SIDES]
    if not sides or len(words) > 5:
        return None
    side = -1 if "not" in words else min(sides)
    return 0.5 + side * (0.2 if STRONG.isdisjoint(words) else 0.4)


def _draw(key: str) -> float:
    """Returns a number that depends only on the key, with a mean of 0 and a deviation of 1."""
    # A checksum alone is linear, so similar keys would give related numbers.
    mixed = (zlib.crc32(key.encode()) ** 2 >> 16) % 65536
    return (mixed / 65535 - 0.5) * sqrt(12)
