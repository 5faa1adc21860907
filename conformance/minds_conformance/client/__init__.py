"""The one way to the target, for the suite, the fuzzer and clean-up alike.

A request goes from `Api` to `Session`, and then down a stack of transports: recovery, pacing, costs, the chat
register, HTTP.
"""
