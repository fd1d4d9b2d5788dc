"""PDF, from positioned words to rows, and from those to a script or to paragraphs."""

from narrviz.readers.formats.pdf.reader import read_pdf

__all__ = ["read_pdf"]
