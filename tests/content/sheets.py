"""Workbooks as spreadsheet programs write them."""

import zipfile
from datetime import date
from html import escape

import openpyxl
from openpyxl.worksheet.cell_range import CellRange

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "table", "text")
)


def xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in parts.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(old, new))


def ods(path, rows, repeated=1):
    def cell(value):
        if isinstance(value, tuple):  # a formula, and perhaps its value
            stored = f' office:value-type="float" office:value="{value[1]}"' if value[1:] else ""
            return f'<table:table-cell table:formula="of:{value[0]}"{stored}/>'
        return f"<table:table-cell><text:p>{escape(str(value))}</text:p></table:table-cell>"

    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        f"{''.join(map(cell, row))}{padding}</table:table-row>"
        for row in rows
    )
    body += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
    table = f'<table:table table:name="Feuille1">{body}</table:table>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("content.xml", f"<office:document {NAMESPACES}>{table}</office:document>")
    return path


def laid_out(path, sheets, merged=(), hidden=()):
    """An .xlsx or .ods. `hidden` has titles, and the first sheet's row numbers and column letters.

    The cells that a merge covers keep their old values, as LibreOffice leaves them.
    """
    if path.suffix == ".ods":
        return _laid_out_ods(path, sheets, merged, hidden)
    book = openpyxl.load_workbook(xlsx(path, **sheets))
    first = book.worksheets[0]
    for area in merged:
        first.merged_cells.add(area)
    for each in hidden:
        if each in sheets:
            book[each].sheet_state = "hidden"
        else:
            lines = first.row_dimensions if isinstance(each, int) else first.column_dimensions
            lines[each].hidden = True
    book.save(path)
    return path


def _laid_out_ods(path, sheets, merged, hidden):
    areas = [CellRange(area) for area in merged]

    def cell(row, column, value):
        tag, attributes = "table-cell", ""
        for area in areas:
            if (row, column) == (area.min_row, area.min_col):
                attributes = ' table:number-rows-spanned="{rows}"'.format(**area.size)
                attributes += ' table:number-columns-spanned="{columns}"'.format(**area.size)
            elif area.min_row <= row <= area.max_row and area.min_col <= column <= area.max_col:
                tag = "covered-table-cell"
        if isinstance(value, date):
            attributes += f' office:value-type="date" office:date-value="{value}"'
        lines = [] if value is None else str(value).splitlines()
        text = "".join(f"<text:p>{escape(line)}</text:p>" for line in lines)
        return f"<table:{tag}{attributes}>{text}</table:{tag}>"

    def visibility(line):
        return ' table:visibility="collapse"' if line in hidden else ""

    body = '<style:style style:name="off"><style:table-properties table:display="false"/>'
    body += "</style:style>"
    for title, rows in sheets.items():
        style = "off" if title in hidden else "on"
        body += f'<table:table table:name="{title}" table:style-name="{style}">'
        body += "".join(f"<table:table-column{visibility(letter)}/>" for letter in "ABCDEF")
        for number, row in enumerate(rows, 1):
            cells = "".join(cell(number, at, value) for at, value in enumerate(row, 1))
            body += f"<table:table-row{visibility(number)}>{cells}</table:table-row>"
        body += "</table:table>"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("content.xml", f"<office:document {NAMESPACES}>{body}</office:document>")
    return path
