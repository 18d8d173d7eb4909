"""Other programs: the player's own editor, the system's clipboard and the desktop."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import click
from textual.app import App
lazy import pyperclip

from engine.basics.mistake import Mistake

USUAL_EDITORS = {"win32": "notepad", "darwin": "open -t"}


def editor_command() -> list[str]:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or USUAL_EDITORS.get(sys.platform)
    if not editor:
        raise Mistake("Set VISUAL or EDITOR to your editor's command, and then start Rangeband again.")
    try:
        # On Windows a backslash is part of a path, and the quotes round one are left to us.
        words = [editor] if shutil.which(editor) else shlex.split(editor, posix=os.name != "nt")
    except ValueError as error:
        raise Mistake(f"{editor}: it cannot be run: {error}.") from None
    program, *options = [word.strip('"') for word in words] or [editor]
    # This also finds a program such as `code`, which on Windows is code.cmd.
    if not (found := shutil.which(program)):
        raise Mistake(f"{editor}: it cannot be run, as there is no such program.")
    return [found, *options]


def copy(app: App[None], text: str) -> bool:
    """Returns whether the system's own clipboard took it. If not, the terminal is asked, which may ignore that."""
    try:
        pyperclip.copy(text)
    except pyperclip.PyperclipException, OSError:
        app.copy_to_clipboard(text)
        return False
    return True


def launch(path: Path) -> bool:
    """Open a file or a folder in the desktop's own program for it. Returns whether there was a desktop to ask."""
    # With none, as over SSH, a text browser would be started in this very terminal.
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False
    return click.launch(str(path)) == 0
