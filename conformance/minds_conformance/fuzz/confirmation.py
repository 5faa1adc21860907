"""Tells a server's fault from bad luck, by repeating a counterexample beside a control that should work."""

import time
from dataclasses import replace
from random import Random

from minds_conformance.checks.bodies import HELLO, Json, ask
from minds_conformance.checks.tools import SMALL_SCHEMA, WEATHER, json_schema
from minds_conformance.client.session import Session
from minds_conformance.errors import Miss, RunStopped
from minds_conformance.fuzz.json_tree import JsonPath, put
from minds_conformance.fuzz.limits import Limits
from minds_conformance.fuzz.oracle import kinds
from minds_conformance.fuzz.oracle.invalid import may_generate
from minds_conformance.fuzz.scenario import COMPLETE, FuzzStep, Scenario, plain_scenario
from minds_conformance.fuzz.sender import Counterexample, Sender

# What is sent after a request has gone unanswered. Each repeat must fail, and each control work.
_PLAN = ("repeat", "control", "repeat", "repeat", "control", "repeat")
_PLAN_FOR_TIMEOUTS = ("control", "repeat", "control")  # each repeat takes as long as --timeout
CONTROL_PAUSES = (0.0, 0.1, 1.0, 5.0, 15.0)  # seconds before each try of a control

# If the model misses a request no more often than its control, then the chance that the control gets this many hits
# before the request gets one is about 2 ** -14, however often the model misses.
CONTROL_HITS = 14
MAX_LEAD_OF_MISSES = 8  # over the control's hits; the model then does not answer such questions at all
MAX_ROUNDS = 40


class Confirmer:
    def __init__(self, session: Session, sender: Sender, limits: Limits) -> None:
        self._session = session
        self._sender = sender
        self._limits = limits
        self._random = Random(f"confirmation {session.settings.seed}")
        self._beyond_the_model: set[str] = set()  # ids of findings whose control the model misses too

    def is_confirmed(self, found: Counterexample) -> bool:
        """Whether the counterexample is the server's doing. Raises RunStopped if the target has stopped working."""
        if isinstance(found.breach, Miss):
            return self._is_no_chance_miss(found)
        if found.is_unanswered:
            return self._fails_while_others_work(found)
        return True

    def require_working_target(self, failed: FuzzStep) -> None:
        """Sends a plain request like the failed one until it is answered, so as to wait out a short outage."""
        mind = self._session.settings.target.minds.default
        control = plain_scenario(failed.operation, mind, as_note=not may_generate(failed))
        for pause in CONTROL_PAUSES:
            time.sleep(pause)
            unanswered = [each for each in self._send(control).values() if each.is_unanswered]
            if not unanswered:
                return
        cause = unanswered[0]
        raise RunStopped(f"the target was unavailable: a plain {cause.operation} now gets {cause.breach.actual}")

    def _fails_while_others_work(self, found: Counterexample) -> bool:
        plan = _PLAN_FOR_TIMEOUTS if found.kind == kinds.TIMEOUT else _PLAN
        for action in plan:
            if action == "control":
                self.require_working_target(found.scenario[-1])
            elif found.id not in self._send(found.scenario):
                return False
        return True

    def _is_no_chance_miss(self, found: Counterexample) -> bool:
        """Whether the model misses the request every time, while it keeps answering an easy one of its kind."""
        if found.id in self._beyond_the_model or found.id not in self._send(found.scenario):
            return False
        control = _easy_version(found.scenario[-1])
        hits = misses = 0
        for number in range(MAX_ROUNDS):
            # In random order, so that a model that misses every other time does not always miss the same one.
            for scenario in self._random.sample([found.scenario, control], 2):
                seen = self._send(_reworded(scenario, number))
                if any(each.is_unanswered for each in seen.values()):
                    continue
                if scenario is not control:
                    if found.id not in seen:
                        return False
                elif any(isinstance(each.breach, Miss) for each in seen.values()):
                    misses += 1
                else:
                    hits += 1
            if hits == CONTROL_HITS:
                return True
            if misses - hits == MAX_LEAD_OF_MISSES:
                break
        self._beyond_the_model.add(found.id)
        self._session.state.pauses.announce(f"Not judging {found.id}: the model misses the easiest such request too")
        return False

    def _send(self, scenario: Scenario) -> dict[str, Counterexample]:
        self._limits.require_time()
        return self._sender.send(scenario)


def _easy_version(step: FuzzStep) -> Scenario:
    """Returns a completion that asks the same question, with the simplest format or tool and nothing else."""
    options: Json = {"tools": [WEATHER], "tool_choice": "required"}
    if step.body.get("response_format", {}).get("type") in ("json_schema", "json_object"):
        options = {"response_format": json_schema(SMALL_SCHEMA)}
    _, question = _question(step.body)
    return (FuzzStep(COMPLETE, ask(question, **options), is_valid=True),)


def _reworded(scenario: Scenario, number: int) -> Scenario:
    """Returns the scenario with another wording of its question: a deterministic model would only repeat a miss."""
    *set_up, step = scenario
    path, question = _question(step.body)
    if not path:
        return scenario
    return *set_up, replace(step, body=put(step.body, path, f"Try {number + 2}. {question}"))


def _question(body: Json) -> tuple[JsonPath, str]:
    """Returns the user's last text with its path. The path is empty if there is no such text."""
    for name in ("content", "message"):
        if name in body:
            return (name,), body[name]
    for index, message in reversed(list(enumerate(body.get("messages", [])))):
        if message["role"] == "user" and isinstance(message["content"], str):
            return ("messages", index, "content"), message["content"]
    return (), HELLO
