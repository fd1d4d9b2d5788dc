"""Small multiples: every work's story lines on a common axis from 0 to 100%."""

from xml.etree import ElementTree as xml

from narrviz.corpus.job import Lane
from narrviz.model.markup import printable
from narrviz.model.wording import shortened

COLUMNS = 2
NAME_WIDTH, AXIS_WIDTH, GUTTER = 170, 380, 36
LANE_HEIGHT, TITLE_HEIGHT, AXIS_HEIGHT = 14, 26, 30
MUTED = "#667080"


def small_multiples(works: dict[str, list[Lane]]) -> str:
    """An SVG with a panel a work. Main plots are named in bold."""
    svg = xml.Element("svg", {"xmlns": "http://www.w3.org/2000/svg"})
    _add(svg, "rect", width="100%", height="100%", fill="white")
    panels, top, width = list(works.items()), GUTTER // 2, NAME_WIDTH + AXIS_WIDTH + GUTTER
    for first in range(0, len(panels), COLUMNS):
        row = panels[first : first + COLUMNS]
        for column, (title, lanes) in enumerate(row):
            where = f"translate({GUTTER // 2 + column * width} {top})"
            _panel(_add(svg, "g", transform=where, font_family="sans-serif"), title, lanes)
        top += TITLE_HEIGHT + LANE_HEIGHT * max(len(lanes) for _, lanes in row) + AXIS_HEIGHT
    svg.attrib |= {"width": str(width * min(len(panels), COLUMNS)), "height": str(top)}
    return printable(xml.tostring(svg, "unicode"))


def _panel(group: xml.Element, title: str, lanes: list[Lane]) -> None:
    _add(group, "text", y=16, font_size=13, font_weight="bold").text = shortened(title, 64)
    bottom = TITLE_HEIGHT + LANE_HEIGHT * len(lanes)
    for percent in range(0, 101, 25):
        x = NAME_WIDTH + AXIS_WIDTH * percent / 100
        _add(group, "line", x1=x, x2=x, y1=TITLE_HEIGHT - 2, y2=bottom, stroke="#dde0e5")
        tick = _add(
            group, "text", x=x, y=bottom + 11, font_size=9, fill=MUTED, text_anchor="middle"
        )
        tick.text = f"{percent}%"
    for index, lane in enumerate(lanes):
        y, weight = TITLE_HEIGHT + LANE_HEIGHT * index, "bold" if lane.main else "normal"
        name = _add(group, "text", y=y + 9, font_size=10, font_weight=weight)
        name.text = shortened(lane.name, 26)
        blocks = "".join(
            f"M{NAME_WIDTH + AXIS_WIDTH * start:.2f} {y}"
            f"H{NAME_WIDTH + AXIS_WIDTH * end:.2f}v{LANE_HEIGHT - 3}"
            f"H{NAME_WIDTH + AXIS_WIDTH * start:.2f}z"
            for start, end in lane.stretches
        )
        _add(group, "path", d=blocks, fill=lane.colour)


def _add(parent: xml.Element, tag: str, **attributes: object) -> xml.Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    return xml.SubElement(parent, tag, named)
