"""Text that is struck out is no part of the story, in any format."""

import ctypes
import io

import pypdfium2 as pdfium
import pytest
from pypdfium2 import raw

from narrviz.model.document import Role
from tests.readers.samples import (
    docx,
    docx_paragraph,
    fdx,
    pdf,
    pdf_line,
    pdf_text,
    pdf_typed,
    speeches,
    story,
    tei,
    texts,
)


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def word(settings):
    styles = '<w:style w:type="character" w:styleId="Cut"><w:rPr><w:strike/></w:rPr></w:style>'
    stands = run("swam.", '<w:strike w:val="0"/>')
    return docx(f"<w:p>{run('Orla ')}{run('never ', settings)}{stands}</w:p>", styles=styles)


def stroked(left, right, y):
    return pdf_line(left, right, y - 3.2)


def filled(left, right, y):
    return f"{left} {792 - y + 2.9} {right - left} 0.6 re f\n"


def doubled(left, right, y):
    return pdf_line(left, right, y - 2.5) + pdf_line(left, right, y - 4)


def revised(page, draw=stroked):
    """A typed page, with lines through what stands in braces."""
    content = ""
    for row, line in enumerate(page.split("\n")):
        column = 0
        for index, part in enumerate(line.replace("}", "{").split("{")):
            if index % 2:
                content += draw(72 + 7.2 * column, 72 + 7.2 * (column + len(part)), 36 + 12 * row)
            column += len(part)
    return content + pdf_typed(page.replace("{", "").replace("}", ""))


def reopened(data, change):
    source, buffer = pdfium.PdfDocument(data), io.BytesIO()
    (change(source) or source).save(buffer)
    return buffer.getvalue()


def in_a_form(source):
    document = pdfium.PdfDocument.new()
    page, form = document.new_page(612, 792), source.page_as_xobject(0, document).as_pageobject()
    form.transform(pdfium.PdfMatrix().scale(0.8, 0.8).translate(30, 40))
    page.insert_obj(form)
    page.gen_content()
    return document


def annotated(source):
    page = source[0]
    note = raw.FPDFPage_CreateAnnot(page.raw, raw.FPDF_ANNOT_STRIKEOUT)
    quad = raw.FS_QUADPOINTSF(108, 766, 151, 766, 108, 753, 151, 753)
    raw.FPDFAnnot_AppendAttachmentPoints(note, ctypes.byref(quad))
    raw.FPDFPage_CloseAnnot(note)


CUT = "Orla {never }swam."
FILES = {
    "strike.docx": word("<w:strike/>"),
    "double.docx": word("<w:dstrike/>"),
    "styled.docx": word('<w:rStyle w:val="Cut"/>'),
    "del.html": "<p>Orla <del>never </del><ins>swam</ins>.",
    "s.html": "<p>Orla <s>never <i>once</i> </s>swam.",
    "css.html": "<style>.c { text-decoration: line-through }</style>Orla <b class=c>not</b> swam.",
    "a.md": "Orla ~~never~~ swam.",
    "a.xml": tei("<p>Orla <del>never </del>swam.</p>"),
    "a.fdx": fdx(
        '<Paragraph Type="Action"><Text>Orla </Text><Text Style="Bold+Strikeout">never </Text>'
        "<Text>swam.</Text></Paragraph>"
    ),
    "stroked.pdf": pdf(revised(CUT)),
    "filled.pdf": pdf(revised(CUT, filled)),
    "doubled.pdf": pdf(revised(CUT, doubled)),
    "turned.pdf": pdf("0 1 -1 0 800 0 cm " + revised(CUT)),
    "form.pdf": reopened(pdf(revised(CUT)), in_a_form),
    "annotated.pdf": reopened(pdf(pdf_typed("Orla never swam.")), annotated),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_leaves_it_out(read, name):
    assert story(read(FILES[name], f".{name}")) == "Orla swam."


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("Orla sw{u}am{ming}.", "Orla swam."),
        ("Orla swam{ far out}.", "Orla swam."),
        ("Orla sat{,} {but}and swam.", "Orla sat and swam."),
        ("Orla {went down to the weir and} swam.", "Orla swam."),
        ("Orla swam{, though it was}\n{too cold for it}. She rose.", "Orla swam. She rose."),
    ],
)
def test_a_pdf_is_struck_letter_by_letter(read, typed, left):
    assert story(read(pdf(revised(typed)), ".pdf")) == left


def test_struck_lines_neither_join_nor_part_a_pdfs_paragraphs(read):
    full = "Orla went down to the weir before it was light, and she"
    whole = f"    {full[:-4]}\nshe stood there.\n"
    page = (
        f"{whole * 3}    {{{full[:-4]}}}\n{{she left.}}\n"
        f"    {{{full[:-4]}}}\n{{she left.}} Bram came down to the weir after her, and\n"
        f"{{{full}}}\n{{too}} he sat.\n{whole}"
    )
    document = read(pdf(revised(page)), ".pdf")
    stood, came = f"{full} stood there.", "Bram came down to the weir after her, and he sat."
    assert texts(document, Role.ACTION) == [stood] * 3 + [came, stood]
    assert not texts(document, Role.BREAK)


def test_a_struck_speech_is_not_spoken(read):
    said = [("ORLA", "Who is there?"), ("{GUARD}", "{The watch.}"), ("BRAM", "{Not}Only me.")]
    page = "INT. MILL - DAY\n\n" + "".join(f"{'':20}{who}\n{'':10}{s}\n\n" for who, s in said)
    assert speeches(read(pdf(revised(page)), ".pdf")) == [
        ("Orla", "Who is there?"),
        ("Bram", "Only me."),
    ]


@pytest.mark.parametrize(
    "drawn",
    [
        pdf_line(72, 187, 37.2),
        pdf_line(72, 187, 27),
        pdf_line(20, 590, 33),
        "72 753 115 12 re f\n",
        "110 700 m 110 780 l S\n",
        stroked(72, 187, 36) + "3 Tr ",
    ],
    ids=["underline", "rule above", "ruled paper", "highlight", "upright rule", "recognised text"],
)
def test_other_lines_strike_nothing(read, drawn):
    page = drawn + pdf_text(72, 36, "Orla never swam.")
    assert story(read(pdf(page), ".pdf")) == "Orla never swam."


def test_a_struck_paragraph_leaves_no_scene_break(read):
    scene = docx_paragraph("Orla swam.") * 4
    word = docx(scene, f"<w:p>{run('She sank.', '<w:strike/>')}</w:p>", scene)
    web = "<p>Orla swam.</p>" * 4 + "<p><s>She sank.</s>&nbsp;</p>" + "<p>Orla swam.</p>" * 4
    assert story(read(word, ".docx")) == story(read(web, ".html")) == " ".join(["Orla swam."] * 8)
