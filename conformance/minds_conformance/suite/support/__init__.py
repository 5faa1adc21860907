"""What only the suite's tests share. What the fuzzer can use too is in `checks`."""
