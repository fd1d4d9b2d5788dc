"""PDF: a script by its layout, and prose by its paragraphs."""

from narrviz.model.document import Document, Kind
from narrviz.readers.formats.pdf.columns import lay_out
from narrviz.readers.formats.pdf.margins import with_margins
from narrviz.readers.formats.pdf.reflow import reflow
from narrviz.readers.formats.pdf.rows import read_rows
from narrviz.readers.formats.pdf.streams import check_streams
from narrviz.readers.plain import recognise, recognise_script


def read_pdf(data: bytes, title: str) -> Document:
    check_streams(data)
    sheets = with_margins(read_rows(data))
    setter, pages = lay_out(sheets)
    if script := recognise_script(title, setter.text, setter.blocks, pages):
        return script
    setter, pages = reflow(sheets)
    return recognise(title, setter.text, setter.blocks, pages, Kind.PROSE)
