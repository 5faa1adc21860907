"""Makes the scenarios that the fuzzer sends; `schedule` puts them in order. Nothing in here touches the network."""
