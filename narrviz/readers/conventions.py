"""What headings, transitions and cues look like, in whichever format they come."""

import re

LONGEST_LABEL = 200  # characters; no heading, cue or title is longer
LONGEST_CAST = 100  # lines

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_ORDINAL_UNITS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_TEENS = "thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "(?:twent|thirt|fort|fift|sixt|sevent|eight|ninet)"
CARDINAL = rf"(?i:{_TENS}y(?:[- ](?:{_UNITS}))?|{_TEENS}|ten|eleven|twelve|{_UNITS})"
ORDINAL = (
    rf"(?i:(?:{_TENS}y[- ])?(?:{_ORDINAL_UNITS})|(?:ten|eleven|twelf|{_TEENS}|{_TENS}ie)th|last"
    r"|prim(?:us|a|o|er)|secund(?:us|a)|terti(?:us|a)|quart(?:us|a|o)|quint(?:us|a|o)"
    r"|premi[eè]re?|(?:erst|zweit|dritt|viert|fünft)e[rs]?|primer[oa]|segund[oa]|tercer[oa])"
)
ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLC])"
NUMBER = rf"(?:\d{{1,3}}|{ORDINAL}|{CARDINAL}|(?i:{ROMAN}))(?![^\W_]|')"

SCENE_NUMBER = r"[A-Z]{0,2}\d{1,4}(?:[.-]\d{1,3})?(?:-?[A-Za-z]{1,2})?\.?"
SETTING = (
    r"(?:(?:INT|EXT)\.? ?[/&-] ?(?:INT|EXT)|I\.?/E|E\.?/I|INTERIOR|EXTERIOR|INT|EXT|EST(?=\.)"
    r"|INNEN|AUSSEN|ИНТ|НАТ|(?i:int\.?/ext|int|ext)(?=\.))(?![^\W_])"
)
_LEAD_IN = r"(?:FLASH ?(?:BACK|FORWARD)|MONTAGE|INTERCUT|DREAM|CUT TO|FADE IN|SCENE \d+)[ :.–—-]+"
SLUGLINE = re.compile(rf"[*_]{{0,3}}(?:{SCENE_NUMBER}[\s*)]*+)?(?:{_LEAD_IN})?{SETTING}")
TIME_OF_DAY = (
    r"(?i:(?:(?:the|that|same|next|early|late|later|following|mid|pre|an?|few|\w+(?=\s+later)"
    r"|\w+(?= \w+ later))[\s-]++){0,4}"
    r"(?:day|night|morning|afternoon|evening|dawn|dusk|sunrise|sunset|twilight|noon|midnight"
    r"|daybreak|(?:day|night|lunch) ?time|later|continuous(?: action)?|same(?: time)?|moment"
    r"|magic hour|jour|nuit|tag|nacht|d[ií]a|noche|giorno|notte|день|ночь))"
)

ACT = re.compile(
    rf"[_*]{{0,2}}(?:(?i:act|acte|acto|atto|akt|actus)\s+(?i:the )?{NUMBER}"
    rf"|(?i:the )?{ORDINAL} (?i:act|akt|aufzug))[_*]{{0,2}}(?=$|\s*[.:,;–—-]|\s+(?i:sc)|\s\s)"
)
NUMBERED_SCENE = re.compile(
    rf"[\[_*]{{0,2}}(?:(?:SC[EÈ]NE|Sc[eè]ne|SC[OA]?ENA|Sc[oa]?ena|(?i:escena|szene))\s+"
    rf"(?i:the )?(?P<number>{NUMBER})|(?P<ordinal>{ORDINAL}) (?i:scene|szene|auftritt))"
    r"(?=$|\s*[.:,;(\[\]_*–—-]|\s+[A-Z])"
)
CAST_TITLE = re.compile(
    r"(?i)[\W_]{0,3}(?:the )?(?:dramatis person\w+|(?:list of |cast of )?(?:characters|persons)"
    r"(?: represented| (?:in|of) the \w+)?|cast|people in the play|personnages|personen|personajes)"
    r"[\W_]{0,3}"
)
TRANSITION = re.compile(
    r"\(?(?:[A-Z'.-]+ ){0,3}(?:TO ?:|(?:CUT|DISSOLVE|WIPE)S?(?: BACK)? TO(?: BLACK| WHITE)?"
    r"|FADES? (?:IN|OUT|UP|TO \w+)|DISSOLVE|BLACK ?OUT|(?:SMASH|JUMP|MATCH) CUT)[ .:)-]*"
    r"|(?:THE END|END OF [A-Z ]+|CURTAIN|ACT DROP|TABLEAU|FINIS)\.?"
)

HONORIFICS = frozenset(
    {"mr", "mrs", "ms", "dr", "st", "mme", "mlle", "prof", "rev", "hon", "sgt", "lt", "col", "gen"}
)
_EXTENSION = re.compile(r"\([^()]*+\)?|\[[^\[\]]*+\]?|[*^@_]")


def is_slugline(line: str) -> bool:
    """Whether a line is a screenplay's scene heading: INT. MILL - DAY and its many variants."""
    return len(line) <= LONGEST_LABEL and bool(SLUGLINE.match(line))


def is_transition(line: str) -> bool:
    return len(line) <= LONGEST_LABEL and bool(TRANSITION.fullmatch(line))


def bare_cue(cue: str) -> str:
    """A cue without brackets and markup: ORLA for `@ORLA (V.O.) ^`."""
    return " ".join(_EXTENSION.sub(" ", cue).split())


def in_capitals(name: str) -> bool:
    """True of ORLA and GUARD #2, and also of McCREA and ORLA and BRAM."""
    return name.isupper() or (
        not name[:2].islower()
        and re.sub(r"\b(?:Ma?c|D[eiu]|L[ae]|and\b|\d\w\w)", "", name).isupper()
    )
