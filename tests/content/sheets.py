"""Workbooks as spreadsheet programs write them."""

import zipfile
from html import escape

import openpyxl

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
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
