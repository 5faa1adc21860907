"""Puts the mock behind a function that tampers with its traffic, and runs the gate against that."""

from harness_support.stage import Stage, outcomes
from harness_support.tampering import Request, Response, after, before, chain, error

__all__ = ["Request", "Response", "Stage", "after", "before", "chain", "error", "outcomes"]
