"""Streams and delays."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from minds_mock.http import connection

STREAM = {"responseMode": "stream"}


def test_a_waiting_stream_opens_at_once_and_has_heartbeats(api_in_process, monkeypatch):
    monkeypatch.setattr(connection, "HEARTBEAT_SECONDS", 0.02)
    api = api_in_process()
    api.sandbox.fail("delay", seconds=0.1)
    blocks = api.complete(**STREAM).text.split("\n\n")
    assert list(dict.fromkeys(block.partition("\n")[0].strip() for block in blocks)) == [
        *(":", "event: start", ": heartbeat", "event: result", "event: done", ""),
    ]


def test_a_client_that_leaves_cancels_the_generation_and_is_refunded(api, minds, wait_until):
    minds.set_limits(responses=1)
    minds.fail("delay", seconds=3600)
    with api.http.stream("POST", api.url(api.completion_path()), headers=api.headers, json=STREAM) as stream:
        assert "event: start" in stream.iter_lines()
    (entry,) = wait_until(minds.journal)
    assert (entry.status, entry.response) == (499, None)
    assert api.complete().status_code == 200


def test_a_delay_can_trip_a_client_s_timeout_and_holds_up_no_other_request(api, minds, wait_until):
    minds.fail("delay", seconds=3600)
    with pytest.raises(httpx.ReadTimeout):
        api.send("POST", api.completion_path(), json={}, timeout=httpx.Timeout(20, read=0.05))
    assert wait_until(minds.journal)[0].status == 499
    assert api.complete().status_code == 200


def test_a_delay_does_not_turn_a_malformed_request_into_a_stream(api, minds):
    minds.fail("delay", seconds=0.01)
    assert api.complete(model="gpt-0", **STREAM).status_code == 400


def test_of_two_slow_deletes_one_wins(api, minds):
    chat = api.chat()
    minds.fail("delay", times=2, seconds=0.1)
    with ThreadPoolExecutor() as pool:
        assert sorted(reply.status_code for reply in pool.map(api.delete, [chat, chat])) == [204, 404]


class SlowModel:
    cancelled = False

    async def answer(self, prompt):
        try:
            await asyncio.sleep(3600)
        finally:
            self.cancelled = True


@pytest.mark.parametrize("mode", ["sync", "stream"])
def test_a_client_that_leaves_cancels_a_model_that_is_thinking(api_in_process, wait_until, mode):
    model = SlowModel()
    api = api_in_process(model=model)
    with pytest.raises(httpx.ReadTimeout):
        api.send("POST", api.completion_path(), json={"responseMode": mode}, timeout=httpx.Timeout(20, read=0.1))
    assert (wait_until(api.sandbox.journal)[0].status, model.cancelled) == (499, True)
