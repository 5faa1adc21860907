"""Models that stand between the mock and its fake Minds, to change what those are given or what they say."""

from random import Random

from msgspec.structs import replace

from harness_support.tampering import current_request
from minds_mock.models.fake import FakeModel
from minds_mock.models.protocol import Answer


class TamperedModel:
    """`tamper` is `async (prompt, forward) -> Answer`, where `await forward(prompt)` asks the fake Minds.

    It acts on one operation, or on all.
    """

    def __init__(self, tamper, operation=None):
        self._tamper = tamper
        self._operation = operation

    async def answer(self, prompt):
        if self._operation in (None, current_request.get().operation):
            return await self._tamper(prompt, FakeModel().answer)
        return await FakeModel().answer(prompt)


def is_given(operation=None, **changes):
    """A model whose prompt has other fields. Each change is a function of the true prompt."""

    async def tamper(prompt, forward):
        return await forward(replace(prompt, **{name: change(prompt) for name, change in changes.items()}))

    return TamperedModel(tamper, operation)


def without_background(*sources, when=lambda prompt: True):
    def kept(prompt):
        return [each for each in prompt.background if each.source not in sources or not when(prompt)]

    return is_given(background=kept)


def with_each_text(change, operation=None, role=None):
    """`change(text)` gives what the model sees of each message, or of those of one role."""

    def changed(prompt):
        return [
            replace(each, text=change(each.text)) if role in (None, each.role) else each for each in prompt.messages
        ]

    return is_given(operation, messages=changed)


def with_each_file(change):
    """`change(text)` gives what the model sees of each attached file."""

    def changed(message):
        return replace(message, files=tuple(replace(file, text=change(file.text)) for file in message.files))

    return is_given(messages=lambda prompt: [changed(message) for message in prompt.messages])


def with_options(**changes):
    return is_given(options=lambda prompt: replace(prompt.options, **changes))


def declining(seed):
    """A model that declines half the time, whatever it is asked for: a fact, JSON or a call."""
    chance = Random(seed)

    async def tamper(prompt, forward):
        answer = await forward(prompt)
        if chance.random() < 0.5:
            return Answer("I would rather not go into that.", value=answer.value)
        return answer

    return TamperedModel(tamper)


def answering_one_question():
    """A model that answers only the last of a message's questions."""

    def shortened(message):
        *earlier, last = message.text.split("? ")
        return replace(message, text=last) if earlier and last.endswith("?") else message

    return is_given(messages=lambda prompt: [shortened(message) for message in prompt.messages])
