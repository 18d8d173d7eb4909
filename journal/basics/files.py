"""Reading and writing the player's files, with errors that name the file and the cause."""

import os
import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import tomli

from engine.basics.mistake import Mistake, within
from engine.basics.names import is_letter

MOST_BYTES = 1 << 20
DEEPEST = 32
_KEY = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
LONG_DOTTED_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]*(?:{_KEY}[ \t]*\.[ \t]*){{{DEEPEST}}}", re.M)
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)
"""The seconds to wait before each further try at a file that is in use."""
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
    if path.name.lower().endswith(".toml.txt"):
        raise Mistake(f"{path}: an editor has added .txt to its name. Rename it to {path.stem}.")
    return read_text(path)


def read_toml(path: Path) -> dict[str, Any]:
    text = toml_text(path)
    with within(path):
        return parse_toml(text)


def parse_toml(text: str) -> dict[str, Any]:
    # Text copied from a web page often has no-break spaces, which TOML does not count as space.
    text = text.replace("\xa0", " ")
    too_deep = Mistake(f"its tables and lists are nested more than {DEEPEST} deep.")
    # The parser needs memory by the square of a dotted key's length.
    if LONG_DOTTED_KEY.search(text):
        raise too_deep
    try:
        table = tomli.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].strip()[:70] if place else ""
        hint = next((hint for start, hint in TOML_HINTS.items() if str(error).startswith(start)), "")
        raise Mistake(f"broken TOML: {error}{f', in `{line}`' if line else ''}. {hint}".strip()) from None
    if _deeper_than(table, DEEPEST):
        raise too_deep
    return table


def _deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return not levels or any(_deeper_than(each, levels - 1) for each in inside)


def patiently[T](action: Callable[[], T]) -> T:
    """On Windows a file cannot be replaced or moved while another program, such as a virus scanner, reads it."""
    for pause in PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all."""
    with handling(path, "written"):
        path = path.resolve()
        if path.exists() and not path.is_file():
            raise Mistake(f"{path}: it is not an ordinary file, so it cannot be written.")
        partial = path.with_name(f".{path.name}.{os.getpid()}.part")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                partial.chmod(path.stat().st_mode)
            patiently(lambda: partial.replace(path))
        finally:
            partial.unlink(missing_ok=True)


def slug(title: str) -> str:
    """A title as a file name that is safe everywhere."""
    plain = unicodedata.normalize("NFC", re.sub("['’]", "", title)).lower()
    words = "".join(letter if is_letter(letter) else " " for letter in plain).split()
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
    return (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8")


def files_in(folder: Path, suffix: str) -> list[Path]:
    """Whatever the case of the suffix. One that an editor has added .txt to is listed, so that it can be reported."""
    with handling(folder, "read"):
        names = sorted(path.name for path in folder.iterdir()) if folder.is_dir() else []
    wanted = (suffix, f"{suffix}.txt")
    return [folder / name for name in names if name.lower().endswith(wanted) and not name.startswith(".")]
