"""Models that stand between the mock and its fake Minds, to change what those are given or what they say."""

from msgspec.structs import replace

from minds_mock.models.fake import FakeModel


class TamperedModel:
    """`tamper` is `async (prompt, forward) -> Answer`, where `await forward(prompt)` asks the fake Minds."""

    def __init__(self, tamper):
        self._tamper = tamper

    async def answer(self, prompt):
        return await self._tamper(prompt, FakeModel().answer)


def is_given(**changes):
    """A model whose prompt has other fields. Each change is a function of the true prompt."""

    async def tamper(prompt, forward):
        return await forward(replace(prompt, **{name: change(prompt) for name, change in changes.items()}))

    return TamperedModel(tamper)


def without_background(*sources, when=lambda prompt: True):
    return is_given(background=lambda p: [each for each in p.background if each.source not in sources or not when(p)])


def with_each_message(change):
    return is_given(messages=lambda prompt: [change(message) for message in prompt.messages])
