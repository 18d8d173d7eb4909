"""Making sure that Markdown reads story as its writer meant it, who may never have heard of Markdown."""

import re
from itertools import count, islice, takewhile

MORE = "<!--more-->"
"""On a line of its own, it tells a blog where the front page's excerpt ends."""
DEEPEST = 8

CLOSED_FENCE = re.compile(r"(^```[^`\n]*\n.*?^```[ \t]*$)", re.M | re.S)
SCENE_BREAK = re.compile(r"\s*([-*_=])(?:\s*\1){2,}\s*")
BULLET = re.compile(r"[-*]\s")
NUMBER = re.compile(r"(\d{1,9})([.)])(?=\s|$)")
NOT_A_MARK = re.compile(r"\+(?=\s|$)|>(?=\S)|([-*]) \1 |[-*]$")
"""A plus sign, a "more than", or a row of stars round some words."""
NESTED = re.compile(rf"(?:\s*(?:>|[-*+] |\d+[.)] )){{{DEEPEST + 1}}}")
NOT_PROSE = re.compile(r"^((?:[ \t>]|[-*+] |\d+[.)] ){0,16})(~{3,}|`{3,}(?!.*`)|\[(?=[^\[\]]*\]:))")
"""What would open a block of code or define a link, and so hide the words on its line or after it."""
UNDER_HEADINGS = re.compile(r"(?=.*\|)(?=.*-)[ \t|:-]+")
BAR = re.compile(r"(?<!\\)\|")
FOOTNOTE = re.compile(r"\[\^([\w-]+)\](:?)")
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def as_markdown(story: str) -> str:
    """Markdown that shows every word as typed. Only what stands between two lines of ``` is code."""
    stretches = CLOSED_FENCE.split(story)
    return "".join(text if at % 2 else _prose(text) for at, text in enumerate(stretches))


def _prose(text: str) -> str:
    """Escape whatever only looks like a list, a quotation or code."""
    lines: list[str] = []
    in_a_list = False
    last_numbers: dict[str, int] = {}
    # Beside a line that begins with a plus, a dash is a minus.
    has_signs = bool(re.search(r"(?m)^\s*\+ ", text))
    for typed in _with_whole_tables(_with_footnotes_raised(text).split("\n")):
        line = typed.lstrip()
        if line.rstrip() == MORE or SCENE_BREAK.fullmatch(line):
            lines += ["", MORE if MORE in line else "* * *", ""]
            in_a_list = False
            continue
        # Under a list, an indent shows what belongs to an item. Any deeper, it would be code.
        indent = typed.removesuffix(line).expandtabs(4)[:4] if in_a_list and line else ""
        if NESTED.match(line) or NOT_A_MARK.match(line) or (has_signs and line.startswith("- ")):
            line = re.sub(r"[-*+>.)]", r"\\\g<0>", line, count=1)
        elif number := NUMBER.match(line):
            # Every platform numbers a list from 1 for itself, so only a count from 1 can be one.
            next_number = last_numbers.get(indent, 0) + 1 if in_a_list else 1
            if number[1] == str(next_number) and line[number.end() :].strip():
                last_numbers = {depth: last for depth, last in last_numbers.items() if depth < indent}
                last_numbers[indent] = next_number
            else:
                line = NUMBER.sub(r"\1\\\2", line, count=1)
        if line:
            in_a_list = bool(indent or BULLET.match(line) or NUMBER.match(line))
            last_numbers = last_numbers if in_a_list else {}
        lines.append(NOT_PROSE.sub(_escaped, indent + line))
    return "\n".join(lines)


def _escaped(found: re.Match[str]) -> str:
    return found[1] + "".join(f"\\{mark}" for mark in found[2])


def _with_whole_tables(lines: list[str]) -> list[str]:
    """Markdown drops the cells beyond a table's headings, and takes a sentence under it for a row."""
    whole: list[str] = []
    at = 0
    while at < len(lines):
        rows = (
            list(takewhile(BAR.search, islice(lines, at, None)))
            if UNDER_HEADINGS.fullmatch("".join(lines[at + 1 : at + 2]))
            else []
        )
        if len(rows) < 2:
            whole.append(lines[at])
            at += 1
            continue
        cells = [BAR.split(re.sub(r"^\||(?<!\\)\|$", "", row.strip())) for row in (rows[0], *rows[2:])]
        columns = max(map(len, cells))
        headings, *others = (f"|{'|'.join(row + [' '] * (columns - len(row)))}|" for row in cells)
        whole += ["", headings, "|" + "---|" * columns, *others, ""]
        at += len(rows)
    return whole


def _with_footnotes_raised(text: str) -> str:
    """Few platforms know Markdown's footnotes, but all can show a raised number."""
    labels = dict.fromkeys(found[1] for found in FOOTNOTE.finditer(text))
    free = (str(number) for number in count(1) if str(number) not in labels)
    numbers = {label: label if label.isdigit() else next(free) for label in labels}

    def raised(found: re.Match[str]) -> str:
        starts_a_line = found.start() == 0 or text[found.start() - 1] == "\n"
        return numbers[found[1]].translate(RAISED) + ("" if starts_a_line else found[2])

    return FOOTNOTE.sub(raised, text)
