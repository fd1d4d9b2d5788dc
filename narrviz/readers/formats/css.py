"""The little of CSS that says what a paragraph is: its space, indent, alignment and type.

tinycss2 parses the sheets. Selectors are matched here, from left to right as the tags open,
because the libraries that match them need a tree. A selector with more than names, classes, ids,
attributes, `:first-child` and the combinators ` `, `>` and `+` matches nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

Token = Any  # tinycss2 has no types
Values = Mapping[str, float | str]  # by property; lengths are in ems
Opener = Callable[[str, str], tuple[str, str]]  # a link and the file it is in: a name and a sheet

FIRST_CHILD = ":first-child"

_EMS = {"em": 1, "rem": 1, "ex": 0.5, "ch": 0.5, "lh": 1.2, "in": 6, "cm": 2.36, "mm": 0.236}
_EMS |= {"pc": 1, "pt": 1 / 12, "px": 1 / 16, "vh": 0.4}
_MEASURE = 30  # ems, of which a margin's percentage is taken
_SIDES = {"top": (0, 0, 0, 0), "bottom": (0, 0, 2, 2), "left": (0, 1, 1, 3)}  # of 1 to 4 values
_SHORTHANDS = {"class": ".", "id": "#"}
_BOXES = ("margin", "padding")
_LENGTHS = {"height", "font-size", *(f"{box}-{side}" for box in _BOXES for side in _SIDES)}
_WORDS = {"text-align", "font-style", "text-decoration", "text-decoration-line"}
# Far above what a book has. They bound what one element, and all sheets together, can cost.
_MOST_CHARACTERS, _MOST_SHEETS, _MOST_ALIKE, _LONGEST_INLINE = 2_000_000, 16, 200, 2000
_MOST_TOKENS = 1000  # in one rule


class _Step(NamedTuple):
    """One compound of a selector."""

    key: int
    names: frozenset[str]  # that the element must have
    after: int  # the key of the step before
    combinator: str  # that joins it to that step; none for the first
    specificity: tuple[int, int, int]
    values: Values  # of the last step only


class Match(NamedTuple):
    """The steps that an element meets, and that it or any around it does."""

    own: frozenset[int] = frozenset()
    within: frozenset[int] = frozenset()


class Sheets:
    """The style sheets of one work, and of those the ones in force on the page being read."""

    def __init__(self, opener: Opener | None = None) -> None:
        self._opener, self._page = opener, ""
        self._parsed: dict[str, tuple[list[str], dict[str, list[_Step]]]] = {}
        self._active: tuple[str, ...] = ()
        self._names: set[str] = set()
        self._length = self._steps = 0
        self._cascade = lru_cache(4096)(self._match)

    def turn_to(self, page: str) -> None:
        self._page, self._active = page, ()

    def link(self, link: str, source: str | None = None, depth: int = 0) -> None:
        if self._opener and depth < 3:
            name, sheet = self._opener(link, self._page if source is None else source)
            self.add(sheet, name, depth + 1)

    def add(self, sheet: str, source: str | None = None, depth: int = 0) -> None:
        if sheet not in self._parsed:
            if self._length + len(sheet) > _MOST_CHARACTERS:
                return
            self._length += len(sheet)
            self._parsed[sheet] = self._parse(sheet)
        if sheet not in self._active and len(self._active) < _MOST_SHEETS:
            for link in self._parsed[sheet][0][:_MOST_SHEETS]:
                self.link(link, source, depth)
            self._active += (sheet,)

    def match(self, names: set[str], parent: Match, previous: Match) -> tuple[Match, Values]:
        """`previous` is for the element before it in the same parent."""
        return self._cascade(self._active, frozenset(names & self._names), parent, previous.own)

    def _match(
        self, sheets: Sequence[str], names: frozenset[str], parent: Match, previous: frozenset[int]
    ) -> tuple[Match, Values]:
        met = {" ": parent.within, ">": parent.own, "+": previous}
        steps = sorted(
            (step.specificity, order, step)
            for order, sheet in enumerate(sheets)
            for name in names
            for step in self._parsed[sheet][1].get(name, ())
            if step.names <= names and (not step.combinator or step.after in met[step.combinator])
        )
        values = {name: value for *_, step in steps for name, value in step.values.items()}
        own = frozenset(step.key for *_, step in steps if not step.values)
        settled = own <= parent.within or len(parent.within) > _MOST_ALIKE
        return Match(own, parent.within if settled else parent.within | own), values

    def _parse(self, sheet: str) -> tuple[list[str], dict[str, list[_Step]]]:
        """What a sheet imports, and its steps by the rarest of the names that each asks for."""
        imports, steps = [], defaultdict[str, list[_Step]](list)
        for rule in _rules(sheet):
            if rule.type == "at-rule":
                imports += _imported(rule.prelude)
            elif values := _values(rule.content):
                for compounds in _selectors(rule.prelude):
                    every = [name for _, names in compounds for name in names if name != "*"]
                    ids, classes = (sum(n[0] in marks for n in every) for marks in ("#", ".[:"))
                    for left, (combinator, names) in enumerate(compounds, 1 - len(compounds)):
                        self._steps += 1
                        self._names |= names
                        alike = steps[min(names, key=lambda name: (name[0] not in "#.[", name))]
                        step = (self._steps, frozenset(names), self._steps - 1, combinator)
                        if len(alike) < _MOST_ALIKE:
                            rank = ids, classes, len(every)
                            alike.append(_Step(*step, rank, {} if left else values))
        return imports, steps


def names_of(tag: str, attributes: Mapping[str, str]) -> set[str]:
    """All that a selector can ask of an element itself."""
    names = {"*", tag}
    for key, value in attributes.items():
        marks = {f"[{key}=", _SHORTHANDS.get(key, f"[{key}=")}
        names |= {f"[{key}", *(mark + word for mark in marks for word in value.split())}
    return names


def cascaded(values: Values, inline: str) -> Values:
    """What the sheets give an element, under its own `style`, under what is `!important`."""
    if not values and not inline:
        return values
    merged = {**values, **_inline(inline[:_LONGEST_INLINE])}
    return merged | {name[1:]: value for name, value in merged.items() if name[0] == "!"}


def is_for_screens(media: str) -> bool:
    return any(medium.strip() in ("", "all", "screen") for medium in media.lower().split(","))


@lru_cache(1024)
def _inline(style: str) -> Values:
    return _values(tinycss2.parse_component_value_list(style, skip_comments=True))


def _rules(sheet: str) -> Iterator[Token]:
    try:
        rules = tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)
    except ValueError:  # a number with thousands of digits
        return
    for rule in rules:
        keyword = rule.lower_at_keyword if rule.type == "at-rule" else ""
        if rule.type == "qualified-rule" or keyword == "import":
            yield rule
        elif keyword == "media" and rule.content and is_for_screens(_spelt(rule.prelude)):
            inner = tinycss2.parse_rule_list(rule.content)
            yield from (rule for rule in inner if rule.type == "qualified-rule")


def _spelt(tokens: Sequence[Token]) -> str:
    return "".join(str(getattr(token, "value", "?")) for token in tokens)


def _imported(prelude: Sequence[Token]) -> list[str]:
    link, *media = [token for token in prelude if token.type != "whitespace"] or [None]
    if link is None or not is_for_screens(_spelt(media)):
        return []
    return [_spelt(link.arguments if link.type == "function" else [link]).strip()]


def _selectors(prelude: Sequence[Token]) -> Iterator[list[tuple[str, set[str]]]]:
    """Each selector as its compounds: the combinator before one, and the names in it."""
    compounds: list[tuple[str, set[str]]] = []
    combinator = mark = ""
    tokens: list[Token] = [*prelude, ","]
    for token in tokens:
        if token == ",":
            yield compounds
            compounds, combinator, mark = [], "", ""
        elif token in (">", "+") or token.type == "whitespace":
            combinator = token.value.strip() or combinator or " "
        elif token in (".", ":"):
            mark += token.value
        else:
            if combinator or not compounds:
                compounds.append((combinator if compounds else "", set()))
            compounds[-1][1].add(_name(token, mark))
            combinator = mark = ""


def _name(token: Token, mark: str) -> str:
    """As `names_of` has it. What is not understood gives a name that no element has."""
    if token.type == "ident":
        return mark + (token.value if mark == "." else token.lower_value)
    if token.type == "[] block":
        return "[" + _spelt(token.content).replace("~=", "=").replace("|", ":").replace(" ", "")
    return f"#{token.value}" if token.type == "hash" else "*" if token == "*" else "?"


def _values(content: Sequence[Token]) -> Values:
    """The names of those that are `!important` start with `!`."""
    values: dict[str, float | str] = {}
    for declaration in tinycss2.parse_blocks_contents(content[:_MOST_TOKENS]):
        if declaration.type != "declaration":
            continue
        name, mark = declaration.lower_name, "!" if declaration.important else ""
        parts = [token for token in declaration.value if token.type != "whitespace"]
        if name in _BOXES and 1 <= len(parts) <= 4:
            for side, places in _SIDES.items():
                values[f"{mark}{name}-{side}"] = _ems(parts[places[len(parts) - 1]], _MEASURE)
        elif name in _LENGTHS and parts:
            values[mark + name] = _ems(parts[0], _MEASURE if name.startswith(_BOXES) else 1)
        elif name in _WORDS:
            values[mark + name.removesuffix("-line")] = _spelt(parts).lower()
    return values


def _ems(token: Token, whole: float) -> float:
    """0 for a keyword, and for anything to be calculated."""
    if token.type not in ("dimension", "percentage"):
        return 0
    unit = whole / 100 if token.type == "percentage" else _EMS.get(token.lower_unit, 0)
    return max(min(token.value, 10**4) * unit, 0) if unit else 0
