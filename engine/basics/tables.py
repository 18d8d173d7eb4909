"""The rule tables that ship in engine/data."""

import pkgutil
from functools import cache
from typing import Any

import tomli


@cache
def table(name: str) -> dict[str, Any]:
    return tomli.loads((pkgutil.get_data("engine", f"data/{name}.toml") or b"").decode())
