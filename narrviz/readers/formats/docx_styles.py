"""The format of a DOCX's paragraphs and runs, from its styles and their own settings."""

import re
from typing import NamedTuple

from narrviz.readers.formats.containers import (
    Element,
    local_name,
)

_TWIPS_A_COLUMN = 144  # ten columns an inch
_TWIPS_AN_EM = 240  # in type of 12 points, and also to a line
_ON = ("1", "true", "on")
_BODY_TEXT_LEVEL = 9
_DEEPEST_STYLE = 10


class Type(NamedTuple):
    """How a run's letters are set; None where that is left to the style beneath."""

    struck: bool | None = None
    italic: bool | None = None
    size: str | None = None

    def under(self, other: "Type") -> "Type":
        return self._replace(
            **{key: set_ for key, set_ in other._asdict().items() if set_ is not None}
        )


class Spacing(NamedTuple):
    before: float = 0  # ems
    after: float = 0
    contextual: bool = False  # none is left between paragraphs of one style


class Format(NamedTuple):
    name: str = ""
    level: int = 0
    indent: int = 0
    capitals: bool = False
    numbered: bool = False  # by Word, which leaves the number out of the text
    opens_page: bool = False
    font: tuple[bool, str] = (False, "")  # whether the first words are set bold, and their size
    centred: bool = False
    spacing: Spacing = Spacing()
    type: Type = Type()  # of a paragraph: that of most of its letters
    in_table: bool = False


def attribute(element: Element | None, name: str = "val") -> str:
    if element is None:
        return ""
    return element.get(element.tag.removesuffix(local_name(element)) + name, "")


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def read_styles(root: Element) -> dict[str, Format]:
    """By their ids. That of a paragraph which names none has an empty one."""
    elements = {attribute(style, "styleId"): style for style in root.iter("{*}style")}
    defaults = formatted(Format(), root.find("{*}docDefaults/{*}pPrDefault/{*}pPr"))

    def resolve(key: str, depth: int) -> Format:
        if (style := elements.get(key)) is None or depth > _DEEPEST_STYLE:
            return defaults
        base = resolve(attribute(style.find("{*}basedOn")), depth + 1)
        name = attribute(style.find("{*}name")).lower()
        heading = re.fullmatch(r"heading ?(\d)", name)
        own = base._replace(
            name=name,
            level=int(heading[1]) if heading else base.level,
            capitals=base.capitals or is_on(style.find("{*}rPr/{*}caps")),
            type=base.type.under(type_of(style.find("{*}rPr"))),
        )
        return formatted(own, style.find("{*}pPr"))

    letters = type_of(root.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
    usual = (
        key
        for key, style in elements.items()
        if attribute(style, "type") == "paragraph" and attribute(style, "default") in _ON
    )
    styles = {key: resolve(key, 0) for key in elements} | {"": resolve(next(usual, ""), 0)}
    return {
        key: style
        if attribute(elements.get(key), "type") == "character"
        else style._replace(type=letters.under(style.type))
        for key, style in styles.items()
    }


def type_of(properties: Element | None) -> Type:
    found = {local_name(setting): setting for setting in (() if properties is None else properties)}
    strikes = [is_on(found[name]) for name in ("strike", "dstrike") if name in found]
    return Type(
        any(strikes) if strikes else None,
        is_on(found["i"]) if "i" in found else None,
        attribute(found.get("sz")) or None,
    )


def _spaced(base: Spacing, setting: Element) -> Spacing:
    """Automatic space comes with text pasted from a web page, and is nobody's choice."""

    def ems(side: str, inherited: float) -> float:
        lines, twips = attribute(setting, f"{side}Lines"), attribute(setting, side)
        if attribute(setting, f"{side}Autospacing") in _ON:
            return 0
        if re.fullmatch(r"[1-9]\d{0,4}", lines):
            return int(lines) / 100
        return int(twips) / _TWIPS_AN_EM if re.fullmatch(r"\d{1,5}", twips) else inherited

    return base._replace(before=ems("before", base.before), after=ems("after", base.after))


def gap_between(above: Format, below: Format) -> float:
    """Word leaves the greater of the space after one paragraph and that before the next."""
    alike = above.name == below.name
    after = 0 if alike and above.spacing.contextual else above.spacing.after
    return max(after, 0 if alike and below.spacing.contextual else below.spacing.before)


def formatted(base: Format, properties: Element | None) -> Format:
    for setting in () if properties is None else properties:
        name = local_name(setting)
        if name == "outlineLvl" and re.fullmatch(r"\d", level := attribute(setting)):
            base = base._replace(level=0 if int(level) == _BODY_TEXT_LEVEL else int(level) + 1)
        elif name == "jc":
            base = base._replace(centred=attribute(setting) == "center")
        elif name == "spacing":
            base = base._replace(spacing=_spaced(base.spacing, setting))
        elif name == "contextualSpacing":
            base = base._replace(spacing=base.spacing._replace(contextual=is_on(setting)))
        elif name == "numPr":
            base = base._replace(numbered=attribute(setting.find("{*}numId")) != "0")
        elif name == "pageBreakBefore":
            base = base._replace(opens_page=is_on(setting))
        elif name == "ind":
            left = attribute(setting, "left") or attribute(setting, "start")
            if re.fullmatch(r"\d{1,4}", left):
                base = base._replace(indent=int(left) // _TWIPS_A_COLUMN)
    return base
