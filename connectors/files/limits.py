"""How much a file may hold. A Slack export's unpacked size is limited where it is read."""

from domain.analysis import LONGEST_COMMENT
from domain.errors import BackrowError

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
MAX_CELL_CHARACTERS = LONGEST_COMMENT


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise BackrowError(
            f"The file has more than {limit:,} {unit}. Export less at a time, or split the file."
        )


def cell_too_long(row: int) -> BackrowError:
    return BackrowError(
        f"Row {row} has a cell of more than {MAX_CELL_CHARACTERS:,} characters. "
        "Shorten it, or close the quotation mark that opens there."
    )
