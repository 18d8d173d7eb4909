"""Keeping plain text plain in Markdown."""

import re

SPECIAL = re.compile(
    r"""
    [\\`<|~$]
    | (?<!\s)\* | \*(?!\s)             # A star between spaces is only a star.
    | (?<![^\W_])_ | _(?![^\W_])       # So is an underscore inside a word.
    | \[(?=[\^\[!]|[^\]]*(?:\][(\[:]|$))  # A bracket that might open a link.
    | \](?=[(\[:]) | !$
    | &(?=\#?\w+;)
    | \{(?=[{%:]|$)                     # Hugo's and Jekyll's templates.
    | ^[#>] | ^[-+=](?=\s|$|[-=]) | ^:(?=\s) | \#$  # What would make a line a heading, a quotation or a list.
    """,
    re.X,
)
NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")
ONLY_IN_OBSIDIAN = re.compile(r"(?<![^\s(])#(?=[^\s#])|%(?=%)|(?<=%)%|=(?==)")
NAMED = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def plain(text: str) -> str:
    """With character references, which every blog reads. WordPress shows a backslash as it stands."""
    text = SPECIAL.sub(lambda found: NAMED.get(found[0], f"&#{ord(found[0])};"), text)
    return NUMBERED.sub(lambda found: f"{found[1]}&#{ord(found[2])};", text)


def backslashed(text: str) -> str:
    """For where a person reads the Markdown itself, as they do in Obsidian and in the story box."""
    return NUMBERED.sub(r"\1\\\2", SPECIAL.sub(r"\\\g<0>", text))


def for_obsidian(text: str) -> str:
    return ONLY_IN_OBSIDIAN.sub(r"\\\g<0>", backslashed(text))
