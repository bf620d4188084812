"""XLSX workbooks."""

import io
import re
import zipfile
import zlib
from decimal import Decimal

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from f1tutor.errors import InputError, unknown
from f1tutor.solver.reading.grid import Grid, check_size, grid_of
from f1tutor.solver.reading.headers import SEARCHED_ROWS, Row, Wanted, find_header

MAX_UNPACKED = 250_000_000
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def read_workbook(data: bytes, wanted: Wanted, tab: str | None) -> Grid:
    """The table on the named tab, or else on the first that has the most wanted headings."""
    try:
        _check_extent(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if tab is not None and tab not in book.sheet_names:
            raise unknown("sheet", tab, book.sheet_names)
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
        names = shown if tab is None else [tab]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        headers = ((find_header(_rows(sheet, SEARCHED_ROWS), wanted), sheet) for sheet in sheets)
        (_, place), sheet = max(headers, key=lambda pair: (pair[0][0][0], pair[0][0][1] > 0))
        return grid_of(_rows(sheet)[place:], place + 1)
    except InputError:
        raise
    except _DAMAGED:
        raise InputError("it is damaged, or not an XLSX workbook. Save it again as XLSX.") from None


def _check_extent(data: bytes) -> None:
    """A tiny file can unpack hugely, or name one far cell and so a huge rectangle."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED:
            raise InputError(f"it unpacks to more than {MAX_UNPACKED // 10**6} MB. Save it as CSV.")
        if "xl/workbook.xml" not in archive.namelist():
            raise zipfile.BadZipFile
        for member in members:
            xml = archive.read(member)
            if b"sheetData" in xml:
                letters = set(re.findall(rb"""r=["']([A-Za-z]{1,9})\d""", xml))
                rows = set(re.findall(rb"""r=["'][A-Za-z]*(\d{1,18})""", xml))
                check_size(max(map(int, rows), default=0), max(map(_column, letters), default=0))


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(letters.upper()[::-1]))


def _rows(sheet: CalamineSheet, count: int | None = None) -> list[Row]:
    """Cells as a person would type them: 7 for 7.0, 0.25 for 25%, 2027-03-04 for a date."""
    return [
        [_digits(cell) if isinstance(cell, float) else str(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False, nrows=count)
    ]


def _digits(number: float) -> str:
    text = repr(number)
    return (f"{Decimal(text):f}" if "e" in text else text).removesuffix(".0")
