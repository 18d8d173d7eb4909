"""The Imperial calendar: the day of the year, and then the year, as in 114-1105."""

import re

from engine.basics.mistake import Mistake

DAYS_IN_A_YEAR = 365
DATE = re.compile(r"(?<![\w-])(\d{1,3})\s*[-/–]\s*(\d{3,4})(?![\w-])")


def read_scene(text: str) -> tuple[str, str]:
    """The place and the date in `Roup, 114-1105`. Either may be left out."""
    found = DATE.search(text := text.strip())
    if not found:
        return text, ""
    day, year = int(found[1]), int(found[2])
    if not 1 <= day <= DAYS_IN_A_YEAR:
        raise Mistake(
            f"An Imperial date is the day, from 1 to {DAYS_IN_A_YEAR}, and then the year: 114-1105."
        )
    return ", ".join(
        filter(None, (part.strip(" ,:()") for part in (text[: found.start()], text[found.end() :])))
    ), f"{day:03}-{year}"


def later(date: str, days: int) -> str:
    if not date:
        return ""
    day, year = map(int, date.split("-"))
    years, day = divmod(day - 1 + days, DAYS_IN_A_YEAR)
    return f"{day + 1:03}-{year + years}"
