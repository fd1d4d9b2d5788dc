"""Annotations that pass between narrviz and other tools."""

from narrviz.exchange.booknlp import import_booknlp
from narrviz.exchange.coreference import import_coreference
from narrviz.exchange.glossary import glossary_xml, import_glossary

__all__ = ["glossary_xml", "import_booknlp", "import_coreference", "import_glossary"]
