"""Pasted text as plain lines: no Markdown, no tables, and at most one UPP to a line."""

import re
import unicodedata
from itertools import pairwise

from journal.statblock.scores import CHARACTERISTIC, UPP, without_money
from journal.text import clean

LONGEST_LINE = 2000
RULE = re.compile(r"[\s|:=_*+~`-]*")
BRACKETED_DM = re.compile(r"\(\s*(?:DM\s*)?[+-]?\d\s*\)")


def tidy(text: str) -> list[str]:
    text = clean(unicodedata.normalize("NFKC", text)).replace("\u200b", "").replace("\ufeff", "")
    text = re.sub("[‐‑‒–—−]", "-", text).replace("⁄", "/")
    lines = [re.sub(r"\*\*|__|^\s*(?:>\s*)+", "", line).strip() for line in text.split("\n")]
    lines = [line[:LONGEST_LINE] + "…" if len(line) > LONGEST_LINE else line for line in lines]
    plain = []
    for line in _untabled(lines):
        line = "" if RULE.fullmatch(line) else re.sub(r"^(?:#+|[-*•·+])\s+", "", line.strip("| \t"))
        plain += _one_upp_each(re.sub(r"^[*_](\S.*\S)[*_]$", r"\1", line))
    return plain


def _cells(line: str, splitter: str) -> list[str]:
    return [cell.strip(' "') for cell in re.split(splitter, BRACKETED_DM.sub("", line).strip("| "))]


def _untabled(lines: list[str]) -> list[str]:
    """Under a heading row of characteristics, each row becomes "STR: 7 | DEX: 9 | ..."."""
    headings: list[str] = []
    splitter, plain = "", []
    for line in lines:
        scores = len(re.findall(rf"\b(?:{CHARACTERISTIC})\b", line, re.I)) >= 3
        if not re.search(r"\d", line) and (
            scores or ("upp" in _cells(line.lower(), r"[|\t;,]") and len(_cells(line, r"[|\t;,]")) > 2)
        ):
            splitter = next((re.escape(mark) for mark in "|\t;," if mark in line), r"\s+")
            headings = _cells(line, splitter)
            continue
        cells = _cells(line, splitter) if headings else []
        if headings and RULE.fullmatch(line):
            continue
        if headings and len(cells) == len(headings) and re.search(r"\d", line):
            if not all(re.fullmatch(r"[+-]\d|0|DMs?|", cell) for cell in cells):
                plain.append(
                    " | ".join(f"{h}: {cell}" for h, cell in zip(headings, cells, strict=True) if cell)
                )
        else:
            headings = []
            plain.append(line)
    return plain


def _one_upp_each(line: str) -> list[str]:
    """Split "Joe (777777), rifle and Ursula (7A7777)" before the second name."""
    upps = list(UPP.finditer(without_money(line)))
    parts, start = [], 0
    for earlier, later in pairwise(upps):
        between = line[earlier.end() : later.start()].rstrip(" ,(:-")
        marks = list(re.finditer(r"[;|.]\s", between)) or list(
            re.finditer(r",|\s(?:and|vs|versus|&)\s", between)
        )
        cut = earlier.end() + (marks[-1].end() if marks else 0)
        parts.append(line[start : earlier.end() + (marks[-1].start() if marks else 0)])
        start = cut
    return [*parts, line[start:].strip()]
