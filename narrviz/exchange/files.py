"""Reading the files that annotations come in."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from narrviz.files import read_bytes
from narrviz.model.errors import NarrvizError, explain
from narrviz.model.wording import enumerated
from narrviz.readers import decode

_DELIMITERS = ",;\t"  # as the spreadsheet's language has it
_MOST_TITLE_ROWS = 20
# 1200, 1200.0, 1,200 or 1.200,00. Three digits after a mark are thousands, never decimals.
_WHOLE_NUMBER = re.compile(r"(?P<digits>\d{1,12}|[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,3})(?:[.,]00?)?")


def content(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except (NarrvizError, OSError) as error:
        raise NarrvizError(f"{path.name}: {explain(error)}") from error


class Row(NamedTuple):
    where: str  # for messages: the file's name and the row's number
    cells: dict[str, str]  # by the column's name, in lower case

    def whole_number(self, column: str) -> int:
        cell = self.cells[column]
        if not (found := _WHOLE_NUMBER.fullmatch(cell)):
            raise NarrvizError(f"{self.where}: {column} must be a whole number, not {cell!r}.")
        return int(re.sub(r"\D", "", found["digits"]))


def read_rows(path: Path, *columns: str, quoted: bool = True) -> Iterator[Row]:
    """The rows under the first that names these columns, less those that are empty."""
    if (data := content(path)).startswith(b"PK\3\4"):
        raise NarrvizError(f"{path.name} is a workbook. Save its sheet as CSV.")
    lines = decode(data).split("\n")
    try:
        header, delimiter, names = _header(path, lines, columns)
        body = (f"{line}\n" for line in lines[header + 1 :])
        quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        rows = csv.reader(body, delimiter=delimiter, quoting=quoting, skipinitialspace=True)
        for number, cells in enumerate(rows, header + 2):
            if any(cells := [cell.strip() for cell in cells]):
                named = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
                yield Row(f"{path.name}, row {number}", named)
    except csv.Error as error:
        raise NarrvizError(f"{path.name} cannot be read as a table: {error}.") from error


def _header(path: Path, lines: list[str], columns: Sequence[str]) -> tuple[int, str, list[str]]:
    """The line that names the columns, below any title: its index, its delimiter and the names."""
    for (index, line), delimiter in product(enumerate(lines[:_MOST_TITLE_ROWS]), _DELIMITERS):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        names = [cell.strip().lower() for cell in cells]
        if set(names).issuperset(columns):
            return index, delimiter, names
    raise NarrvizError(f"{path.name}: no row at its top names the columns {enumerated(columns)}.")
