"""Reading the files that annotations come in."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from narrviz.files import read_bytes
from narrviz.model.errors import NarrvizError, explain
from narrviz.readers import decode


def content(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except (NarrvizError, OSError) as error:
        raise NarrvizError(f"{path.name}: {explain(error)}") from error


def read_rows(
    path: Path, *columns: str, quoted: bool = True
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row of a table that has these columns, after a phrase that says where the row is."""
    lines = io.StringIO(decode(content(path)), newline=None)
    header = lines.readline()
    delimiter = max(",;\t", key=header.count)  # as the spreadsheet's language has it
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    try:
        names = [n.strip().lower() for n in next(csv.reader([header], delimiter=delimiter), [])]
        if missing := [column for column in columns if column not in names]:
            raise NarrvizError(f"{path.name}: its first row names no column {missing[0]!r}.")
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, quoting=quoting), 2):  # type: ignore[arg-type]
            if any(cells := [cell.strip() for cell in cells]):
                row = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
                yield f"{path.name}, row {number}", row
    except csv.Error as error:
        raise NarrvizError(f"{path.name} cannot be read as a table: {error}.") from error


def whole_number(where: str, row: dict[str, str], column: str) -> int:
    if not row[column].isdecimal():
        raise NarrvizError(f"{where}: {column} must be a whole number, not {row[column]!r}.")
    return int(row[column])
