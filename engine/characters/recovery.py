"""Waking after a fight, and healing with time and care."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from engine.characters.sheet import Sheet
from engine.characters.upp import Scores
from engine.equipment.gear import Armoury

Care = Literal["rest", "first aid", "hospital"]


DAYS_OF_REST, SLOW_DRUG_DAYS = 3, 30


def on_waking(scores: Scores, full: Scores, serious: bool = False) -> Scores:
    """With one score at 0 each comes halfway back, rounded down. With two, they stay, but at least 1."""
    if serious or scores.count(0) > 1:
        return tuple([max(1, score) for score in scores])
    return tuple([max(1, (score + whole) // 2) for score, whole in zip(scores, full, strict=True)])


def recharged(sheet: Sheet, armoury: Armoury) -> Sheet:
    if not sheet.loaded and not sheet.drained:
        return sheet
    packs = Counter({gun: count for gun, count in sheet.drained.items() if gun in sheet.weapons})
    return replace(
        sheet,
        loaded={gun: left for gun, left in sheet.loaded.items() if not armoury.weapon(gun).laser},
        spare_ammo=dict(Counter(sheet.spare_ammo) + packs),
        drained={},
    )


def pass_time(sheet: Sheet, days: int, care: Care, armoury: Armoury, throw_5d: Callable[[], int]) -> Sheet:
    """Lesser wounds heal with any care or three days' rest; serious ones only with 5D days in hospital."""
    if days:
        sheet = recharged(sheet, armoury)
    if sheet.dead or not sheet.wounded:
        return sheet
    if not sheet.serious:
        sheet = replace(sheet, days_rested=sheet.days_rested + days)
        healed = care != "rest" or sheet.days_rested >= DAYS_OF_REST
    elif healed := care == "hospital":
        sheet = replace(sheet, days_of_care=max(0, (sheet.days_of_care or throw_5d()) - days))
        healed = not sheet.days_of_care
    return replace(sheet, wounded=None, serious=False, days_rested=0) if healed else sheet


def resupplied(sheet: Sheet, armoury: Armoury) -> Sheet:
    """With every gun refilled, and any worn ablat replaced."""
    return replace(recharged(sheet, armoury), loaded={}, ablat_wear=0)
