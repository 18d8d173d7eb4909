"""A fight's append-only file."""

import os
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import force_setattr
lazy from filelock import BaseFileLock, FileLock, Timeout

from engine.basics.mistake import Mistake
from engine.systems import SYSTEMS, system_for
from journal.basics.files import handling, numbered
from journal.records.lines import FORMAT, AnyLine, Header, Step, line_types

MOST_BYTES = 64 << 20


class _Rules(msgspec.Struct):
    rules: str = ""


class _Opening(msgspec.Struct):
    """As much of a header as says how the record is to be read."""

    format: int
    encounter: _Rules = msgspec.field(default_factory=_Rules)


@cache
def _decoder(rules: str) -> Callable[[bytes], AnyLine]:
    return msgspec.json.Decoder(line_types(system_for(rules))).decode


def _encoded(lines: Sequence[AnyLine]) -> bytes:
    return msgspec.json.Encoder().encode_lines(lines)


def _slimmed(line: AnyLine, seen: dict[object, object]) -> AnyLine:
    """A long fight repeats the same DMs and orders thousands of times, so equal ones share one copy."""
    for part in (*line.events, line.reply) if isinstance(line, Step) else ():
        for field in ("dms", "orders", "shot", "weapon", "wound"):
            if part and (value := getattr(part, field, None)):
                force_setattr(part, field, seen.setdefault(value, value))
    return line


class Record:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._whole = 0
        """The length of the file up to the end of its last whole line."""
        self._lock: BaseFileLock | None = None

    @classmethod
    def create(cls, wanted: Path, header: Header) -> Record:
        """Start a file under the first free name."""
        with handling(wanted.parent, "written"):
            wanted.parent.mkdir(parents=True, exist_ok=True)
            for path in numbered(wanted):
                with suppress(FileExistsError):
                    path.touch(exist_ok=False)
                    break
        record = cls(path)
        try:
            record.claim()
            record.append([header])
        except Mistake:
            record.release()
            path.unlink()
            raise
        return record

    def claim(self) -> None:
        """Become the only writer. The system drops the lock if the program dies."""
        lock = FileLock(self.path.with_name(f".{self.path.stem}.lock"), blocking=False, thread_local=False)
        with handling(self.path, "opened"):
            self.path.stat()
            try:
                lock.acquire()
            except Timeout:
                raise Mistake(f"{self.path}: it is open in another window. Close it there first.") from None
        self._lock = lock

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def read(self) -> list[tuple[int, AnyLine]]:
        """Every whole line, with its number. A last line that was cut short is left out."""
        lines: list[tuple[int, AnyLine]] = []
        seen: dict[object, object] = {}
        self._whole, decode = 0, None
        with handling(self.path, "read"), self.path.open("rb") as file:
            if self.path.stat().st_size > MOST_BYTES:
                raise Mistake(f"{self.path}: it is over the limit of 64 MB for a fight.")
            for number, row in enumerate(file, 1):
                text = row.removeprefix(BOM_UTF8)
                try:
                    if text.strip():
                        decode = decode or self.decoder_for(text)
                        lines.append((number, _slimmed(decode(text), seen)))
                except (msgspec.DecodeError, UnicodeDecodeError) as error:
                    if row.endswith(b"\n") or isinstance(error, msgspec.ValidationError):
                        raise self.damaged(number, str(error)) from None
                    break
                self._whole += len(row)
        if not lines or not isinstance(lines[0][1], Header):
            raise Mistake(f"{self.path}: it is not the record of a fight, or its first line was cut short.")
        return lines

    def decoder_for(self, header: bytes) -> Callable[[bytes], AnyLine]:
        opening = msgspec.json.decode(header, type=_Opening)
        if opening.format > FORMAT:
            raise Mistake(
                f"{self.path}: a newer Rangeband saved it (format {opening.format}). Upgrade to open it."
            )
        if opening.encounter.rules not in SYSTEMS:
            raise self.damaged(1, "it names no rules that we know")
        return _decoder(opening.encounter.rules)

    def damaged(self, number: int, cause: str) -> Mistake:
        return Mistake(f"{self.path}: line {number} is damaged ({cause}). The file has been left as it is.")

    def append(self, lines: Sequence[AnyLine]) -> None:
        """Put lines on disk, all or none."""
        assert self._lock, "a record is claimed before it is written"
        data = _encoded(lines)
        with handling(self.path, "saved"), self.path.open("r+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) < self._whole:
                raise Mistake(f"{self.path}: another program has changed it. Go Home, and open it again.")
            file.seek(max(0, self._whole - 1))
            if self._whole and file.read(1) != b"\n":
                data = b"\n" + data
            if torn := file.read():
                with self.path.with_suffix(".torn").open("ab") as aside:
                    aside.write(torn + b"\n")
                file.truncate(self._whole)
            file.seek(self._whole)
            try:
                written = 0
                while written < len(data):
                    written += file.write(data[written:])
                os.fsync(file.fileno())
            except OSError:
                file.truncate(self._whole)
                raise
        self._whole += len(data)
