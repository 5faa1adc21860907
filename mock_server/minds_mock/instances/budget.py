"""Work is counted in steps, not in seconds, so that results do not depend on the machine."""


class OutOfSteps(Exception):
    """The work is given up."""


class NeedsThread(Exception):
    """The work is too long for the event loop, and is to be started again on a thread."""


class Budget:
    __slots__ = ("inline_limit", "limit", "path", "spent")

    def __init__(self, limit: int, inline_limit: float = float("inf")) -> None:
        self.limit = limit
        self.inline_limit = inline_limit
        self.spent = 0
        self.path = ""  # the part of the schema being worked on, which a refusal names

    def spend(self, steps: int) -> None:
        self.spent = spent = self.spent + steps
        if spent > self.inline_limit:
            raise NeedsThread
        if spent > self.limit:
            raise OutOfSteps


def scan_steps(steps: int, lookarounds: int, length: int) -> int:
    """The cost of a check that goes through `length` members, and again from each one for a lookaround."""
    return steps + steps * length // 64 + lookarounds * length * length // 1000
