"""JSON and tool arguments agree with the question, with tool results and with the Mind's opinion."""

import json

import pytest

from minds_mock.models.protocol import Message, ToolCall

INTEGER, NUMBER, STRING = {"type": "integer"}, {"type": "number"}, {"type": "string"}
STRINGS = {"type": "array", "items": STRING}


def record(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


def tool(name, description="", **properties):
    return {"name": name, "description": description, "parameters": record(**properties)}


def answered(name, result, **arguments):
    call = ToolCall(name, arguments, "1")
    return Message("assistant", "", tool_calls=(call,)), Message("tool", result, answers_call=call)


def names_of(answer):
    return [call.name for call in answer.tool_calls]


@pytest.mark.parametrize(
    ("question", "properties", "expected"),
    [
        ("What is the weather in Berlin?", {"city": STRING}, ["Berlin"]),
        (
            "New York, in fahrenheit",
            {"place": STRING, "unit": {"enum": ["celsius", "fahrenheit"]}},
            ["New York", "fahrenheit"],
        ),
        ("Fly to Rome from Paris", {"origin": STRING, "destination": STRING}, ["Paris", "Rome"]),
        ("How far is it between Madrid and Porto?", {"origin": STRING, "destination": STRING}, ["Madrid", "Porto"]),
        ("Book Alice a room in Oslo", {"city": STRING, "guestName": STRING}, ["Oslo", "Alice"]),
        ("Book 4 nights for two adults", {"adults": INTEGER, "nights": INTEGER}, [2, 4]),
        ("Add the numbers 12.5 and -3.", {"a": NUMBER, "b": NUMBER}, [12.5, -3]),
        ("Solve it for c=5, a=2", {"a": NUMBER, "c": NUMBER}, [2, 5]),
        ("Show 500 rows, or 20", {"limit": INTEGER | {"maximum": 50}}, [20]),
        ("Send 1,250.00 EUR", {"amount": NUMBER, "currency": STRING}, [1250, "EUR"]),
        ("Send 1.250,50 euros", {"amount": NUMBER, "currency": STRING}, [1250.5, "EUR"]),
        ("We raised $2.5 million", {"amount": INTEGER}, [2_500_000]),
        (
            "Convert USD to EUR",
            {"source": {"enum": ["EUR", "USD"]}, "target": {"enum": ["EUR", "USD"]}},
            ["USD", "EUR"],
        ),
        ("Write to bob@corp.io.", {"to": STRING | {"format": "email"}}, ["bob@corp.io"]),
        (
            "Meet on 2026-03-04 at 14:00",
            {"date": STRING, "at": STRING | {"format": "time"}},
            ["2026-03-04", "14:00:00Z"],
        ),
        ("Meet on March 4th, 2027 at 2:30 pm", {"date": STRING, "time": STRING}, ["2027-03-04", "14:30"]),
        ("Start on 4 March at 14:00", {"start": STRING | {"format": "date-time"}}, ["2026-03-04T14:00:00Z"]),
        ("Play 'Let It Be' by The Beatles", {"artist": STRING, "title": STRING}, ["The Beatles", "Let It Be"]),
        ("Average 3, 5 and 10", {"numbers": {"type": "array", "items": NUMBER}}, [[3, 5, 10]]),
        ("Buy milk, eggs and brown bread", {"items": STRINGS}, [["milk", "eggs", "brown bread"]]),
        ("Where is order ORD-991?", {"order_id": STRING}, ["ORD-991"]),
        ("Close 7 and CASE-12", {"case": STRING | {"pattern": r"^CASE-\d+$"}}, ["CASE-12"]),
        ("Why is the sky blue?", {"query": STRING}, ["Why is the sky blue?"]),
        ("Please escalate", {"do": {"oneOf": [{"const": "refund"}, {"const": "escalate"}]}}, ["escalate"]),
        ("List them without details", {"details": {"type": "boolean"}}, [False]),
        ("Go", {"size": INTEGER | {"default": 25}, "tag": STRING | {"examples": ["new"]}}, [25, "new"]),
    ],
)
def test_the_question_fills_the_arguments_of_one_call(ask, question, properties, expected):
    [call] = ask(question, tools=[tool("act", **properties)], must_call=True).tool_calls
    assert list(call.arguments.values()) == expected


def test_optional_arguments_are_given_only_when_the_question_speaks_of_them(ask):
    forecast = tool("get_forecast", city=STRING, days=INTEGER, language=STRING)
    forecast["parameters"]["required"] = ["city"]
    assert ask("Forecast for Oslo", tools=[forecast]).tool_calls[0].arguments == {"city": "Oslo"}
    assert ask("Forecast for Oslo, 3 days", tools=[forecast]).tool_calls[0].arguments == {"city": "Oslo", "days": 3}


def test_a_field_s_description_finds_what_the_user_said_earlier(ask):
    schema = record(first=STRING | {"description": "The brand of my kettle"})
    said = ["The brand of my kettle is Hob.", "Fill in the form."]
    assert ask(*said, schema=schema).parsed == {"first": "Hob"}


TOOLS = [tool("get_weather", city=STRING), tool("get_local_time", city=STRING), tool("delete_account")]


def test_two_requests_make_two_calls_and_one_at_a_time_if_need_be(ask):
    question = "What is the weather in Berlin and what is the local time in Tokyo?"
    calls = ask(question, tools=TOOLS).tool_calls
    assert calls == [ToolCall("get_weather", {"city": "Berlin"}), ToolCall("get_local_time", {"city": "Tokyo"})]
    assert ask(question, *answered("get_weather", "fog"), tools=TOOLS, parallel_calls=False).tool_calls == calls[1:]


@pytest.mark.parametrize("name", ["final_result", "WeatherReport"])
def test_under_required_an_answered_tool_gives_way_to_the_one_for_the_answer(ask, name):
    tools = [*TOOLS, tool(name, "The weather", city=STRING, degrees=INTEGER, summary=STRING)]
    question = "What is the weather in Oslo?"
    assert names_of(ask(question, tools=tools, must_call=True)) == ["get_weather"]
    [call] = ask(question, *answered("get_weather", "Fog, 4°C", city="Oslo"), tools=tools, must_call=True).tool_calls
    assert call.name == name
    assert (call.arguments["city"], call.arguments["degrees"]) == ("Oslo", 4)
    assert "Fog" in call.arguments["summary"]


@pytest.mark.parametrize(
    "result", ['{"order": {"state": "SHIPPED", "item_count": 3}}', "It was shipped, with 3 items."]
)
def test_a_tool_s_result_fills_a_format(ask, result):
    schema = record(status={"enum": ["lost", "shipped"]}, items=INTEGER)
    said = ["Where is my order?", *answered("find_order", result)]
    assert ask(*said, schema=schema).parsed == {"status": "shipped", "items": 3}
    assert ask(*said, "And now as a form, please.", schema=schema).parsed["status"] == "shipped"


def test_a_result_s_text_finds_a_field_of_another_name(ask):
    said = ["What is the weather in Paris?", *answered("get_weather", '{"city": "Paris", "sky": "Sunny"}')]
    value = ask(*said, schema=record(city=STRING, weather=STRING, advice=STRING)).parsed
    assert (value["city"], value["weather"]) == ("Paris", "Sunny")
    assert "Sunny" in value["advice"]


def test_free_text_reads_like_text(ask):
    schema = record(pros=STRINGS, cons=STRINGS, summary=STRING, note=STRING | {"maxLength": 30})
    value = ask("Give 3 pros and cons of oat milk.", schema=schema).parsed
    assert len({*value["pros"], *value["cons"]}) == 6
    assert all(len(text.split()) > 3 for text in (*value["pros"], *value["cons"], value["note"]))
    assert "oat milk" in value["summary"]


@pytest.mark.parametrize(("text", "expected"), [("I love it", "positive"), ("It is not good", "negative")])
def test_a_text_is_classified_by_its_tone(ask, text, expected):
    schema = record(sentiment={"enum": ["positive", "neutral", "negative"]})
    assert ask(f'Classify this review: "{text}"', schema=schema).parsed == {"sentiment": expected}


@pytest.mark.parametrize(
    "form",
    [
        'Answer with one JSON object only: {"score": <1 to 5>, "mood": "glad" | "sad", "reasons": ["..."]}',
        'Return JSON:\n```json\n{\n  score: number, // 1-5\n  mood: "glad/sad",\n  reasons: string[]\n}\n```',
        "Respond in JSON with the keys score (1-5), mood (glad or sad) and reasons.",
        'Output valid JSON with:\n- "score": an integer from 1 to 5\n- "mood": one of glad, sad\n- "reasons": a list',
        "Use this JSON schema: "
        + json.dumps(
            record(score=INTEGER | {"minimum": 1, "maximum": 5}, mood={"enum": ["glad", "sad"]}, reasons=STRINGS)
        ),
    ],
)
def test_json_that_the_prompt_asks_for_comes_as_json(ask, form):
    question = "What do you think of oat milk?"
    rating = ask(f"{question} Rate it from 1 to 5. Just the number.").content
    for answer in (ask(f"{question}\n{form}"), ask(Message("system", form), question)):
        value = json.loads(answer.content)
        assert list(value) == ["score", "mood", "reasons"]
        assert value["score"] == int(rating)
        assert value["mood"] in ("glad", "sad")
        assert all(len(reason.split()) > 3 for reason in value["reasons"])


@pytest.mark.parametrize("question", ["What do you think of JSON as a format?", "Answer in prose, not in JSON: tea?"])
def test_a_prompt_that_only_speaks_of_json_gets_prose(ask, question):
    assert not ask(question).content.startswith("{")
