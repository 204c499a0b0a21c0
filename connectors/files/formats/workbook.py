"""XLSX, XLS and ODS workbooks as rows."""

import marshal
import subprocess
import sys
from pathlib import Path

from connectors.files import limits
from connectors.files.account import Account, Row, filled_rows
from connectors.files.cells import printable
from domain.errors import BackrowError

_PROGRAM = Path(__file__).with_name("unpack_workbook.py")
_FAULTS = {
    "large": "The workbook expands to far more than its size suggests. "
    "Delete stray cells far from the table, or save it as CSV.",
    "locked": "The workbook is protected by a password. Save it without one, or as CSV.",
    "damaged": "The workbook is damaged, far too large, or another kind of Office file. "
    "Download it again, or save it as CSV.",
}


def workbook_rows(data: bytes, account: Account) -> list[Row]:
    """The filled rows of the visible sheet with the most text: notes may come before it."""
    most_bytes = limits.WORKBOOK_MEMORY + limits.WORKBOOK_MEMORY_A_BYTE * len(data)
    command = [sys.executable, "-P", str(_PROGRAM), str(most_bytes), str(limits.MAX_CELLS)]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    found = "large" if done.returncode else marshal.loads(done.stdout)
    if isinstance(found, str):
        raise BackrowError(_FAULTS[found])
    sheets = {name: filled_rows(enumerate(rows, 1)) for name, rows in found.items()}
    filled = [name for name in sheets if sheets[name]]
    if len(filled) > 1:
        filled.sort(key=lambda name: -sum(len(cell) for _, row in sheets[name] for cell in row))
        read, *others = (f'"{printable(name)}"' for name in filled)
        account.notes.append(
            f"Only the sheet {read} is read. To import {', '.join(others)}, save each as CSV."
        )
    return sheets[filled[0]] if filled else []
