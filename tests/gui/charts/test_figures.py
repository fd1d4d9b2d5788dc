import gc
import os
import shutil
import subprocess
import sys
import weakref
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from lxml import etree
from PySide6.QtGui import QImage

from narrviz import edits
from narrviz.gui import figures
from narrviz.gui.panes.entities import EntitiesPane
from narrviz.gui.panes.entities.rows import Subset
from narrviz.gui.session import Unit, Viewport
from narrviz.gui.theme import DARK
from narrviz.model.document import Block, Page, Role
from narrviz.model.errors import NarrvizError
from narrviz.model.views import VIEWS

HOSTILE = ["<Echo>", "Salt & Ash", "=1+1", '4:30 "N" \\']


def texts(svg):
    return [node.text for node in etree.fromstring(svg.encode()).iter("{*}text")]


def rendered(path, user, width):
    """A figure's pixels, as another program draws them."""
    if path.suffix == ".pdf":
        page = pypdfium2.PdfDocument(path)[0]
        bitmap = page.render(scale=(width - 0.01) / page.get_width(), rev_byteorder=True)
        return bitmap.to_numpy()[..., :3].astype(int)
    if path.suffix == ".svg":
        if not shutil.which("rsvg-convert"):
            pytest.skip("needs rsvg-convert")
        subprocess.run(["rsvg-convert", "-w", str(width), path, "-o", f"{path}.png"], check=True)
        return user.pixels(QImage(f"{path}.png"))
    return user.pixels(QImage(str(path)))


@pytest.mark.parametrize("ending", [".svg", ".pdf"])
@pytest.mark.parametrize("view", VIEWS)
def test_other_programs_draw_what_the_png_shows(view, ending, qapp, screenplay, tmp_path, user):
    paths = [tmp_path / f"figure{each}" for each in (".png", ending)]
    for path in paths:
        figures.write_figure(screenplay.analysis, view, path, (900, 400))
    png, other = (rendered(path, user, 900)[:400] for path in paths)
    assert png.shape == other.shape == (400, 900, 3)
    assert (png[0, 0] == 255).all()
    # Lettering differs between renderers, so compare which coarse cells hold any ink.
    inked = [(x < 200).any(-1).reshape(20, 20, 45, 20).any((1, 3)) for x in (png, other)]
    assert inked[0].mean() > 0.1
    assert (inked[0] != inked[1]).mean() < 0.06
    assert inked[1][:, :8].sum() >= 0.85 * inked[0][:, :8].sum()  # the names on the left


@pytest.mark.parametrize("view", ["timeline", "curves", "entities"])
def test_names_stay_literal_text(view, qapp, screenplay, tmp_path):
    analysis = screenplay.analysis
    leading = np.argsort(-analysis.mention_counts)[:4]
    for entity, name in zip(leading, HOSTILE, strict=True):
        screenplay.apply(edits.rename_entity(analysis.entities[entity].id, name))
    screenplay.apply(edits.rename_line(analysis.plot.lines[0].id, HOSTILE[0]))
    screenplay.apply(edits.rename_line(analysis.plot.lines[1].id, "Bell\x07"))
    wanted = HOSTILE if view == "entities" else HOSTILE[:1]
    assert set(wanted) <= set(texts(figures.svg(screenplay.analysis, view)))
    figures.write_figure(screenplay.analysis, view, tmp_path / "figure.pdf")
    page = pypdfium2.PdfDocument(tmp_path / "figure.pdf")[0].get_textpage()
    assert HOSTILE[0] in page.get_text_bounded()


def test_a_pane_is_exported_on_white_with_its_choices_and_left_alone(film, curves, tmp_path, user):
    film.set_theme(DARK)
    film.set_viewport(Viewport((1000, 2000), Unit.WORDS))
    curves.scope.choose(list(curves.scope.options)[2])
    before = user.picture(curves)
    for ending in (".svg", ".png"):
        figures.write_pane(curves, tmp_path / f"figure{ending}", (1000, 400))
    found = texts((tmp_path / "figure.svg").read_text(encoding="utf-8"))
    assert {"1,000", "2,000", f"Trend: {film.analysis.plot.lines[1].name}"} <= set(found)
    assert "3,000" not in found
    assert rendered(tmp_path / "figure.png", user, 1000).mean() > 220
    assert (user.picture(curves) == before).all()


@pytest.mark.parametrize("ending", [".svg", ".pdf", ".png"])
def test_zoomed_in_at_word_250_000_marks_lie_as_on_screen(ending, film, show, tmp_path, user):
    colour = "#ff00ff"
    film.project.apply(edits.recolour_entity(film.analysis.entities[0].id, colour))
    film.analysis = after_many_words(film.project.analysis, 249_000)
    film.set_viewport(Viewport((249_900, 250_300), Unit.WORDS))
    pane, path = show(EntitiesPane, 900, 330), tmp_path / f"figure{ending}"
    pane.subset.choose(Subset.GLOSSARY)
    figures.write_pane(pane, path, (900 + 2 * figures.MARGIN, 380))
    screen = user.picture(pane)
    figure = rendered(path, user, 924)[figures.MARGIN :, figures.MARGIN : -figures.MARGIN]
    left, right = int(pane.view.area.left()), int(pane.view.area.right())

    def columns(picture, colour):
        return np.flatnonzero(user.coloured(picture[:320, left:right], colour, 25).any(0))

    dots = columns(screen, colour), columns(figure, colour)
    assert len(dots[0]) > 10
    assert all(np.abs(a[:, None] - b).min(1).max() <= 2 for a, b in (dots, dots[::-1]))
    cuts = pane.scale.xs(pane.axis.edges[pane.scale.among(pane.axis.edges)[1:]]).round().astype(int)
    assert len(cuts)
    for picture in (screen, figure):
        darkness = (255 - np.median(picture[100:280], 0)).sum(-1)
        assert (darkness[cuts - 1] > darkness[cuts + 3] + 20).all()
    warmth = [
        np.median(x[15:40, left:right, 0] - x[15:40, left:right, 2], 0) for x in (screen, figure)
    ]
    assert np.ptp(warmth[0]) > 10
    assert np.corrcoef(warmth)[0, 1] > 0.95
    assert (figure[-30:] < 200).any()  # the legend


def after_many_words(analysis, count):
    """The same analysis, with so many words of nothing put before it."""
    filler = "a " * count
    shift, document, mentions = len(filler), analysis.document, analysis.mentions

    def moved(things):
        return tuple(x._replace(start=x.start + shift, end=x.end + shift) for x in things)

    blocks = (Block(0, shift - 1, Role.ACTION), *moved(document.blocks))
    mentions = replace(mentions, start=mentions.start + shift, end=mentions.end + shift)
    return replace(
        analysis,
        document=replace(document, text=filler + document.text, blocks=blocks),
        annotation=replace(analysis.annotation, mentions=mentions),
        scenes=moved(analysis.scenes),
        activity=replace(analysis.activity, position=analysis.activity.position + count, peaks=()),
    )


@pytest.mark.parametrize(
    ("view", "name", "size", "cause"),
    [
        ("map", "a.svg", None, "no view called"),
        ("timeline", "a.bmp", None, "ends in"),
        ("timeline", "a.png", (100_000, 100_000), "pixels long"),
    ],
)
def test_refusals_say_why_and_write_nothing(view, name, size, cause, screenplay, tmp_path):
    with pytest.raises(NarrvizError, match=cause):
        figures.write_figure(screenplay.analysis, view, tmp_path / name, size)
    assert not list(tmp_path.iterdir())


def test_no_display_is_needed(screenplay, tmp_path):
    screenplay.save(tmp_path / "work.narrviz")
    code = (
        "import narrviz; from narrviz.gui import figures; "
        "figures.write_figure(narrviz.open('work.narrviz').analysis, 'timeline', 'figure.svg')"
    )
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=env, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert "Main plot" in texts((tmp_path / "figure.svg").read_text(encoding="utf-8"))


@pytest.mark.parametrize("view", VIEWS)
def test_a_figure_leaves_nothing_behind(view, qapp, screenplay):
    analysis, widgets = replace(screenplay.analysis), len(qapp.allWidgets())
    figures.svg(analysis, view)
    assert len(qapp.allWidgets()) <= widgets
    analysis = weakref.ref(analysis)
    gc.collect()
    assert analysis() is None


def test_a_browser_without_the_font_takes_another_sans_serif(qapp, screenplay):
    drawn = etree.fromstring(figures.svg(screenplay.analysis, "timeline").encode())
    (family,) = set(drawn.xpath("//@font-family"))
    assert family.endswith(", sans-serif")


def test_a_work_with_printed_pages_is_drawn_by_them(qapp, screenplay):
    analysis = screenplay.analysis
    paged = replace(analysis.document, pages=(Page(0, "1"), Page(4000, "2")))
    assert ">Share of the text<" in figures.svg(analysis, "timeline")
    assert ">Pages<" in figures.svg(replace(analysis, document=paged), "timeline")
