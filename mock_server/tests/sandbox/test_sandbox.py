"""Isolation and determinism."""

from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from minds_mock.testing import Sandbox


def session(api, number, tool):
    api.sandbox.script(f"Reply {number}", contains="scripted")
    api.sandbox.fail("generation_error", operation="createCompletion")
    chat = api.chat("ada", "maya")
    api.say(chat, f"My number is {number}.")
    api.say(chat, "What is my number?")
    api.complete()
    api.complete("Something scripted")
    api.complete("Weather in Oslo?", tools=[tool], responseMode="stream")
    api.say(api.study(), "Rate the Analytical Engine")
    return [replace(entry, headers={}) for entry in api.sandbox.journal()]  # the host has the port


def test_fifty_sandboxes_at_once_get_what_they_get_one_by_one(minds_server, api_for, weather_tool):
    def play(number):
        with minds_server.sandbox() as sandbox:
            return session(api_for(sandbox), number, weather_tool)

    with ThreadPoolExecutor(50) as pool:
        at_once = list(pool.map(play, range(50)))
    assert at_once == list(map(play, range(50)))


def test_any_process_gives_the_same_replies_for_a_seed(mock_process, api_for, weather_tool):
    def play(seed, hash_seed):
        with mock_process("--seed", seed, PYTHONHASHSEED=hash_seed) as process:
            return session(api_for(Sandbox(process.url)), 7, weather_tool)

    assert play("5", "1") == play("5", "2") != play("6", "1")


def test_another_client_in_the_same_sandbox_shifts_no_id(api, minds):
    alone = api.complete().json()
    minds.reset()
    api.complete("Somebody else's question")
    assert api.complete().json() == alone != api.complete().json()


def test_a_sandbox_sees_nothing_of_another_and_its_keys_end_with_it(api, minds_server, api_for):
    with minds_server.sandbox() as second:
        chat = api_for(second).chat()
        second.set_training(second.mind_id, "failed")
        assert [api.say(chat).status_code, api.complete().status_code] == [404, 200]
    assert api_for(second).complete().status_code == 401
