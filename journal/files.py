"""Reading and writing the player's files, with errors that name the file and the cause."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from engine.mistake import Mistake, within

MOST_BYTES = 1 << 20
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
TOML_HINTS = {
    "Invalid value": "Text needs straight double quotes around it, and true and false are in lower case.",
    "Expected '='": 'Each line is name = value; a name with a space needs quotes, as in "Laser Carbine" = 1.',
    "Expected newline": 'Text needs straight double quotes around it, as in upp = "7A7777".',
    "Illegal character": "A closing quote is probably missing.",
    "Unterminated": "A closing quote is probably missing.",
    "Unclosed": "A comma or a closing bracket is probably missing.",
    "Invalid statement": "Each line is a [heading], a name = value, or a # comment.",
    "Cannot overwrite": "The same name is given twice; remove one.",
    "Cannot declare": "The same heading is given twice; remove one.",
}


@contextmanager
def handling(path: Path | str, doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Mistake(f"{path}: cannot be {doing}: {error.strerror or error}.") from None


def decode(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise Mistake("it is over the limit of 1 MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Mistake("it is not UTF-8 text. Save it again with the encoding UTF-8.") from None


def read_text(path: Path) -> str:
    with handling(path, "read"), within(path), path.open("rb") as file:
        return "\n".join(decode(file.read(MOST_BYTES + 1)).splitlines()) + "\n"


def toml_text(path: Path) -> str:
    """Text copied from a web page often has no-break spaces, which TOML does not count as space."""
    return read_text(path).replace("\xa0", " ")


def read_toml(path: Path) -> dict[str, Any]:
    text = toml_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].strip()[:70] if place else ""
        hint = next((hint for start, hint in TOML_HINTS.items() if str(error).startswith(start)), "")
        said = f"{path}: broken TOML: {error}{f', in `{line}`' if line else ''}. {hint}"
        raise Mistake(said.strip()) from None


def write_text(path: Path, text: str) -> None:
    """Replace a file whole or not at all."""
    with handling(path, "written"):
        path = path.resolve()
        if path.exists() and not path.is_file():
            raise Mistake(f"{path}: it is not an ordinary file, so it cannot be written.")
        partial = path.with_name(f".{path.name}.{os.getpid()}.part")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(text.encode(errors="replace"))
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def slug(title: str) -> str:
    """A title as a file name that is safe everywhere."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", re.sub("['’]", "", title)).lower())
    name = "-".join(words)[:50].strip("-") or "untitled"
    return f"{name}-1" if WINDOWS_DEVICES.fullmatch(name) else name


def numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def unused(path: Path) -> Path:
    with handling(path, "written"):
        return next(each for each in numbered(path) if not each.exists())


def shipped(name: str) -> str:
    """One of our own files in journal/data."""
    return (Path(__file__).parent / "data" / name).read_text(encoding="utf-8")
