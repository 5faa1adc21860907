"""Reads ECMA-262 patterns, and the Python spellings that pydantic users write."""

import re
from math import inf

from .engine import property_test
from .terms import (
    BOUNDARY,
    END,
    NO_BOUNDARY,
    START,
    WORD,
    Backreference,
    Chars,
    Either,
    Group,
    Look,
    Ranges,
    Repeat,
    Series,
    Term,
    complement,
)

MAX_DEPTH = 40
SPACES = [(9, 13), (32, 32), (0xA0, 0xA0), (0x2000, 0x200A), (0x2028, 0x2029), (0x3000, 0x3000)]
CLASS_ESCAPES: dict[str, Ranges] = {"d": [(48, 57)], "w": WORD.ranges, "s": SPACES}
CLASS_ESCAPES |= {letter.upper(): complement(ranges) for letter, ranges in CLASS_ESCAPES.items()}
POSIX_CLASSES = {"alpha": "AZaz", "digit": "09", "alnum": "09AZaz", "upper": "AZ", "lower": "az"}
POSIX_CLASSES |= {
    "xdigit": "09AFaf",
    "space": "\t\r  ",
    "punct": "!/:@[`{~",
    "print": " ~",
    "ascii": "\0\x7f",
}
CONTROL_ESCAPES = {"t": 9, "n": 10, "v": 11, "f": 12, "r": 13, "0": 0, "b": 8}
ANCHOR_ESCAPES = {"b": BOUNDARY, "B": NO_BOUNDARY, "A": START, "Z": END, "z": END}
QUANTIFIERS = {"*": (0, inf), "+": (1, inf), "?": (0, 1)}


class Parser:
    """Raises ValueError with a clause that says what is wrong."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.at = 0
        self.flags = ""
        self.group_names: list[str] = []
        self.has_backreferences = False

    def parse(self) -> Term:
        term = self._alternatives(0)
        if self.at < len(self.source):
            raise ValueError("closes a group that is not open")
        return term

    def _take(self, expression: str) -> re.Match[str] | None:
        match = re.compile(expression).match(self.source, self.at)
        if match:
            self.at = match.end()
        return match

    def _skip(self, text: str) -> bool:
        found = self.source.startswith(text, self.at)
        if found:
            self.at += len(text)
        return found

    def _next(self, complaint: str) -> str:
        if self.at == len(self.source):
            raise ValueError(complaint)
        self.at += 1
        return self.source[self.at - 1]

    def _alternatives(self, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise ValueError(f"nests groups more than {MAX_DEPTH} deep")
        branches: list[list[Term]] = [[]]
        while self.at < len(self.source) and self.source[self.at] != ")":
            if self._skip("|"):
                branches.append([])
            elif "x" not in self.flags or not self._take(r"\s+|#.*"):
                branches[-1].append(self._quantified(self._atom(depth)))
        terms = [branch[0] if len(branch) == 1 else Series(branch) for branch in branches]
        return terms[0] if len(terms) == 1 else Either(terms)

    def _quantified(self, term: Term) -> Term:
        symbol = self.source[self.at : self.at + 1]
        if symbol in QUANTIFIERS:
            self.at += 1
            least, most = QUANTIFIERS[symbol]
        elif symbol == "{" and (match := self._take(r"\{(?=,?[0-9])([0-9]{0,9})(,?)([0-9]{0,9})\}")):
            least = int(match[1] or 0)
            most = float(match[3] or inf) if match[2] else least
            if least > most:
                raise ValueError("has a repeat count whose bounds are out of order")
        else:
            return term
        self._take(r"[?+]")  # how eagerly it repeats does not matter here
        if term.longest:
            return Repeat(term, least, most)
        return term if least else Series(())

    def _atom(self, depth: int) -> Term:
        char = self._next("ends early")
        if char in QUANTIFIERS:
            raise ValueError(f"has nothing for {char} to repeat")
        match char:
            case "(":
                term = self._group(depth + 1)
                self._next("leaves a group open")
                return term
            case "[":
                return self._class()
            case "^" | "$":
                return START if char == "^" else END
            case ".":
                return Chars([] if "s" in self.flags else [(10, 10), (13, 13)], negated=True)
            case "\\":
                return self._escape()
        return self._chars(ord(char))

    def _group(self, depth: int) -> Term:
        name = ""
        if self._skip("?"):
            if match := self._take(r"(<?)([=!])"):
                return Look(self._alternatives(depth), is_ahead=not match[1], must_match=match[2] == "=")
            if match := self._take(r"P=(\w+)(?=\))"):
                return self._backreference(match[1])
            if match := self._take(r"([aimsux]+)(?=\))|#[^)]*"):
                self.flags += match[1] or ""
                return Series(())
            if match := self._take(r"([aimsux]*)(?:-([imsx]+))?:|>"):
                outer = self.flags
                self.flags = "".join(flag for flag in outer + (match[1] or "") if flag not in (match[2] or ""))
                term, self.flags = self._alternatives(depth), outer
                return term
            if not (match := self._take(r"P?<([\w$]+)>")):
                raise ValueError("has a kind of group that is not supported")
            name = match[1]
        self.group_names.append(name)
        number = len(self.group_names)
        return Group(self._alternatives(depth), number)

    def _backreference(self, name: str) -> Term:
        number = self.group_names.index(name) + 1 if name in self.group_names else 0
        number = int(name) if name.isdecimal() and len(name) < 4 else number
        if not 0 < number <= len(self.group_names):
            raise ValueError(f"refers to a group {name[:40]} that does not come before it")
        self.has_backreferences = True
        return Backreference(number)

    def _escape(self) -> Term:
        letter = self.source[self.at : self.at + 1]
        if letter in ANCHOR_ESCAPES:
            self.at += 1
            return ANCHOR_ESCAPES[letter]
        if letter in "k123456789" and (match := self._take(r"k<([\w$]+)>|([1-9][0-9]?)")):
            return self._backreference(match[1] or match[2])
        escaped = self._escaped_chars()
        return self._chars(escaped) if isinstance(escaped, int) else escaped

    def _escaped_chars(self) -> int | Chars:
        letter = self._next("ends with a backslash")
        if letter in CLASS_ESCAPES:
            return Chars(CLASS_ESCAPES[letter])
        if letter in "pP" and (match := self._take(r"\{([\w= -]{1,60})\}|([A-Z])")):
            name = match[1] or match[2]
            return Chars([], [(name, letter == "p", property_test(name))])
        if letter == "u" and (match := self._take(r"(?i)(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})")):
            return ord(bytes.fromhex(match[1] + match[2]).decode("utf-16-be"))
        if letter in "xuU":
            digits = {"x": 2, "u": 4, "U": 8}[letter]
            if match := self._take(rf"\{{([0-9a-fA-F]{{1,6}})\}}|([0-9a-fA-F]{{{digits}}})"):
                return min(int(match[1] or match[2], 16), 0x10FFFF)
        if letter == "c" and (match := self._take("[A-Za-z]")):
            return ord(match[0]) % 32
        return CONTROL_ESCAPES.get(letter, ord(letter))

    def _class(self) -> Chars:
        negated = self._skip("^")
        ranges: list[tuple[int, int]] = []
        properties = []
        while not self._skip("]"):
            members = [self._class_member()]
            if not self.source.startswith("-]", self.at) and self._skip("-"):
                low, high = members[0], self._class_member()
                if isinstance(low, int) and isinstance(high, int):
                    if low > high:
                        raise ValueError("has a range whose ends are out of order")
                    ranges.append((low, high))
                    continue
                members += [ord("-"), high]
            for member in members:
                if isinstance(member, int):
                    ranges.append((member, member))
                else:
                    ranges += member.ranges
                    properties += list(member.properties)
        return Chars(self._cased(ranges), properties, negated)

    def _class_member(self) -> int | Chars:
        char = self._next("leaves a character class open")
        if char == "[" and (match := self._take(rf":({'|'.join(POSIX_CLASSES)}):\]")):
            ends = POSIX_CLASSES[match[1]].encode()
            return Chars(list(zip(ends[::2], ends[1::2], strict=True)))
        return self._escaped_chars() if char == "\\" else ord(char)

    def _chars(self, point: int) -> Chars:
        return Chars(self._cased([(point, point)]))

    def _cased(self, ranges: list[tuple[int, int]]) -> Ranges:
        if "i" not in self.flags:
            return ranges
        return ranges + [
            (max(low, first) ^ 32, min(high, last) ^ 32)
            for low, high in ranges
            for first, last in ((65, 90), (97, 122))
            if low <= last and high >= first
        ]
