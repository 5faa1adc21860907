"""The one way to the target, for the suite, the fuzzer and clean-up alike."""
