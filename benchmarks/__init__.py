"""Speed and cost, measured beside the peers. Run with `make bench`."""
