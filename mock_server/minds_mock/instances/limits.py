"""The limits on callers' schemas. A step is about a microsecond of work."""

CALL_STEPS = 500_000  # to compile all the schemas of one request
GENEROUS_STEPS = 60_000  # for a value with optional parts, before settling for a bare one
INSTANCE_STEPS = 150_000  # for one answer, before falling back to the value found while compiling
INLINE_STEPS = 6_000  # on the event loop, for one schema
INLINE_CALL_STEPS = 30_000  # on the event loop, for one request

SCHEMA_BYTES = 1024 * 1024
SUBSCHEMAS = 10_000
COMPOSITION_DEPTH = 128  # $ref, allOf and the like, applied to one and the same value
# Under recursion that depth recurs at each level of the value, on the validator's native stack.
COMPOSITION_DEPTH_WITH_REFERENCES = 32
NUMBER_DIGITS = 400
PATTERN_LENGTH = 10_000
PATTERN_DEPTH = 40

VALUE_BYTES = 1024 * 1024
VALUE_DEPTH = 128
VALUE_PARTS = 20_000
STRING_LENGTH = 200_000

CACHE_BYTES = 8 * 1024 * 1024
