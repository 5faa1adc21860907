"""Verifiers, request builders and the checks on every response: plain functions that the suite and the fuzzer share."""
