"""What each key of a target file means, with an example. `init` and the reports show these lines."""

from collections.abc import Mapping

_ID = "00000000-0000-4000-8000-000000000000"

GUIDE = {
    "accounts.owner": ("{api_key_env: MINDS_API_KEY}", "runs most rules"),
    "accounts.owner.name": ("{api_key_env: MINDS_API_KEY, name: Olivia Owner}", "with the account holder's name"),
    "accounts.other": ("{api_key_env: MINDS_OTHER_KEY}", "unrelated to owner; can use minds.public"),
    "accounts.exhausted": ("{api_key_env: MINDS_EXHAUSTED_KEY}", "can create chats, has no responses left"),
    "accounts.metered": ("{api_key_env: MINDS_METERED_KEY, allowance: 3}", "this many responses left; none is spent"),
    "accounts.rate_limited": ("{api_key_env: MINDS_LIMITED_KEY}", "20 requests a minute or fewer; all are used up"),
    "accounts.chat_capped": ("{api_key_env: MINDS_CAPPED_KEY}", "at its plan's cap on chats"),
    "accounts.no_web_search": ("{api_key_env: MINDS_NO_WEB_KEY}", "its workspace has web search off"),
    "minds.default": (_ID, "owned, ready, source policy auto"),
    "minds.second": (_ID, "like default, with another name"),
    "minds.namesake": (_ID, "like default, with the same name"),
    "minds.shared": (_ID, "shared by a teammate"),
    "minds.team": (_ID, "in the team's workspace"),
    "minds.public": (_ID, "someone else's, public; every account can use it"),
    "minds.forbidden": (_ID, "someone else's, private"),
    "minds.not_ready": (_ID, "owned, still training"),
    "minds.failing": (_ID, "public; every generation fails unexpectedly"),
    "minds.knowledge_only": (
        f'{{id: {_ID}, grounded_question: "...?", ungrounded_question: "...?"}}',
        "owned, with that policy; its knowledge covers the first question only",
    ),
    "audiences.default": (_ID, "owned; every member is ready"),
    "audiences.forbidden": (_ID, "someone else's, private"),
    "audiences.training": (_ID, "owned; some members are still training"),
    "audiences.not_ready": (_ID, "owned; no member can answer or is training"),
    "audiences.unpaid": (_ID, "from the marketplace, not paid for"),
    "study_response": (
        f"{{study_id: {_ID}, message_id: cm0answer, mind_id: {_ID}}}",
        "one Mind's answer in a Study of owner's, with no thread on it yet",
    ),
    "study_response.question": (
        f'{{study_id: {_ID}, message_id: cm0answer, mind_id: {_ID}, question: "...?", answer: Word}}',
        "with a question that only the Study's context answers, and a word of the answer",
    ),
    "chats.revoked": (_ID, "owner's, on a Mind whose grant has been withdrawn"),
    "uploads.own": ('{path: chat/me/notes.txt, question: "...?", answer: Word}', "owner's; it holds the answer"),
    "uploads.shared": ('{path: chat/them/data.csv, question: "...?", answer: Word}', "shared through their Study"),
    "uploads.signed": ('{url: "https://...", question: "...?", answer: Word}', "a validly signed chat-file URL"),
    "uploads.foreign": ("{path: chat/them/notes.txt}", "exists; owner has no right to it"),
    "uploads.failing": ("{path: chat/me/corrupt.pdf}", "owner's; processing it fails"),
    "uploads.slow": ("{path: chat/me/huge.pdf}", "owner's; processing it times out"),
    "models.retired": ("gpt-4o-mini", "an id that this target forwards"),
    "models.without_tools": ("{model: gemini-3.5-flash-lite, provider: google}", "refuses a forced tool call"),
    "model_connections.full": (f"{{id: {_ID}, revision: 1}}", "owner's team's; with structured output and tools"),
    "model_connections.text_only": (f"{{id: {_ID}, revision: 1}}", "verified for text and streaming only"),
    "model_connections.failing": (f"{{id: {_ID}, revision: 1}}", "its endpoint is down"),
}
# Fields that extend another entry, and so share its line.
_EXTENDS = {"accounts.owner.name": "accounts.owner", "study_response.question": "study_response"}


def example_lines(key: str) -> str:
    section, _, _ = _EXTENDS.get(key, key).rpartition(".")
    line = _line(key, GUIDE[key][0])
    return f"{section}:\n  {line}" if section else line


def render_target(base_url: str, found: Mapping[str, str]) -> str:
    """A target file with the YAML values in `found`, and every other key as a comment."""
    lines, current = [f"base_url: {base_url}"], None
    for key, (example, _) in GUIDE.items():
        section = _EXTENDS.get(key, key).rpartition(".")[0]
        if section != current:
            lines += ["", f"{section}:"] if section else [""]
            current = section
        lines.append(("  " if section else "") + ("" if key in found else "# ") + _line(key, found.get(key, example)))
    lines += ["", "unsupported: []  # recall: its Minds cannot repeat a fact (a stubbed model); streaming: no streams"]
    return "\n".join(lines) + "\n"


def _line(key: str, value: str) -> str:
    return f"{_EXTENDS.get(key, key).rpartition('.')[2]}: {value}  # {GUIDE[key][1]}"
