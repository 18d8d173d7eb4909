"""Regular expressions that are compiled when they are first used.

A stat line needs few of them, and compiling them all would hold up the start of a fight.
"""

import re
from typing import cast


class _Waiting:
    def __init__(self, text: str, flags: int) -> None:
        self.pattern, self.flags = text, flags

    def __getattr__(self, method: str) -> object:
        compiled = getattr(re.compile(self.pattern, self.flags), method)
        setattr(self, method, compiled)
        return compiled


def lazy_pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    """Use its methods. The functions of `re` do not take it."""
    return cast(re.Pattern[str], _Waiting(text, flags))
