"""How much a file may hold. A Slack export's unpacked size is limited where it is read."""

from zipfile import ZipFile

from domain.analysis import LONGEST_COMMENT
from domain.errors import BackrowError

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 200_000_000
# Real workbooks and Slack exports unpack to some 5 to 50 times their size.
MAX_EXPANSION = 200
ALWAYS_UNPACKED_BYTES = 5_000_000
WORKBOOK_MEMORY = 300_000_000
WORKBOOK_MEMORY_A_BYTE = 100
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
MAX_CELL_CHARACTERS = LONGEST_COMMENT


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise BackrowError(
            f"The file has more than {limit:,} {unit}. Export less at a time, or split the file."
        )


def check_expansion(archive: ZipFile) -> None:
    """Refuses a small archive that unpacks hugely, before any of it is unpacked."""
    excess = (
        m.file_size for m in archive.infolist() if m.file_size > MAX_EXPANSION * m.compress_size
    )
    if sum(excess) > ALWAYS_UNPACKED_BYTES:
        raise BackrowError(
            f"The file unpacks to more than {MAX_EXPANSION} times its size, which no real export "
            "does. Export it again, or save the table as CSV."
        )


def cell_too_long(row: int) -> BackrowError:
    return BackrowError(
        f"Row {row} has a cell of more than {MAX_CELL_CHARACTERS:,} characters. "
        "Shorten it, or close the quotation mark that opens there."
    )
