"""One SQLite file for replies, texts and verdicts. Losing it costs time, never a result."""

import hashlib
import itertools
import json
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

Layer = Literal["replies", "texts", "verdicts"]

FORMAT_VERSION = 1
FILE_NAME = "cache.sqlite3"
MAX_BYTES = 500_000_000
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS entries (
        layer TEXT NOT NULL, key TEXT NOT NULL, stored_at REAL NOT NULL, value BLOB NOT NULL,
        PRIMARY KEY (layer, key)
    );
    PRAGMA user_version = {FORMAT_VERSION};
    COMMIT;
"""
_BUSY_SECONDS = 10
_WRITES_BETWEEN_SIZE_CHECKS = 500


class Entry(NamedTuple):
    value: Any
    age: float


def digest(*parts: object) -> str:
    """A key that reveals nothing, since an address may hold a token."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


class Cache:
    """Values are JSON. Safe across threads and processes. After a failure, it is empty and `problem` says why."""

    def __init__(self, folder: Path, max_bytes: int = MAX_BYTES) -> None:
        self.path = folder / FILE_NAME
        self.problem = ""
        self._max_bytes = max_bytes
        self._lock = threading.Lock()
        self._writes = itertools.count(1)
        self._database: sqlite3.Connection | None = None
        with self._tolerating_failure():
            folder.mkdir(parents=True, exist_ok=True)
            self._database = self._connect()

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise sqlite3.OperationalError("a newer citeguard-ci wrote it")
            if not version:
                database.execute("PRAGMA auto_vacuum = INCREMENTAL")
                database.executescript(_SCHEMA)
            # SQLite does not wait its turn for this; whichever process wins sets it for all.
            with suppress(sqlite3.OperationalError):
                database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error:
            database.close()
            raise
        return database

    @contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (OSError, sqlite3.Error) as error:
                self.problem = self.problem or f"The cache {self.path} cannot be used ({error})."
                if type(error) is sqlite3.DatabaseError:
                    self._discard()

    def _discard(self) -> None:
        """Remove a corrupt file, so that the next run starts a sound one."""
        if self._database:
            self._database.close()
            self._database = None
        with suppress(OSError):
            remove_cache(self.path.parent)
            self.problem += " It was removed, and the next run starts a new one."

    def get(self, layer: Layer, key: str) -> Entry | None:
        row = None
        with self._tolerating_failure():
            if self._database:
                query = "SELECT value, stored_at FROM entries WHERE layer = ? AND key = ?"
                row = self._database.execute(query, (layer, key)).fetchone()
        try:
            return Entry(json.loads(zlib.decompress(row[0])), time.time() - row[1]) if row else None
        except (zlib.error, ValueError, TypeError):  # zlib's checksum catches damage that SQLite cannot see.
            return None

    def put(self, layer: Layer, key: str, value: object) -> None:
        packed = zlib.compress(json.dumps(value).encode(), 3)
        with self._tolerating_failure():
            if self._database:
                self._database.execute("REPLACE INTO entries VALUES (?, ?, ?, ?)", (layer, key, time.time(), packed))
                # A server may never close its cache.
                if next(self._writes) % _WRITES_BETWEEN_SIZE_CHECKS == 0:
                    self._shrink(self._database)

    def counts(self) -> dict[str, int]:
        with self._tolerating_failure():
            if self._database:
                return dict(self._database.execute("SELECT layer, count(*) FROM entries GROUP BY layer"))
        return {}

    def close(self) -> None:
        with self._tolerating_failure():
            database, self._database = self._database, None
            if database:
                try:
                    self._shrink(database)
                finally:
                    database.close()

    def _shrink(self, database: sqlite3.Connection) -> None:
        """Past the size bound, keep the newest entries that fill half of it."""
        (size,) = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
        if size > self._max_bytes:
            database.execute(
                """DELETE FROM entries WHERE rowid IN (
                       SELECT rowid FROM (
                           SELECT rowid, sum(length(value) + 200) OVER (ORDER BY stored_at DESC) AS kept FROM entries
                       ) WHERE kept > ?)""",
                (self._max_bytes // 2,),
            )
            database.executescript("PRAGMA incremental_vacuum")


def remove_cache(folder: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal", ""):
        (folder / f"{FILE_NAME}{suffix}").unlink(missing_ok=True)
