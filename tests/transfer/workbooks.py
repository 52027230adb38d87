"""Small workbooks that stand for very large ones, which no library writes quickly."""

import io
import zipfile
from itertools import groupby

import openpyxl
from openpyxl.utils import get_column_letter

SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
ODS_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "table", "text")
)
ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def xlsx(**sheets):
    """Each sheet maps (row, column) to a text. Equal texts are shared, as Excel shares them."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name in sheets:
        book.create_sheet(name)
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    shared = {}
    for number, cells in enumerate(sheets.values(), 1):
        rows = "".join(
            f'<row r="{row}">{"".join(_shared_cell(*at, cells[at], shared) for at in places)}</row>'
            for row, places in groupby(sorted(cells), key=lambda at: at[0])
        )
        parts[f"xl/worksheets/sheet{number}.xml"] = (
            f'<worksheet xmlns="{SPREADSHEET}"><sheetData>{rows}</sheetData></worksheet>'
        )
    texts = "".join(f"<si><t>{text}</t></si>" for text in shared)
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{SPREADSHEET}">{texts}</sst>'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
    return _zipped(parts)


def _shared_cell(row, column, text, shared):
    return f'<c r="{get_column_letter(column)}{row}" t="s"><v>{shared.setdefault(text, len(shared))}</v></c>'


def ods(**sheets):
    """Each sheet is a list of `ods_row`. One called Hidden is hidden."""
    style = '<style:style style:name="Hidden" style:family="table">'
    style += '<style:table-properties table:display="false"/></style:style>'
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{name}">{"".join(rows)}</table:table>'
        for name, rows in sheets.items()
    )
    content = (
        f"<office:document-content {ODS_SPACES}><office:automatic-styles>{style}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    )
    return _zipped({"mimetype": ODS_TYPE, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def ods_row(*cells, times=1):
    """A cell is a text or a number, alone or with how many times it repeats."""
    written = "".join(_ods_cell(*cell if isinstance(cell, tuple) else (cell, 1)) for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{written}</table:table-row>'


def _ods_cell(value, times):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if value == "":
        return f"{start}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return f"{start} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"


def _zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
