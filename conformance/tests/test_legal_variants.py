"""No correct server may fail."""

import pytest

from harness_support import outcomes
from harness_support.variants import VARIANTS


@pytest.mark.parametrize("name", VARIANTS)
def test_a_legal_variant_passes(stage, name):
    variant = VARIANTS[name]
    stage.serve(variant.make(), variant.around)
    stage.target["base_url"] += variant.prefix
    run = stage.run(*(["--strict"] if variant.keeps_shoulds else []))
    binding = {result.id for result in run.requirements if result.level == "MUST" or variant.keeps_shoulds}
    assert {rule: why for rule, why in outcomes(run, "failed", "blocked").items() if rule in binding} == {}
    assert run.exit_code == 0
    # Without streams, the guide's one promise about them cannot be exercised.
    assert run.verdict == ("partial" if name == "nothing_beyond_the_guide" else "conformant")
    assert not run.leftovers
