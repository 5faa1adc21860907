"""Generated requests: `cases` makes them, `oracle` judges the replies, and `campaign` ties the two together."""

from minds_conformance.fuzz.campaign import fuzz

__all__ = ["fuzz"]
