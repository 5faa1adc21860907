import shlex
import signal
import socket
import sys

import pytest
import yaml

from minds_mock import server
from minds_mock.testing import Sandbox

MOCK = (sys.executable, "-m", "minds_mock")


def test_the_banner_s_curl_line_works_and_each_request_is_one_line(mock_process, program, run, http):
    with mock_process() as process:
        assert process.url.startswith("http://127.0.0.1:")
        assert process.banner[1].split() == ["key", "minds_your_api_key"]
        assert "Analytical Engine" in run(program("curl"), *shlex.split(process.banner[3])[2:])
        http.delete(f"{process.url}/api/v1/chats/%1b%0ax")
        assert process.stdout.readline().startswith("200 POST /api/v1/minds/4774888e")
        assert process.stdout.readline().startswith(r"401 DELETE /api/v1/chats/\x1b\nx  Send a valid key")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_a_quiet_mock_cleanly_during_a_delay(mock_process, api_for, stop):
    with mock_process("--quiet") as process:
        api = api_for(Sandbox(process.url))
        api.complete()
        api.sandbox.fail("delay", seconds=3600)
        url = api.url(api.completion_path())
        with api.http.stream("POST", url, headers=api.headers, json={"responseMode": "stream"}):
            process.send_signal(stop)
            assert process.communicate(timeout=20) == ("", "")
        assert process.returncode == 0


def test_it_serves_on_and_still_ends_while_nobody_reads_its_output(mock_process, http):
    with mock_process() as process:
        for _ in range(400):  # more than a pipe holds
            assert http.get(f"{process.url}/{'x' * 150}").status_code == 404
        process.terminate()
        assert process.wait(timeout=20) == 0


def test_the_target_file_is_there_once_the_mock_listens(mock_process, tmp_path):
    path = tmp_path / "new" / "target.yaml"
    with mock_process("--target-file", path) as process:
        assert yaml.safe_load(path.read_text())["base_url"] == process.url


def test_a_taken_port_is_named(run):
    with server.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on 127.0.0.1:{port}: Address already in use" in run(*MOCK, "--port", str(port), status=2)


def test_a_bad_fixtures_file_is_one_line(run, tmp_path):
    (tmp_path / "own.yaml").write_text("mind: {}")
    expected = "minds-mock: own.yaml, line 1: mind: unknown key; did you mean 'minds'?\n"
    assert run(*MOCK, "--fixtures", "own.yaml", status=2) == expected


def test_connections_neither_wait_for_nagle_nor_end_when_idle():
    with server.listen("127.0.0.1", 0) as listener:
        assert listener.proto == socket.IPPROTO_TCP
    assert server.Server(None).config.timeout_keep_alive >= 600


def test_the_target_file_s_questions_follow_the_fixtures_texts(mock_process, api_for, tmp_path):
    (tmp_path / "own.yaml").write_text(
        "uploads: {notes: {text: Hi. The ferry leaves from Stavanger.}, survey: {text: ''}}"
    )
    with mock_process("--fixtures", tmp_path / "own.yaml", "--target-file", tmp_path / "target.yaml") as process:
        uploads = yaml.safe_load((tmp_path / "target.yaml").read_text())["uploads"]
        own = uploads["own"]
        asked = {"role": "user", "content": own["question"], "metadata": {"attachedFiles": [{"path": own["path"]}]}}
        assert own["answer"] in api_for(Sandbox(process.url)).complete(None, history=[asked]).text
    assert (own["answer"], own["answer"] in own["question"], "shared" in uploads) == ("Stavanger", False, False)
