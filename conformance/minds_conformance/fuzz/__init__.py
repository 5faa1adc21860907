"""The fuzzer: it sends generated requests and reports the replies that no correct server gives.

`generators` makes scenarios, `sender` sends one, and `oracle` judges its replies. `confirmation` tells a fault from
bad luck, `shrinking` makes the scenario small, and `campaign` runs all this in order.
"""

from minds_conformance.fuzz.campaign import fuzz

__all__ = ["fuzz"]
