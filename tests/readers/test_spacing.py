"""Scene breaks that are only space, from a paragraph's settings or from a style sheet."""

import pytest

from narrviz.model.document import Role
from tests.readers.samples import docx, epub, story, texts

TOLD = "Orla went down to the weir before it was light, and stood a long while watching the water."
LATER = "By noon the wheel had stopped, and nobody at the mill could say what was caught in it."
NEXT = "She went home by the towpath, and told no one of it until the lamps had all been lit."


def opened(document):
    """The paragraphs that follow a break."""
    blocks = document.blocks
    after = [blocks[i + 1] for i, block in enumerate(blocks) if block.role is Role.BREAK]
    return [document.quote(block.start, block.end) for block in after]


def word(text, settings="", run=""):
    return f"<w:p><w:pPr>{settings}</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


def style(key, settings, base=""):
    named = f'<w:name w:val="{key}"/><w:basedOn w:val="{base}"/>'
    return f'<w:style w:styleId="{key}">{named}<w:pPr>{settings}</w:pPr></w:style>'


def use(key):
    return f'<w:pStyle w:val="{key}"/>'


BEFORE, AFTER = '<w:spacing w:before="480"/>', '<w:spacing w:after="480"/>'
INSET = '<w:ind w:left="720"/>'
STYLES = (
    '<w:docDefaults><w:pPrDefault><w:pPr><w:spacing w:after="160"/></w:pPr></w:pPrDefault>'
    '<w:rPrDefault><w:rPr><w:sz w:val="24"/></w:rPr></w:rPrDefault></w:docDefaults>'
    + style("Opening", BEFORE)
    + style("Derived", "", base="Opening")
    + style("Letter", BEFORE)
    + style("SceneBreak", BEFORE)
    + style("SectionBreak", AFTER)
    + style("Heading1", AFTER)
)
SCENE = word(TOLD) * 4


@pytest.mark.parametrize(
    "joint",
    [
        word(LATER, BEFORE),
        word(LATER, BEFORE, '<w:sz w:val="24"/>'),
        word(LATER, '<w:spacing w:beforeLines="200"/>'),
        word(TOLD, AFTER) + word(LATER),
        word(LATER, use("Opening")),
        word(LATER, use("Derived")),
        word(LATER, use("SceneBreak")),
        word(TOLD, use("SectionBreak")) + word(LATER),
        "<w:p/>" + word(LATER, BEFORE),
    ],
)
def test_space_from_words_settings_parts_scenes(read, joint):
    document = read(docx(SCENE, joint, SCENE, styles=STYLES), ".docx")
    assert opened(document) == [LATER]
    assert texts(document, Role.BREAK) == ["* * *"]


@pytest.mark.parametrize(
    "passage",
    [
        word(LATER, BEFORE + INSET) + word(NEXT, AFTER + INSET),
        word(LATER, BEFORE, "<w:i/>") + word(NEXT, AFTER, "<w:i/>"),
        word(LATER, BEFORE, '<w:sz w:val="20"/>') + word(NEXT, AFTER, '<w:sz w:val="20"/>'),
        word(LATER, use("Letter")),
        word(LATER, '<w:spacing w:before="480" w:after="480"/>'),
        word(LATER, AFTER) * 3,
        word(LATER, '<w:spacing w:after="200"/>'),
        word(LATER, use("Opening") + '<w:spacing w:before="0"/>'),
        word(LATER, BEFORE + "<w:contextualSpacing/>"),
        word(LATER, '<w:spacing w:before="280" w:beforeAutospacing="1"/>'),
        word("The Coat", use("Heading1")) + word(LATER, BEFORE),
        word("Chapter 2") + word("It was three days later.") + word(LATER, BEFORE),
        (word(TOLD) + word(LATER, BEFORE)) * 12,
    ],
    ids=[
        *("inset", "italic", "smaller", "named", "on both sides", "a spaced run", "pasted"),
        *("overridden", "contextual", "automatic", "under a title", "under a dateline", "a habit"),
    ],
)
def test_other_space_in_word_parts_nothing(read, passage):
    assert not opened(read(docx(SCENE, passage, SCENE, styles=STYLES), ".docx"))


def test_space_is_measured_against_the_default_style(read):
    normal = (
        f'<w:style w:type="paragraph" w:default="1" w:styleId="N"><w:pPr>{AFTER}</w:pPr></w:style>'
    )
    assert not opened(read(docx(SCENE, word(LATER, BEFORE), SCENE, styles=normal), ".docx"))


PAGE = f"<p>{TOLD}</p>" * 4
FIRST = f'<p class="x">{LATER}</p>'


def web(sheet, middle):
    return f"<style>p {{ margin: 0 }} {sheet}</style><body>{PAGE}{middle}{PAGE}"


@pytest.mark.parametrize(
    ("sheet", "middle"),
    [
        (".x { margin-top: 1em }", FIRST),
        ("P.y, P.x { margin: /* wide */ 24pt 0 0 }", FIRST),
        (".x { padding-top: 5% }", FIRST),
        ("p { margin: 1em 0 } .x { margin-top: 2em }", FIRST),
        ("body { margin: 10% } p { margin-left: 1em } .x { margin-top: 2em }", FIRST),
        ("p[class~=x] { margin-top: 2em !important } body p.x { margin-top: 0 }", FIRST),
        ("@media screen { .x { margin-top: 2em } }", FIRST),
        (".x { margin-bottom: 2em }", f'<p class="x">{TOLD}</p><p>{LATER}</p>'),
        ("div + p { margin-top: 2em }", f"<div></div><p>{LATER}</p>"),
        ("div > p:first-child { margin-top: 2em }", f"<div><p>{LATER}</p>{PAGE}</div>"),
        ("#two { margin-top: 2em }", f'<section id="two"><p>{LATER}</p>{PAGE}</section>'),
        (".gap { height: 2em }", f'<div class="gap"></div><p>{LATER}</p>'),
        ("", f'<p style="margin-top: 30px">{LATER}</p>'),
        ("", f"<br/><p>{LATER}</p>"),
        ("", f'<p class="scenebreak">{LATER}</p>'),
        ("", f'<div class="scene-break"></div><p>{LATER}</p>'),
        ("", f'<div class="scene-break"><p>{LATER}</p>{PAGE}</div>'),
        (".scenebreak { margin-bottom: 2em }", f'<p class="scenebreak">{TOLD}</p><p>{LATER}</p>'),
        (".x { margin-top: 2em }", f"<hr/>{FIRST}"),
    ],
)
def test_space_from_a_style_sheet_parts_scenes(read, sheet, middle):
    document = read(web(sheet, middle), ".html")
    assert opened(document) == [LATER]
    assert texts(document, Role.BREAK) == ["* * *"]


@pytest.mark.parametrize(
    "middle",
    [
        f"<blockquote><p>{NEXT}</p><p>{NEXT}</p></blockquote>{FIRST}",
        f'<div class="letter">{FIRST}<p>{NEXT}</p></div>{FIRST}',
        f'<div style="margin: 0 2em">{FIRST}<p>{NEXT}</p></div>{FIRST}',
        f'<p class="x"><i>{NEXT}</i></p><p><em>{NEXT}</em></p>{FIRST}',
        f'<p class="x">The wheel goes round,<br/>the river goes by.</p>{FIRST}',
        f'<p class="x" align="center">Keep off the weir.</p>{FIRST}',
        f"<h2>The Coat</h2>{FIRST}",
        f'<div><img src="weir.png"/></div>{FIRST}',
        f"<p>She read:</p>{FIRST}",
        FIRST * 3,
    ],
)
def test_space_around_what_is_set_off_parts_nothing(read, middle):
    assert not opened(read(web(".x { margin-top: 2em }", middle), ".html"))


@pytest.mark.parametrize(
    "sheet",
    [
        "p { margin: 2em 0 }",
        "p { margin: 2em 0 0 } .x { margin-top: 1em }",
        "p { margin-bottom: 2em } .x { margin-top: 2em }",
        "p.x { margin: 0 } .x { margin-top: 2em }",
        ".x { margin-top: 2em } .x { margin: 0 }",
        "@media print { .x { margin-top: 2em } }",
        ".x::first-letter, .x:hover, h1 + .x, div .x, .x.y { margin-top: 2em }",
        ".x { margin-top: 0.3em }",
        f".x {{ margin-top: {'9' * 5000}em }}",
    ],
    ids=lambda sheet: sheet[:50],
)
def test_rules_that_leave_no_more_space_part_nothing(read, sheet):
    assert not opened(read(web(sheet, FIRST), ".html"))


def test_an_epubs_pages_follow_the_sheets_that_they_link_to(read):
    links = [
        '<link rel="stylesheet" href="css/main%20one.css"/>',
        "",
        '<link rel="stylesheet" href="no"/>',
    ]
    pages = [f'{link}{PAGE}<p class="x">{n} came.</p>{PAGE}' for n, link in enumerate(links)]
    sheets = {
        "book/css/main one.css": '@import url("more.css"); @import "main one.css";',
        "book/css/more.css": ".x { margin-top: 2em }",
    }
    assert opened(read(epub(pages, sheets), ".epub")) == ["0 came."]


def test_a_chapter_cut_into_two_pages_is_one_scene(read):
    page = f"<style>div {{ margin: 4em 0 }}</style><div>{PAGE}</div>"
    assert story(read(epub([page, page]), ".epub")) == " ".join([TOLD] * 8)


def test_a_sheet_beside_the_file_is_not_opened(read, tmp_path):
    (tmp_path / "a.css").write_text(".x { margin-top: 3em }")
    page = '<link rel="stylesheet" href="a.css">' + web('@import "a.css";', FIRST)
    assert not opened(read(page, ".html"))
