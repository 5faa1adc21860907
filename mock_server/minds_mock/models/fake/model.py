"""How a fake Mind answers: with a call to a tool that matches the question, with JSON, or in prose."""

from minds_mock.models.fake.repeats import kept_answer
from minds_mock.models.fake.speech import Speech
from minds_mock.models.protocol import Answer, Prompt


class FakeModel:
    async def answer(self, prompt: Prompt) -> Answer:
        options = prompt.options
        # Tools and JSON need the sampler, which is imported late as it would slow down every start.
        if options.tools:
            from minds_mock.models.fake.tool_use import call_tools

            if calls := await call_tools(prompt):
                return Answer("", tool_calls=calls)
        if content := kept_answer(prompt):
            return Answer(content)
        speech = Speech(prompt)
        if options.json_format or (speech.mentions_json and not options.survey):
            from minds_mock.models.fake.json_reply import answer_in_json

            if answer := await answer_in_json(speech):
                return answer
        answer = speech.answer()
        answer.picture = prompt.picture_subject
        return answer
