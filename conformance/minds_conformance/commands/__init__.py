"""One module for each subcommand of `minds-conformance`."""
