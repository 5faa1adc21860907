"""The characters to try for a class, the most readable first."""

from string import ascii_lowercase, ascii_uppercase

from .terms import Chars

ASCII = ascii_lowercase + ascii_uppercase + "1234567890" + "-_.!@#$%&*+/:=?, ;'\"()<>[]{}^`|~\\\t\n"
# A few members of each common script and Unicode category, for classes given as \p{...}.
WORLD = "éüñÉÜÑαβΩабЯאבابकखกขあいアイ中文한글აԱሀঅஅ😀🚀🇵€©°±«»—¿²½Ⅳ٣\u0301\u093e\u00a0\u200d\u01c5\u02b0\ue000"
WISHED_LETTERS = "example"
PER_RANGE = 64


def members_of(chars: Chars) -> list[str]:
    if not chars.negated and not chars.properties:
        if len(chars.ranges) == 1 and chars.ranges[0][0] == chars.ranges[0][1] < 0xD800:
            return [chr(chars.ranges[0][0])]
        world = ""
    else:
        world = WORLD
    if chars.negated:
        points = [high + 1 for _, high in chars.ranges]
    else:
        points = [p for low, high in chars.ranges[:8] for p in range(low, min(high + 1, low + PER_RANGE))]
    own = [chr(point) for point in points if point < 0xD800 or 0xE000 <= point <= 0x10FFFF]
    readable = [char for char in ASCII if char in chars]
    rare = [char for char in dict.fromkeys((*world, *own)) if char not in ASCII and char in chars]
    return readable + sorted(rare, key=lambda char: not char.isprintable())


def wished_at(position: int) -> str:
    letter = WISHED_LETTERS[position % len(WISHED_LETTERS)]
    return letter + letter.upper() + str((position + 1) % 10)
