"""A program that turns the workbook on its input into sheets of strings, under a cap on memory.

A few kilobytes can name a cell in the far corner of a sheet, or one long text a million times.
The library then takes gigabytes or aborts, which must not happen to the process that serves.
"""

import io
import marshal
import re
import sys
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_UNCALCULATED = re.compile(rb'(<c r="\w+")[^<>]*><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


def main(most_bytes: int, most_cells: int) -> None:
    """Writes the visible sheets by name, or the name of what went wrong."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    result: object
    try:
        result = _sheets(_with_formulas_as_text(sys.stdin.buffer.read()), most_cells)
    except MemoryError:
        result = "large"
    except PasswordError:
        result = "locked"
    except BaseException as error:
        # The library's panics are no Exception, and its own limit on cells has no class.
        result = "large" if "limit exceeded" in str(error) else "damaged"
    sys.stdout.buffer.write(marshal.dumps(result))


def _sheets(data: bytes, most_cells: int) -> dict[str, list[list[str]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if (last_row + 1) * (last_column + 1) > most_cells:
                raise MemoryError
            rows = sheet.to_python(skip_empty_area=False)
            sheets[about.name] = [list(map(_string, row)) for row in rows]
    return sheets


def _string(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return sys.intern(str(value))


def _with_formulas_as_text(data: bytes) -> bytes:
    """Moodle writes an answer that starts with "=" as a formula, which has no value to read."""
    if not data.startswith(b"PK"):
        return data
    with ZipFile(io.BytesIO(data)) as archive:
        # With no size given, zipfile unpacks all there is before it cuts to the stated size.
        members = {m.filename: archive.open(m).read(m.file_size) for m in archive.infolist()}
    if not any(b"<f>" in content for content in members.values()):
        return data
    rewritten = io.BytesIO()
    with ZipFile(rewritten, "w") as archive:
        for name in list(members):
            content = members.pop(name)
            if b"<f>" in content:
                content = _UNCALCULATED.sub(_as_text, content)
            archive.writestr(name, content)
    return rewritten.getvalue()


def _as_text(formula: re.Match[bytes]) -> bytes:
    # It has lost Moodle's escaping, which is put back to be undone with the rest.
    text = re.sub(rb"&(?=amp;|lt;|gt;|quot;)", b"&amp;", formula[2])
    return b'%b t="inlineStr"><is><t>=%b</t></is></c>' % (formula[1], text)


if __name__ == "__main__":
    main(most_bytes=int(sys.argv[1]), most_cells=int(sys.argv[2]))
