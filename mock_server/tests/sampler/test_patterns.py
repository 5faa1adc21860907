import re

import pytest

from minds_mock.sampler import SchemaRefused

PATTERNS = [
    r"^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[@$!%*?&])[A-Za-z\d@$!%*?&]{8,}$",
    r"^(?=(?:.*\d){3})(?=(?:.*[A-Z]){2})(?!.*\s).{10,12}$",
    r"^(?!.*(.)\1)[a-c]{6}$",
    r"^(?!000|666)[0-8]\d{2}-(?!00)\d{2}-(?!0000)\d{4}$",
    r"^(?=.{1,253}$)((?!-)[A-Za-z0-9-]{1,63}(?<!-)\.)+[A-Za-z]{2,6}$",
    r"^(?!example)(?!.*e)[a-z]{5}$",
    r"^(?=.{40,}$)[a-z]+(?:_[a-z]+)+$",
    r"^[a-z]+\d?(?<=\d)$",
    r"\bcat\b.*\Bdog",
    r"^[A-Z]{2}\d{2}[A-Z0-9]{11,30}$",
    r"^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.\w+)*))?$",
    r"^arn:aws:[a-z0-9-]+:[a-z0-9-]*:\d{12}:.+$",
    r"^(\*|[0-5]?\d)( (\*|[0-5]?\d)){4}$",
    r"^(?P<year>\d{4})/(?P=year)$",
    r"^<(\w+)>.*</\1>$",
    r"(?i)^SELECT\s.+\sfrom\s\w+;\Z",
    r"(?x) ^ \d{3} - [a-f]+  $ # a comment",
    r"^[^\x00-\x7f]{3}$",
    r"^[\u4e00-\u9fff]+$",
    r"^\S+\s\W\D$",
    r"^a{,3}b{2}c{x}$",
    r"^(a|b|)*c?()$",
    r"^$|^x$",
    r"^\t\n\\\/\]$",
    r"^.{300,400}$",
    r"^(ab){200}$",
]


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_value_matches(pattern, sample):
    assert re.search(pattern, sample({"type": "string", "pattern": pattern}))


@pytest.mark.parametrize(
    ("pattern", "in_python"),
    [
        (r"^(?<word>[a-z]+)-\k<word>$", r"^([a-z]+)-\1$"),
        (r"^[\w-.]+@[^]$", r"^[\w.-]+@.$"),
        (r"^\u{1F600}\ud83d\ude80\cJ?$", "^😀🚀$"),
        (r"^\p{Script=Greek}+\P{L}$", r"^[Α-ω]+[\W\d_]$"),
        (r"^[\p{L}\p{M} '-]{1,255}$", r"^[a-z ]+$"),
        (r"^\p{Han}\p{Sc}$", r"^[\u4e00-\u9fff][$€]$"),
        (r"^[[:upper:]][[:digit:]]$", r"^[A-Z]\d$"),
    ],
)
def test_syntax_that_python_lacks(pattern, in_python, sample):
    assert re.search(in_python, sample({"type": "string", "pattern": pattern}))


@pytest.mark.parametrize(
    "keywords",
    [
        {"format": "email", "maxLength": 8},
        {"format": "email", "pattern": r"^[a-z]+\.[a-z]+@(acme|corp)\.(com|org)$"},
        {"format": "email", "pattern": r"^admin"},
        {"format": "date", "pattern": r"^19\d\d-12"},
        {"format": "date-time", "pattern": r"\+02:00$"},
        {"format": "uri", "pattern": r"^s3://.+\.csv$"},
        {"format": "uri", "pattern": r"^https://[a-z]+\.slack\.com/archives/[A-Z0-9]{9}$"},
        {"format": "uri", "pattern": r"^data:image/png;base64,"},
        {"format": "uri", "minLength": 200},
        {"format": "uri", "maxLength": 12},
        {"format": "uuid", "pattern": "^[0-9A-F-]+$"},
        {"format": "hostname", "pattern": r"\.internal$"},
        {"format": "ipv4", "pattern": r"^10\."},
        {"format": "duration", "pattern": r"^P\d+D$"},
        {"pattern": "^[a-z]+$", "not": {"pattern": "[aeiou]"}, "minLength": 3},
        {"pattern": r"^(?=.*\d)(?=.*[A-Z])\w+$", "minLength": 500},
        {"pattern": r"^\w+( \w+){2,}$", "minLength": 200, "maxLength": 200},
        {"allOf": [{"pattern": r"^(?=.*\d)(?!.*_)"}, {"pattern": r"^(?=.*[A-Z])\w{4}$"}]},
    ],
    ids=str,
)
def test_patterns_formats_and_lengths_hold_together(keywords, sample, second_opinion):
    schema = {"type": "string", **keywords}
    second_opinion(schema, sample(schema))


@pytest.mark.parametrize("pattern", ["^[A-Z]{2}$", r"^(?=.*\d)[a-z\d]{4}$", r"^SKU-\d+$"])
def test_one_pattern_gives_many_different_strings(pattern, sample, second_opinion):
    schema = {"type": "array", "items": {"type": "string", "pattern": pattern}, "minItems": 300, "uniqueItems": True}
    second_opinion(schema, sample(schema))


@pytest.mark.parametrize("pattern", ["(", ")", "[a", "*a", "a**", "a{3,1}", "[z-a]", "\\", r"\1", r"\p{Nope}", "(?<"])
def test_a_broken_pattern_is_refused(pattern, sample):
    with pytest.raises(SchemaRefused, match="the pattern"):
        sample({"pattern": pattern})


def test_a_pattern_for_local_times_overrules_the_format(sample):
    assert sample({"type": "string", "format": "time", "pattern": r"^\d\d:\d\d(:\d\d)?$"}) == "09:30"
