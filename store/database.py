"""Opens a home's database, and makes the keyed hashes that stand in for names and ids."""

import hashlib
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database

from domain.errors import DAMAGED, BackrowError
from domain.person import OPERATOR, Person
from store.files import OWNER_ONLY, write_private
from store.migrations import migrations

DATABASE_FILE, KEY_FILE = "backrow.db", "backrow.key"
MIGRATION_LOCK = "migration.lock"
LONGEST_WAIT_SECONDS = 120


class Store:
    """One connection, for one thread."""

    def __init__(self, home: Path) -> None:
        self.path = home / DATABASE_FILE
        # Whom `CourseReader` reads for. None is a room, which gets what all its staff may see.
        self.viewer: Person | None = OPERATOR
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(OWNER_ONLY)
        elif (home / KEY_FILE).exists() and not self.path.stat().st_size:
            raise BackrowError(DAMAGED.format(self.path))  # SQLite would take it for a new one
        self._connection = sqlite3.connect(self.path, LONGEST_WAIT_SECONDS, isolation_level=None)
        self.execute = self._connection.execute
        self.executemany = self._connection.executemany
        self.close = self._connection.close
        # SQLite's own lock covers neither the switch to WAL nor the look at what is pending.
        with FileLock(home / MIGRATION_LOCK, mode=OWNER_ONLY):
            self._migrate()
        self._connection.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL;"
            "PRAGMA cache_size = -16000"
        )
        self._key = self._load_key(home / KEY_FILE)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Makes the writes inside all or nothing. It waits for another process's write lock."""
        if self._connection.in_transaction:
            yield
            return
        self.execute("BEGIN IMMEDIATE")
        with self._connection:
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Makes every read inside see the same moment."""
        if self._connection.in_transaction:
            yield
            return
        self.execute("BEGIN")
        with self._connection:
            yield

    def hash(self, *parts: object) -> bytes:
        """Hashes the parts under the home's key. Their `repr` is part of the stored format."""
        message = repr(parts).encode("utf-8", "backslashreplace")
        return hashlib.blake2b(message, key=self._key, digest_size=12).digest()

    def number(self, *parts: object) -> int:
        """Returns the keyed hash as one of SQLite's integers."""
        return int.from_bytes(self.hash(*parts)[:8], signed=True)

    def person(self, author: Person | None) -> int:
        """Returns the number that stands for an author: a random one for the anonymous."""
        return self.number("person", str(author)) if author else secrets.randbits(63)

    def check(self) -> None:
        """Reads every page and index, and fails if one is damaged."""
        if self.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise BackrowError(DAMAGED.format(self.path))

    def backup(self, folder: Path) -> None:
        """Copies the database and its key, even while in use, to a folder that can be a home."""
        if (folder / DATABASE_FILE).exists():
            raise BackrowError(f"{folder} already holds a {DATABASE_FILE}. Name a new folder.")
        self.check()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial = folder / f"{DATABASE_FILE}.partial"
        write_private(partial, "")
        try:
            with closing(sqlite3.connect(partial)) as copy:
                self._connection.backup(copy)
            write_private(folder / KEY_FILE, self._key.hex())
            partial.rename(folder / DATABASE_FILE)
        finally:
            partial.unlink(missing_ok=True)

    def _migrate(self) -> None:
        db = Database(self._connection, execute_plugins=False)
        applied = {migration.name for migration in migrations.applied(db)}
        known = {migration.name for migration in migrations.pending(Database(memory=True))}
        if applied - known:
            raise BackrowError(
                f"{self.path} was written by a newer Backrow, and is untouched. Upgrade to open it."
            )
        if known - applied:
            db.enable_wal()
            migrations.apply(db)

    def _load_key(self, path: Path) -> bytes:
        check = "SELECT value FROM settings WHERE name = 'key_check'"
        if not self.execute(check).fetchone():
            with self.transaction():
                if not path.exists():
                    write_private(path, secrets.token_hex(32))
                self.execute(
                    "INSERT OR IGNORE INTO settings (name, value) VALUES ('key_check', :digest)",
                    {"digest": hashlib.sha256(path.read_bytes()).digest()},
                )
        key = path.read_bytes() if path.exists() else b""
        if hashlib.sha256(key).digest() != self.execute(check).fetchone()[0]:
            raise BackrowError(
                f"{path} is missing, or is not this database's key. Restore it from the backup: "
                "without it, erasures are forgotten and every comment would be read twice."
            )
        return bytes.fromhex(key.decode())
