"""Decides what a correct server may answer. It looks only at requests and replies, so it holds while shrinking too.

`invalid` says why a request must be refused, `valid` whether it must be accepted, and `promises` what the reply to
it must then hold. `replies` applies all three, and names each violation by one of the `kinds`.
"""
