"""Taking the markup off pasted text: Markdown, HTML, BBCode, wiki and box drawing."""

import re
import unicodedata
from typing import NamedTuple
lazy from html import unescape

from journal.basics.text import clean
from journal.statblock.patterns import lazy_pattern

LONGEST_LINE = 20_000


def _each_at_its_level(found: re.Match[str]) -> str:
    """ "Level 2: Recon, Stealth" as a plain list of skills."""
    return "Skills: " + ", ".join(f"{skill.strip()} {found[1]}" for skill in found[2].split(","))


# Each pattern is replaced in turn. Headings become Markdown's, and the cells of tables get bars between them.
MARKUP = [
    (r"[\u200b\ufeff\ufe0f\xad`]", ""),
    (r"[‐‑‒–—−]", "-"),
    (r"⁄", "/"),
    (r"[│┃║]", "|"),
    (r"[\u2500-\u257f]", "-"),
    (r"[\u2600-\u27bf\U0001f000-\U0001faff\u200d]|(?<!\S):[a-z_]+:(?!\S)", ""),
    (r"(?i)<h([1-6])[^<>]*>", lambda found: "\n" + "#" * int(found[1]) + " "),
    (r"(?i)</t[dh]>\s*", " | "),
    (r"(?i)(?:<br ?/?>|</(?:li|tr|h[1-6])>)\n?", "\n"),
    (r"(?i)</(?:p|div|table)>", "\n\n"),
    (r"(?i)<li[^<>]*>", "- "),
    (
        r"(?i)<tr[^<>]*>\s*|</?(?:p|div|span|b|i|u|a|em|strong|ul|ol|t[dh]|table|thead|tbody|pre|code|font)\b[^<>]*>",
        "",
    ),
    (r"(?i)\[/t[dh]\]\s*", " | "),
    (r"(?i)\[\*\]", "- "),
    (r"(?i)\[spoiler=\"?([^\[\]\"]*)\"?\]", r"\1: "),
    (
        r"(?i)\[/?(?:[bius]|size|color|font|quote|code|list|spoiler|url|center|table|t[rdh])(?:[= ][^\[\]]*)?\]",
        "",
    ),
    (r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()\s]*[/.][^()\s]*\)", r"\1\2"),
    (r"(?m)^(={2,6}) *(\w.*?) *=+ *$", r"## \2"),
    (r"(?m)^[ \t]*[-=~*]{3,} *(\w[^\n|]*?) *[-=~*]{3,} *$", r"## \1"),
    (r"(?m)^(?:\{\|.*|\|[-}] *|\{\{\w.*|\}\} *)\n", ""),
    (r"(?m)^[!^] | (?:!!|\|\||\^)(?= |$)", "| "),
    (r"(?m)^(?:[ \t]*>)+ ?", ""),
    (r"(?m)^([ \t]*)\*+(?= )", r"\1-"),
    (r"\\?\*+|'{2,3}|(?<![^\W_])_+|_+(?![^\W_])", ""),
    (r" ?\.{4,} ?:|(?<=\w) ?::", ": "),
    (r" ?\.(?: ?\.){3,} ?| \.{3} ", " | "),
    # A printed form has a box for every skill, and leaves most of them empty.
    (r"(?<=[^\W\d]|\)) +\[ ?(\d\d?) ?\]", r" \1"),
    (r"(?m)(?:^|(?<=  ))\S+(?: \S+){0,3} +\[ +\]", ""),
    (r"(?im)^\W*(?:level|lvl)[ -](\d): *(.+)", _each_at_its_level),
]
BARE = lazy_pattern(r"(?:[A-Za-z0-9 ,()/+]|-(?!-))*")
"""Most stat lines are this plain. None of the patterns above can match them, so none need be compiled."""
RULE = lazy_pattern(r"[\s|:=+~-]*")
BULLET = lazy_pattern(r"[-•·+◦▪‣]\s+(?:\[.\]\s+)?")


class Line(NamedTuple):
    text: str
    heading: int = 0
    """Its level, if it is one."""
    bullet: bool = False


def plain_text(text: str) -> str:
    if len(text) <= LONGEST_LINE and BARE.fullmatch(text):
        return text
    text = clean(unicodedata.normalize("NFKC", unescape(text) if re.search(r"&#?\w+;", text) else text))
    text = "\n".join(line[:LONGEST_LINE] for line in text.split("\n"))
    for mark, replacement in MARKUP:
        text = re.sub(mark, replacement, text)  # type: ignore[call-overload]
    return text


def lines_of(rows: list[str]) -> list[Line]:
    """A rule across the page counts as a blank line, unless it underlines a heading."""
    lines: list[Line] = []
    for row in rows:
        text = row.strip("| \t")
        last = lines[-1].text if lines else ""
        if RULE.fullmatch(text):
            underlines = text and last and len(last.split()) < 5 and not re.search(r"[\d:,]", last)
            if underlines:
                lines[-1] = Line(last, lines[-1].heading or 2)
            else:
                lines.append(Line(""))
        elif heading := re.match(r"(#+)\s+", text):
            lines.append(Line(text[heading.end() :].rstrip("# "), len(heading[1])))
        elif re.search(r"[a-z]{2}-$", last) and text[0].islower():
            # A printed column has broken a word in two.
            lines[-1] = lines[-1]._replace(text=last[:-1] + text)
        else:
            bullet = BULLET.match(text)
            lines.append(Line(text[bullet.end() :] if bullet else text, bullet=bool(bullet)))
    return lines
