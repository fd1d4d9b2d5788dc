"""Colours that colour-blind readers can tell apart, on white and on dark grey.

The first seven are Okabe and Ito's, with a darker yellow; the rest follow Paul Tol's schemes.
"""

COLOUR = r"#[0-9a-fA-F]{6}"

PALETTE = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#b8a900",
    "#7b5cc4",
    "#aa4466",
    "#44aa99",
    "#997755",
    "#778899",
)


def colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]
