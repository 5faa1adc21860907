"""Stock Schemathesis, run on the served spec, finds no 5xx and no response that breaks the spec."""

import sys
from pathlib import Path

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_the_resources_and_the_streams_fit_the_served_spec(api, minds, run, tmp_path):
    mind, audience = api.new_mind(), minds.audience_ids["buyers"]
    study = api.data("POST", "/studies", {"name": "Fuzzed", "audienceIds": [audience]})["id"]
    api.events(study)
    ids = {
        "mindId": mind,
        "audienceId": audience,
        "studyId": study,
        "itemId": api.data("POST", f"/minds/{mind}/knowledge", {"link": "https://a.test", "description": "A"})["id"],
        "messageId": api.data("GET", f"/studies/{study}")["messages"][-1]["id"],
    }
    pinned = "".join(f'"path.{name}" = "{value}"\n' for name, value in ids.items())
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{pinned}")
    run(
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{minds.base_url}/openapi.json", "--header", f"Authorization: Bearer {minds.api_key}"),
        *("--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", "4", "--seed", "1"),
        *("--exclude-tag", "chats", "--exclude-method", "DELETE"),  # or the ids would be gone halfway
    )
    journal = minds.journal()
    assert len({entry.operation for entry in journal if entry.status < 300}) >= 24
    assert {entry.operation for entry in journal if entry.streamed} >= {"askStudy"}
