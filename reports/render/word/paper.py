"""A Word document in Backrow's style. Its text is only ever text."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from io import BytesIO

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.table import _Cell

from lexicons.locales.speaking import ENGLISH, spoken_language
from reports.render.text import inert

PAGE, MARGIN = (210, 297), 22
ROWS_TOGETHER = 5
INK, SOFT = RGBColor(0x22, 0x30, 0x5A), RGBColor(0x58, 0x5F, 0x73)
HEADING_SIZES = {"Title": 24, "Heading 1": 16, "Heading 2": 13, "Heading 3": 11}
NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")

# A cell's text, or that and a quotation to set under it.
Cell = str | tuple[str, str]


class Paper:
    """Uses Word's own styles, so that an institution's template can restyle it."""

    def __init__(self, title: str, footer: str, today: date) -> None:
        self._document = docx.Document()
        self._set_styles()
        page, properties = self._document.sections[0], self._document.core_properties
        page.page_width, page.page_height = map(Mm, PAGE)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN)
        page.footer.paragraphs[0].text = _safe(footer)
        properties.title, properties.author, properties.comments = _safe(title)[:255], "Backrow", ""
        properties.created = properties.modified = datetime.combine(today, time(), UTC)
        self.paragraph(title, "Title")

    def heading(self, text: str, level: int = 1) -> None:
        self.paragraph(text, f"Heading {level}")

    def paragraph(self, text: str, style: str | None = None) -> None:
        self._document.add_paragraph(_safe(text), style)

    def lead_in(self, text: str) -> None:
        """Adds a paragraph that stays on the page of what follows it."""
        self._document.add_paragraph(_safe(text)).paragraph_format.keep_with_next = True

    def note(self, text: str) -> None:
        self.paragraph(text, "Caption")

    def table(self, columns: Sequence[tuple[str, int]], rows: Sequence[Sequence[Cell]]) -> None:
        """Adds a table. A column is a heading, with ">" to align it right, and a width in %."""
        table = self._document.add_table(0, len(columns), "Light List Accent 1")
        table.autofit = False
        for column, (_, share) in zip(table.columns, columns, strict=True):
            column.width = Mm((PAGE[0] - 2 * MARGIN) * share / 100)
        headings = [heading.removeprefix(">") for heading, _ in columns]
        for at, values in enumerate([headings, *rows]):
            row = table.add_row()
            for mark in ("w:cantSplit",) if at else ("w:cantSplit", "w:tblHeader"):
                row._tr.get_or_add_trPr().append(OxmlElement(mark))
            for cell, value, (heading, _) in zip(row.cells, values, columns, strict=True):
                _fill(cell, value, is_heading=not at, is_figure=heading.startswith(">"))
                for paragraph in cell.paragraphs:
                    paragraph.paragraph_format.keep_with_next = at < min(len(rows), ROWS_TOGETHER)
        self._document.add_paragraph().paragraph_format.space_after = Pt(0)

    def as_bytes(self) -> bytes:
        self._document.save(file := BytesIO())
        return file.getvalue()

    def _set_styles(self) -> None:
        styles = self._document.styles
        if (language := spoken_language()) != ENGLISH:  # for Word's spelling and hyphenation
            for default in styles.element.iter(qn("w:lang")):
                default.set(qn("w:val"), language.replace("_", "-"))
        styles["Normal"].font.name, styles["Normal"].font.size = "Calibri", Pt(10.5)
        styles["Normal"].paragraph_format.space_after = Pt(6)
        styles["Normal"].paragraph_format.line_spacing = 1
        for name, size in HEADING_SIZES.items():
            styles[name].font.size, styles[name].font.color.rgb = Pt(size), INK
            styles[name].paragraph_format.space_after = Pt(4)
        for name in ("Caption", "Footer", "Quote"):
            font = styles[name].font
            font.size, font.color.rgb, font.bold = Pt(9), SOFT, False


def _fill(cell: _Cell, value: Cell, *, is_heading: bool, is_figure: bool) -> None:
    text, quotation = (value, "") if isinstance(value, str) else value
    cell.paragraphs[0].add_run(_safe(text)).bold = is_heading
    if quotation:
        cell.add_paragraph(_safe(quotation), "Quote")
    for paragraph in cell.paragraphs:
        paragraph.paragraph_format.space_before = paragraph.paragraph_format.space_after = Pt(1.5)
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if is_figure else None


def _safe(text: str) -> str:
    return NOT_IN_XML.sub(" ", inert(text))
