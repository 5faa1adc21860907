"""What the fuzzer sends. Nothing in here touches the network."""
