"""What a run will cost and how long it will take, said before it starts."""

from typing import NamedTuple

from minds_conformance.client.reply import Reply
from minds_conformance.scope import Profile
from minds_conformance.settings import Settings
from minds_conformance.target_file import REQUIRED_KEYS, fixtures
from minds_openapi.catalogue import testable_rules
from minds_reports.text import count

SLOW = 10  # seconds; a faster run needs no warning
RATE_WINDOW = 60


class Cost(NamedTuple):
    generations: float
    completions: float  # requests to that route, which may have a rate limit of its own
    requests: float


# With one key and one Mind, and with every fixture. A test keeps these close to what a run on the mock costs.
COSTS: dict[Profile, tuple[Cost, Cost]] = {
    "free": (Cost(0, 75, 465), Cost(0, 100, 920)),
    "quick": (Cost(60, 118, 575), Cost(200, 195, 1300)),
    "full": (Cost(140, 400, 960), Cost(350, 520, 1860)),
}


def estimate_cost(settings: Settings) -> Cost:
    optional = [key for key in fixtures() if key not in REQUIRED_KEYS]
    given = sum(bool(settings.target[key]) for key in optional) / len(optional)
    selected = sum(map(settings.scope.selects, testable_rules())) / len(testable_rules())
    least, most = COSTS[settings.scope.profile]
    return Cost(*(selected * (low + given * (high - low)) for low, high in zip(least, most, strict=True)))


def describe_estimate(settings: Settings, sample: Reply, workers: int) -> str:
    """Takes the target's pace and its rate limits from `sample`. Empty if the run will be over in a moment."""
    cost = estimate_cost(settings)
    seconds = cost.generations * sample.seconds / workers
    for header, requests in (("RateLimit-Limit", cost.requests), ("X-RateLimit-Limit", cost.completions)):
        if limit := sample.number(header):
            seconds = max(seconds, requests // limit * RATE_WINDOW)
    if seconds < SLOW:
        return ""
    duration = count(round(seconds / 60), "minute") if seconds >= 60 else count(round(seconds), "second")
    spending = f"{count(round(cost.requests), 'request')} and {count(round(cost.generations), 'generation')}"
    hint = " --profile quick costs less." if settings.scope.is_whole else ""
    return f"This run needs about {spending}, and will take about {duration}.{hint}"
