"""A Mind's opinion on a question: its stance, its reasons, and the sentences that give them."""

import re
import zlib
from collections.abc import Set
from functools import cached_property

from minds_mock.models.fake import aspects, lines
from minds_mock.models.fake.aspects import Aspect
from minds_mock.models.fake.persona import profile_of
from minds_mock.models.fake.stance import degrees_of, on_scale, ranked, stance_on
from minds_mock.models.protocol import Prompt
from minds_mock.models.question import Question, Topic, read_question
from minds_mock.models.words import capitalised, stems

LOOK_BACK = 8  # messages searched for what "it" stands for
MAX_BACKGROUND = 4  # sentences of a persona
DEFAULT_ITEMS = 3
USUAL_PRICE = 20
_AMOUNT = r"([$€£])(\d{1,6})|\b(\d{1,6})(?:\.\d\d)? ?(dollars|euros|pounds|USD|EUR|GBP)"
_ALL_ASPECTS = (*aspects.OF_AN_OFFER, *aspects.OF_A_TOPIC, *aspects.OF_PRINCIPLE, *aspects.OF_WORDING)
_CUES = {aspect.name: frozenset(stems(aspect.cues)) for aspect in _ALL_ASPECTS}


class Opinion:
    """The same Mind, seed and topic give the same stance and reasons, however the question is put."""

    def __init__(self, prompt: Prompt, question: Question) -> None:
        self.question = question
        self.topic = question.topic
        self._is_about_wording = question.is_about_wording
        self._has_chosen = bool(question.options) and not degrees_of(question.options)  # and speaks for its choice
        if not self.topic.subject and not self._has_chosen:
            self._look_back(prompt)
        self.stance = stance_on(self.topic.subject, prompt.mind.id, prompt.seed)
        self.level = int(self.stance * 4)
        self.is_in_favour = self.level >= 2 or self._has_chosen
        self._prompt = prompt
        self._profile = profile_of(prompt.mind)
        self._variety = prompt.turn_seed
        self._used: dict[str, int] = {}  # how often each slot was filled

    def _look_back(self, prompt: Prompt) -> None:
        """Takes the topic of "Why?" or "Would you buy it?" from the user's earlier messages."""
        for message in reversed(prompt.messages[max(0, prompt.asked_at - LOOK_BACK) : prompt.asked_at]):
            if message.role != "user":
                continue
            earlier = read_question(message.text)
            if earlier.options and not degrees_of(earlier.options):
                favourite = ranked(earlier.options, 0.5, prompt.mind.id, prompt.seed)[0]
                self.topic = Topic(favourite, favourite.lower())
                self._has_chosen = self.question.intent == "reasons"
            elif earlier.topic.subject and earlier.intent not in ("greeting", "thanks", "fact", "introduction"):
                self.topic = earlier.topic
            else:
                continue
            self._is_about_wording |= earlier.is_about_wording
            return

    # What it comes to

    @property
    def says_yes(self) -> bool:
        """To "Is it too expensive?", a Mind that is in favour says no."""
        return self.is_in_favour != ("critical" in self.question.labels)

    def rank(self, options: tuple[str, ...]) -> list[str]:
        stance = 1 - self.stance if "critical" in self.question.labels else self.stance
        return ranked(options, stance, self._prompt.mind.id, self._prompt.seed)

    @cached_property
    def picks(self) -> list[str]:
        """The option that the Mind picks, or several where the question allows that."""
        order = self.rank(self.question.options)
        if "several" in self.question.labels:
            return order[: on_scale(self.stance, 1, max(1, len(order) - 1))]
        return order[: self.question.items or 1]

    @cached_property
    def price(self) -> tuple[int, str]:
        """What the Mind would pay, around an amount that was named, and a template for writing it."""
        anchor, template = USUAL_PRICE, "{} dollars"
        for message in self._prompt.messages[-LOOK_BACK:]:
            if message.role == "user" and (found := re.search(_AMOUNT, message.text[:4000])):
                anchor = int(found[2] or found[3])
                template = found[1] + "{}" if found[1] else "{} " + found[4]
        return max(1, round(anchor * (0.5 + self.stance))), template

    @property
    def short_answer(self) -> str:
        """The answer as one value, such as a Study counts."""
        question = self.question
        if question.scale:
            return str(on_scale(self.stance, *question.scale))
        if question.options:
            return ", ".join(self.picks)
        if question.intent == "yes_no":
            return "Yes" if self.says_yes else "No"
        if question.intent == "price":
            return self.phrase("amount")
        return capitalised(self._aspects[0].name)

    # In words

    def sentences(self, count: int | None = None) -> list[str]:
        """Returns the answer as prose: as many sentences as its plan has, or `count`."""
        question = self.question
        plan = list(lines.PLANS.get(question.intent, lines.PLANS["view"]))
        if question.intent == "choice" and degrees_of(question.options):
            plan[1:] = ["reason", "but"]
        elif question.intent == "ranking" and not question.options:
            plan = list(lines.PLANS["factors"])
        for intent, name in lines.FOLLOW_UPS.items():
            is_second = intent in question.labels and intent != question.intent
            if is_second and question.intent in lines.TAKE_FOLLOW_UPS and name not in plan:
                plan.append(name)
        said = [self.line(plan[0])]
        if self.topic.subject and self.topic.text not in said[0] and not question.options:
            said.append(self.line("verdict"))
        said += filter(None, map(self.line, plan[1:]))
        while count and len(said) < count:
            said.append(self.line(lines.FILLERS[len(said) % len(lines.FILLERS)]))
        return said[:count]

    def as_list(self) -> str:
        """Returns the answer as a numbered list, or nothing if the question wants none."""
        question = self.question
        wants_list = question.items or "list" in question.labels or question.intent in ("names", "slogans")
        if not wants_list or question.options or question.scale or question.sentences:
            return ""
        count = question.items or DEFAULT_ITEMS
        if question.intent == "balance":
            return f"{self.line('verdict')}\nPros:\n{self._items('pro', count)}\nCons:\n{self._items('con', count)}"
        introduction, slot = lines.LISTS.get(question.intent, lines.LISTS["reasons"])
        if count == 1 and question.intent in lines.PLANS:
            return ""
        return f"{introduction.format_map(self)}\n{self._items(slot, count)}"

    def _items(self, slot: str, count: int) -> str:
        return "\n".join(f"{number}. {capitalised(self.phrase(slot))}" for number in range(1, count + 1))

    def line(self, name: str) -> str:
        if name == "self":
            return self._about_itself()
        side = "+" if self.is_in_favour else "-"
        wordings = lines.LINES.get(name) or lines.LINES.get(name + side) or lines.LINES[f"{name}{self.level}"]
        self._variety = self._variety // 3 + 7
        return capitalised(wordings[self._variety % len(wordings)].format_map(self))

    def _about_itself(self) -> str:
        if self._background and (self._variety % 2 or not self._profile.role):
            return self.line("background")
        return self.line("role") if self._profile.role else ""

    @cached_property
    def _background(self) -> str:
        """What the Mind can say of itself that bears on its first reason, or else who it is."""
        cues = _CUES[self._aspects[0].name]
        facts = [fact.rstrip(".!") for fact in self._profile.facts[:MAX_BACKGROUND] if fact.startswith("I ")]
        for fact in facts:
            if not cues.isdisjoint(stems(fact)):
                return fact
        return facts[0] if facts and facts[0].startswith("I am a") else ""

    def phrase(self, slot: str) -> str:
        """Returns the words for a slot of a line. Each further use of a slot gives another reason."""
        turn = self._used.get(slot, 0)
        self._used[slot] = turn + 1
        match slot:
            case "topic":
                return self.topic.text
            case "factor":
                return self._aspects[turn % len(self._aspects)].name
            case "question":
                return self._aspects[turn % len(self._aspects)].question
            case "pro" | "con" | "fix":
                return self.point(slot, turn)[1]
            case "argument":
                return self.phrase("pro" if self.is_in_favour else "con")
            case "adjective":
                return _rotated(lines.ADJECTIVES[self.level], self._taste + turn)
            case "name" | "slogan":
                noun = " ".join(self.topic.subject.strip("\"'“”").split()[:2]) or "choice"
                if slot == "name":
                    return _rotated(lines.NAMES, self._taste + turn).format(noun.title())
                return _rotated(lines.SLOGANS, self._taste + turn).format(noun)
            case "first_factor":
                return self._aspects[0].name
            case "background":
                return self._background
            case "role":
                return self._profile.role
        return self._answer_phrase(slot)

    __getitem__ = phrase  # for `str.format_map`

    def _answer_phrase(self, slot: str) -> str:
        question = self.question
        match slot:
            case "yes_no":
                level = 3 - self.level if "critical" in question.labels else self.level
                echo = self._echo(self.says_yes)
                return f"{self.short_answer}, {echo}" if echo else lines.YES_OR_NO[level]
            case "habit":
                return self._echo(is_true=True) or f"I deal with {self.topic.text}"
            case "rating":
                low, high = question.scale or (1, 10)
                rating = on_scale(self.stance, low, high)
                return f"{rating} out of {high}" if low >= 0 else f"{rating} on that scale"
            case "amount":
                amount, template = self.price
                return template.format(amount)
            case "choice":
                return " and ".join(f'"{option}"' for option in self.picks)
            case "last_choice":
                return f'"{self.rank(question.options)[-1]}"'
        return ", ".join(self.rank(question.options))

    def _echo(self, is_true: bool) -> str:
        if not self.question.echo:
            return ""
        subject, auxiliary, rest = self.question.echo
        if not is_true:
            return f"{subject} {auxiliary} not {rest}".replace("can not", "cannot")
        return f"{subject} {rest}" if auxiliary == "do" else f"{subject} {auxiliary} {rest}"

    # Reasons

    @cached_property
    def _taste(self) -> int:
        return zlib.crc32(f"{self._prompt.seed}/{self._subject}/{self._prompt.mind.id}".encode()) >> 4

    @property
    def _subject(self) -> str:
        return self.topic.subject or " ".join(sorted(self.question.options))

    @cached_property
    def _aspects(self) -> list[Aspect]:
        """What the Mind weighs, in order: first what its persona or the topic points to."""
        usual = aspects.OF_WORDING if self._is_about_wording else aspects.OF_AN_OFFER
        start = self._taste % len(usual)
        order = [*usual[start:], *usual[:start]]
        special = () if self._is_about_wording else aspects.OF_PRINCIPLE
        topical = () if self._is_about_wording else aspects.OF_A_TOPIC
        of_topic = _pointed_to(stems(self._subject).keys(), (*topical, *special, *order))
        of_persona = _pointed_to(self._profile.interests, (*order, *special))
        first = of_topic + of_persona if self._taste % 3 else of_persona + of_topic
        return list({aspect.name: aspect for aspect in first + order}.values())

    def point(self, slot: str, turn: int) -> tuple[str, str]:
        """Returns the name of an aspect, and the pro, the con or the fix that the Mind sees in it.

        Its own side gets the first aspect, the third and so on, so that none is both praised and blamed.
        """
        if slot not in ("pro", "con", "fix"):
            slot = "pro" if self.is_in_favour else "con"
        own, other = self._aspects[::2], self._aspects[1::2]
        is_own_side = (slot == "pro") == self.is_in_favour
        first, then = (own, other) if is_own_side else (other, own)
        rounds = [*first, *first, *then, *then]
        turn %= len(rounds)
        aspect = rounds[turn]
        wording = (self._taste // 16 + rounds[:turn].count(aspect)) % 2
        return aspect.name, {"pro": aspect.pros, "con": aspect.cons, "fix": aspect.fixes}[slot][wording]


def _pointed_to(words: Set[str], among: tuple[Aspect, ...]) -> list[Aspect]:
    return [aspect for aspect in among if not _CUES[aspect.name].isdisjoint(words)]


def _rotated(choices: tuple[str, ...], position: int) -> str:
    return choices[position % len(choices)]
