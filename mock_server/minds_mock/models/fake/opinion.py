"""A Mind's opinion on a question: its stance, its reasons, and the sentences that give them."""

import re
from functools import cached_property

from minds_mock.models.fake import lines
from minds_mock.models.fake.judgement import judge
from minds_mock.models.fake.persona import profile_of
from minds_mock.models.fake.stance import degrees_of, on_scale, ranked
from minds_mock.models.protocol import Prompt
from minds_mock.models.question import Question, Topic, read_question
from minds_mock.models.words import capitalised

LOOK_BACK = 8  # messages searched for what "it" stands for
DEFAULT_ITEMS = 3
USUAL_PRICE = 20
_OF_THE_MIND = ("think", "believe", "feel", "agree", "trust", "find", "see", "consider", "expect", "understand")
_RECURRING = r"month|week|subscription|\bapp\b|membership"
_AMOUNT = r"([$€£])(\d{1,6})|\b(\d{1,6})(?:\.\d\d)? ?(dollars|euros|pounds|USD|EUR|GBP)"


class Opinion:
    """Puts a judgement into words. Each reason is given once, so one object serves one answer."""

    def __init__(self, prompt: Prompt, question: Question) -> None:
        self.question = question
        self.topic = question.topic
        self._topic_kind = question.topic_kind
        self._has_chosen = bool(question.options) and not degrees_of(question.options)  # and speaks for its choice
        if not self.topic.subject and not self._has_chosen:
            self._look_back(prompt)
        self._profile = profile_of(prompt.mind)
        subject = self.topic.subject or (" ".join(sorted(question.options)) if self._has_chosen else "")
        self._judgement = judge(subject, self._topic_kind == "wording", self._profile, prompt.mind.id, prompt.seed)
        self._aspects = self._judgement.aspects
        self.stance = self._judgement.stance
        self.level = int(self.stance * 4)
        self.is_in_favour = self.level >= 2 or self._has_chosen
        self._prompt = prompt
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
            if self._topic_kind == "offer":
                self._topic_kind = earlier.topic_kind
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
            order = [option for option in order if not option.lower().startswith("none")] or order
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
        if question.intent in ("price", "spending"):
            return self.phrase("amount" if question.intent == "price" else "spending")
        return capitalised(self._aspects[0].name)

    # In words

    def sentences(self, count: int | None = None) -> list[str]:
        """Returns the answer as prose: as many sentences as its plan has, or `count`."""
        question = self.question
        said = [self.line(name) for name in self._plan()]
        is_named = self.topic.subject.rpartition(" ")[2] in said[0].lower()
        if question.intent == "yes_no" and self.topic.is_clear and not is_named:
            said.insert(1, self.line("verdict"))
        while count and len(said) < count:
            said.append(self.line(lines.FILLERS[len(said) % len(lines.FILLERS)]))
        return said[:count]

    def _plan(self) -> list[str]:
        question = self.question
        plan = list(lines.PLANS.get(question.intent, lines.PLANS["view"]))
        if question.intent == "ranking" and not question.options:
            plan = list(lines.PLANS["factors"])
        elif question.intent == "price" and not self._knows_a_price:
            plan[0] = "unpriced"
        elif question.intent == "choice" and len(self.picks) > 1:
            del plan[1]
        elif question.intent == "choice" and (self._topic_kind == "wording" or not self._has_chosen):
            plan[1] = "reason"
        if question.intent == "yes_no" and question.echo and question.echo[2].startswith("have "):
            del plan[1]  # what it has needs no reason
        elif question.intent == "degree" and "reasons" in question.labels:
            plan.append("reason")
        elif self._topic_kind == "past":
            plan = ["hindsight" if name == "reason" else name for name in plan]
        elif self._topic_kind == "belief":  # the price or the quality of a belief is no reason for it
            instead = "track_record" if self._is_about_behaviour else "experience"
            plan = [instead if name == "reason" else name for name in plan]
        if question.intent in lines.TAKE_FOLLOW_UPS:
            for intent, name in lines.FOLLOW_UPS.items():
                if intent in question.labels and intent != question.intent and name not in plan:
                    plan.append(name)
        return plan

    @property
    def _is_about_behaviour(self) -> bool:
        """Tells "Have you tried it?" from "Do you think that it works?"."""
        subject, auxiliary, rest = self.question.echo or ("", "", "")
        return subject == "I" and auxiliary in ("do", "did", "have") and not rest.startswith(_OF_THE_MIND)

    @property
    def _knows_a_price(self) -> bool:
        """Whether an amount is a fair guess: one was named, the thing is paid by the month, or a Study needs one."""
        is_guessable = re.search(_AMOUNT, self._prompt.question) or re.search(_RECURRING, self._prompt.question)
        return bool(is_guessable or self._prompt.options.survey)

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
        return f"{capitalised(introduction.format_map(self))}\n{self._items(slot, count)}"

    def _items(self, slot: str, count: int) -> str:
        return "\n".join(f"{number}. {capitalised(self.phrase(slot))}" for number in range(1, count + 1))

    def line(self, name: str) -> str:
        is_good = self.is_in_favour and not (name == "story" and "critical" in self.question.labels)
        side = "+" if is_good else "-"
        wordings = lines.LINES.get(name) or lines.LINES.get(name + side) or lines.LINES[f"{name}{self.level}"]
        self._variety = self._variety // 3 + 7
        return capitalised(wordings[self._variety % len(wordings)].format_map(self))

    def phrase(self, slot: str) -> str:
        """Returns the words for a slot of a line. Each further use of a slot gives another reason."""
        turn = self._used.get(slot, 0)
        self._used[slot] = turn + 1
        match slot:
            case "topic":
                return self.topic.text
            case "factor":
                factors = [aspect.name for aspect in self._aspects if aspect.name != self.topic.subject]
                return factors[turn % len(factors)]
            case "question":
                return self._aspects[turn % len(self._aspects)].question
            case "pro" | "con" | "fix":
                return self.point(slot, turn)[1]
            case "argument":
                return self.phrase("pro" if self.is_in_favour else "con")
            case "adjective":
                return _rotated(lines.ADJECTIVES[self.level], self._judgement.taste + turn)
            case "name" | "slogan":
                noun = " ".join(self.topic.subject.split()[:3]) or "choice"
                if slot == "name":
                    return _rotated(lines.NAMES, self._judgement.taste + turn).format(noun.title())
                return _rotated(lines.SLOGANS, self._judgement.taste + turn).format(noun)
            case "on_topic":
                takes_with = self._judgement.taste % 2 and "ing " not in self.topic.text
                lead_in = "With" if takes_with else "When it comes to"
                return f"{lead_in} {self.topic.text}, " if self.topic.is_clear else ""
            case "lure":
                return self._aspects[turn % len(self._aspects)].lure
            case "reason":
                return self._reason()
        return self._answer_phrase(slot)

    def _reason(self) -> str:
        """Returns the Mind's main reason, after its role if that is where the reason comes from."""
        aspect = self._aspects[0]
        reason = aspect.for_it if self.is_in_favour else aspect.against_it
        if self._judgement.is_in_character and self._profile.role and reason.startswith("I "):
            return f"{self._profile.role}, {reason}"
        return capitalised(reason)

    __getitem__ = phrase  # for `str.format_map`

    def _answer_phrase(self, slot: str) -> str:
        question = self.question
        match slot:
            case "yes_no":
                level = 3 - self.level if "critical" in question.labels else self.level
                echo = self._echo(self.says_yes)
                return f"{self.short_answer}, {echo}" if echo else lines.YES_OR_NO[level]
            case "habit":
                return self._echo(is_true=True) or "I would say"
            case "rating":
                low, high = question.scale or (1, 10)
                rating = on_scale(self.stance, low, high)
                return f"{rating} out of {high}" if low >= 0 else f"{rating} on that scale"
            case "amount":
                amount, template = self.price
                return template.format(amount)
            case "spending":
                return f"{on_scale(self.stance, 2, 12) * 10} dollars"
            case "quality":
                return question.quality
            case "choice":
                *others, last = (f'"{option}"' for option in self.picks)
                return f"{', '.join(others)} and {last}" if others else last
        return ", ".join(self.rank(question.options))

    def _echo(self, is_true: bool) -> str:
        if not self.question.echo:
            return ""
        subject, auxiliary, rest = self.question.echo
        if not is_true:
            return f"{subject} {auxiliary} not {rest}".replace("can not", "cannot")
        return f"{subject} {rest}" if auxiliary == "do" else f"{subject} {auxiliary} {rest}"

    def point(self, kind: str, turn: int) -> tuple[str, str]:
        """Returns the name of an aspect and a "pro", "con" or "fix" in it. Any other kind is of the Mind's own side."""
        if kind not in ("pro", "con", "fix"):
            kind = "pro" if self.is_in_favour else "con"
        return self._judgement.point(kind, turn, self.is_in_favour)


def _rotated(choices: tuple[str, ...], position: int) -> str:
    return choices[position % len(choices)]
