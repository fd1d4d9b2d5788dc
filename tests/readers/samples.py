"""Small files of each format, built in memory, and short ways to say what was read from them."""

import io
import zipfile

from narrviz.model.document import Role
from narrviz.script import stage

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
TEI = 'xmlns="http://www.tei-c.org/ns/1.0"'


def texts(document, role):
    return [document.quote(b.start, b.end) for b in document.blocks if b.role is role]


def roles(document):
    return [(str(block.role), document.quote(block.start, block.end)) for block in document.blocks]


def story(document):
    return " ".join(document.quote(block.start, block.end) for block in document.story)


def speeches(document):
    """Each speech as its speakers' names and its spoken words."""
    script = stage(document)
    spoken = [block for block in document.blocks if block.role is Role.DIALOGUE]
    return [
        (
            "+".join(script.characters[index].name for index in turn.speakers),
            " ".join(document.quote(*b[:2]) for b in spoken if turn.start <= b.start < turn.end),
        )
        for turn in script.turns
    ]


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return buffer.getvalue()


def docx_paragraph(text, style="", indent=0):
    properties = f'<w:pStyle w:val="{style}"/>' if style else f'<w:ind w:left="{indent}"/>'
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


def docx(*paragraphs, styles=""):
    body = f"<w:document {WORD}><w:body>{''.join(paragraphs)}</w:body></w:document>"
    return archive(
        {"word/document.xml": body, "word/styles.xml": f"<w:styles {WORD}>{styles}</w:styles>"}
    )


def epub(chapters, extra=None):
    """The spine runs against the order of the names, so that only it can give the right order."""
    names = [f"part {len(chapters) - index}.xhtml" for index in range(len(chapters))]
    items = "".join(
        f'<item id="c{i}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for i, name in enumerate(names)
    )
    spine = "".join(f'<itemref idref="c{index}"/>' for index in range(len(names)))
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        "<metadata><dc:title>The Mill</dc:title></metadata>"
        f'<manifest>{items}<item href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>'
        f"<spine>{spine}</spine></package>"
    )
    page = '<?xml version="1.0"?><html><head><title/></head><body>{}</body></html>'
    return archive(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": package,
            **{f"book/{n}": page.format(c) for n, c in zip(names, chapters, strict=True)},
            **(extra or {}),
        }
    )


def fdx(*paragraphs):
    return f"<FinalDraft><Content>{''.join(paragraphs)}</Content></FinalDraft>".encode()


def fdx_paragraph(kind, *runs):
    return f'<Paragraph Type="{kind}">{"".join(f"<Text>{run}</Text>" for run in runs)}</Paragraph>'


def tei(body, people=""):
    header = f"<teiHeader><titleStmt><title>The Mill</title></titleStmt>{people}</teiHeader>"
    return f"<TEI {TEI}>{header}<text><body>{body}</body></text></TEI>".encode()


def pdf_text(x, y, text, size=12, font="Courier", matrix="1 0 0 1"):
    """`y` is from the top of the page."""
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /{font} {size} Tf {matrix} {x} {792 - y} Tm ({escaped}) Tj ET\n"


def pdf_line(left, right, y):
    return f"0.7 w {left} {792 - y} m {right} {792 - y} l S\n"


def pdf_typed(page):
    """A page as a typewriter would make it."""
    return "".join(
        pdf_text(72 + 7.2 * (len(line) - len(line.lstrip())), 36 + 12 * row, line.strip())
        for row, line in enumerate(page.split("\n"))
        if line.strip()
    )


def pdf(*pages, trailer=""):
    fonts = "".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for name in ("Courier", "Times-Roman")
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
    ]
    for content in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            f" /Resources << /Font << {fonts} >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(file)}\n%%EOF"
    return f"{file}xref\n0 {size}\n{table}{end}".encode("cp1252")
