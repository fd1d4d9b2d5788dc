import pytest

from narrviz.model.document import Kind, Role
from narrviz.script import stage
from tests.readers.samples import (
    docx,
    docx_paragraph,
    epub,
    fdx,
    fdx_paragraph,
    roles,
    speeches,
    story,
    tei,
    texts,
)

LONG = "Orla went down to the weir before it was light, and stood a long while watching the water."
SCRIPT = [
    ("Scene Heading", 0, "INT. MILL - DAY"),
    ("Action", 0, "The wheel stops."),
    ("Character", 2, "ORLA"),
    ("Parenthetical", 1.5, "(listening)"),
    ("Dialogue", 1, "Who is there?"),
    ("Character", 2, "BRAM"),
    ("Dialogue", 1, "Only me."),
    ("Action", 0, "She lowers the hook."),
]
SCRIPTS = {
    "styled.docx": docx(*(docx_paragraph(text, style) for style, _, text in SCRIPT)),
    "indented.docx": docx(*(docx_paragraph(t, indent=int(i * 1440)) for _, i, t in SCRIPT)),
    "classes.html": "".join(f'<p class="{s.replace(" ", "-")}">{t}</p>' for s, _, t in SCRIPT),
    "margins.html": "".join(f'<p style="margin-left:{i}in">{t}</p>' for _, i, t in SCRIPT),
    "pre.html": "<pre>" + "\n".join(f"<b>{' ' * int(10 * i)}</b>{t}" for _, i, t in SCRIPT),
    "script.fdx": fdx(*(fdx_paragraph(style, text) for style, _, text in SCRIPT)),
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_one_script_in_every_container(read, name):
    document = read(SCRIPTS[name], f".{name}")
    assert document.kind is Kind.SCREENPLAY
    assert speeches(document) == [("Orla", "Who is there?"), ("Bram", "Only me.")]
    assert texts(document, Role.ACTION) == ["The wheel stops.", "She lowers the hook."]
    assert "\n" + " " * 20 + "ORLA\n" in document.text


def test_fdx_runs_and_dual_dialogue_make_whole_speeches_once(read):
    dual = [
        fdx_paragraph("Character", "Orla"),
        fdx_paragraph("Dialogue", "Get ", "do", "wn!"),
        fdx_paragraph("Character", "BRAM"),
        fdx_paragraph("Dialogue", "Look ", "out!"),
    ]
    note = f"<ScriptNote>{fdx_paragraph('Action', 'Too slow?')}</ScriptNote>"
    heading = f'<Paragraph Type="Scene Heading" Number="12A">{note}<Text>loft</Text></Paragraph>'
    both = f"<Paragraph><DualDialogue>{''.join(dual)}</DualDialogue></Paragraph>"
    document = read(fdx(heading, both), ".fdx")
    assert speeches(document) == [("Orla", "Get down!"), ("Bram", "Look out!")]
    assert [(h.number, h.place) for h in stage(document).headings] == [("12A", "Loft")]
    assert "slow" not in document.text


def test_docx_tracked_changes_are_accepted_and_the_file_is_untouched(read, tmp_path):
    data = docx(
        "<w:p><w:del><w:r><w:delText>Bram</w:delText><w:tab/></w:r></w:del>"
        "<w:ins><w:r><w:t>Or</w:t></w:r><w:r><w:t>la</w:t></w:r></w:ins>"
        "<w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom><w:r><w:t> swam.</w:t></w:r></w:p>",
        "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>She </w:t></w:r></w:p>",
        docx_paragraph("rose."),
    )
    assert read(data, ".docx").text == "Orla swam.\n\nShe rose.\n"
    assert (tmp_path / "work.docx").read_bytes() == data


def test_docx_heading_styles_contents_and_breaks(read):
    styles = (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="berschrift1"/></w:style>'
    )
    body = docx_paragraph(LONG)
    paragraphs = [docx_paragraph("The Mill", "Title"), docx_paragraph("The Weir 1", "TOC1")]
    paragraphs += [docx_paragraph("The Weir", "berschrift1"), body, "<w:p/>", body]
    paragraphs += [docx_paragraph("The Coat", "Mine"), body, docx_paragraph("#"), body]
    document = read(docx(*paragraphs, styles=styles), ".docx")
    assert [str(block.role) for block in document.story] == [
        "division",
        "action",
        "break",
        "action",
    ] * 2
    assert [division.title for division in document.divisions] == ["The Weir", "The Coat"]


def test_html_keeps_the_story_and_drops_the_rest(read):
    page = (
        "<html><head><title>Site</title><style>p {}</style><script>var orla</script></head><body>"
        "<nav><a>Home</a></nav><h1>The Mill</h1><h2>The Weir</h2>"
        '<p>Orla <i>sw</i>am<span class="pagenum">[4]</span>\n  far &amp; wide.<hr><p>Zoë sat.'
        '<aside epub:type="footnote">A note.</aside><hr><h2>The Coat</h2><p>Bram came.</body>'
    )
    document = read(page, ".HTM")
    assert story(document) == "The Weir Orla swam far & wide. * * * Zoë sat. The Coat Bram came."
    assert [division.level for division in document.divisions] == [1, 1]


def test_html_that_never_closes_its_tags_is_read_to_the_end(read):
    assert story(read("<font><div>Orla swam. " * 3000, ".html")).count("Orla") == 3000


def test_epub_follows_its_spine(read):
    document = read(
        epub(["<h1>The Weir</h1><p>One&nbsp;coat.</p>", "<h1>Home</h1><p>Two.</p>"]), ".epub"
    )
    assert document.title == "The Mill"
    assert roles(document) == [
        ("division", "The Weir"),
        ("action", "One coat."),
        ("division", "Home"),
        ("action", "Two."),
    ]


def test_an_epubs_contents_give_the_titles_that_its_pages_lack(read):
    titles = ["Dedication", "The Weir", "The Coat", "About the Author"]
    points = "".join(
        f'<navPoint><navLabel><text>{title}</text></navLabel><content src="part%20{4 - i}.xhtml"/>'
        "</navPoint>"
        for i, title in enumerate(titles)
    )
    pages = [
        "<p>For Ada.</p>",
        f"<p>THE WEIR</p><p>{LONG}</p>",
        f"<p>{LONG}</p>",
        "<p>Rows.</p>",
    ]
    document = read(epub(pages, {"book/toc.ncx": f"<ncx>{points}</ncx>"}), ".epub")
    assert story(document) == f"The Weir {LONG} The Coat {LONG}"
    assert len(document.divisions) == 2


def test_a_tei_speech_is_one_without_its_direction(read):
    people = (
        '<listPerson><person xml:id="o"><persName>Orla Tarn</persName></person>'
        '<personGrp xml:id="g1"><name>g1</name></personGrp></listPerson>'
    )
    body = (
        '<div type="act" n="1"><div type="scene" n="2"><head>The loft.</head>'
        '<sp who="#o"><speaker>Orl.</speaker><p>Who is <hi>there</hi>?</p><stage>Knocking.</stage>'
        "<p>Speak<note>Folio: Spake.</note>.</p></sp>"
        '<sp who="#g1"><speaker>GUARD</speaker><lg><l>The watch,</l><l>my dear.</l></lg></sp>'
        '<sp who="#g2"><speaker>GUARD</speaker><p>And I.</p></sp>'
        '<sp who="#g1 #g2"><speaker>BOTH</speaker><p>Open.</p></sp></div></div>'
    )
    document = read(tei(body, people), ".xml")
    assert (document.title, document.kind) == ("The Mill", Kind.PLAY)
    assert speeches(document) == [
        ("Orla Tarn", "Who is there? Speak."),
        ("Guard", "The watch, my dear."),
        ("Guard (2)", "And I."),
        ("Guard+Guard (2)", "Open."),
    ]
    assert stage(document).turns[0].words == 4
    assert [(h.number, h.place) for h in stage(document).headings] == [("2", "The loft")]


def test_tei_prose(read):
    body = (
        '<div type="chapter"><head>The Weir</head><p>Orla <choice><sic>swma</sic><corr>swam</corr>'
        '</choice>.<note>A note.</note></p><milestone unit="subsection"/><p>She rose.</p></div>'
        '<div type="chapter" n="2"><p>Bram sat.</p></div>'
    )
    document = read(tei(body), ".xml")
    assert document.kind is Kind.PROSE
    assert story(document) == "The Weir Orla swam. * * * She rose. Chapter 2 Bram sat."


@pytest.mark.parametrize("name", ["styled.docx", "script.fdx"])
def test_what_a_file_holds_beats_its_ending(read, name):
    assert len(speeches(read(SCRIPTS[name], ".txt"))) == 2
