"""Letting time pass for everyone in the roster."""

from collections.abc import Callable
from random import Random

from engine.basics.dice import Dice
from engine.characters.recovery import DAYS_OF_REST, SLOW_DRUG_DAYS, Care, pass_time, resupplied
from engine.characters.sheet import Sheet
from engine.core.prompts import Throw
from engine.play.autoplay import roll
from journal.basics.english import counted, listed
from journal.campaign import roster
from journal.notes.sheets import condition_text
from journal.sheets import fields
from tui.widgets.page import Page

MOST_NAMED = 6


def _outcome(changed: list[tuple[Sheet, Sheet]]) -> str:
    """Those who have fared alike are named together."""
    alike: dict[str, list[str]] = {}
    for before, after in changed:
        now = "healed" if before.wounded and not after.wounded else condition_text(after) or "ready"
        alike.setdefault(now, []).append(after.name)
    told = [f"{_some_of(names)}: {now}." for now, names in alike.items()]
    if len(told) > MOST_NAMED:
        told[MOST_NAMED:] = ["The rest are on their sheets."]
    return " ".join([*told, "u takes it back."]) if told else "Nobody is the better for that."


def _some_of(names: list[str]) -> str:
    others = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], counted(others, "other")] if others > 0 else names)


def let_time_pass(page: Page) -> None:
    campaign = page.campaign
    armoury = campaign.armoury()

    def change(how: Callable[[Sheet], Sheet]) -> None:
        # The roster is read again as the box of choices closes, so it need not be here.
        page.tell(_outcome(roster.change_everyone(campaign, how, "the passing of time")))

    def passing(days: int, care: Care) -> Callable[[], None]:
        return lambda: change(
            lambda sheet: pass_time(
                sheet, days, care, armoury, lambda: roll(Throw("care", dice=Dice(5)), Random()).total
            )
        )

    def for_some_days(care: Care) -> Callable[[], None]:
        about = "A serious wound takes 5D days, thrown when the stay begins." if care == "hospital" else ""
        return lambda: page.ask_text(
            "How many days?",
            lambda text: fields.whole(text, 1, 9999),
            lambda days: passing(days, care)(),
            about=about,
        )

    options = {
        f"{DAYS_OF_REST} days of rest: heals lesser wounds": passing(DAYS_OF_REST, "rest"),
        "Rest for some other number of days…": for_some_days("rest"),
        "Medical care (Medical-1, a kit, 30 minutes): heals lesser wounds": passing(0, "first aid"),
        "Days in a medical facility (Medical-3): heals serious wounds too…": for_some_days("hospital"),
        f"A day there on medical slow drug, which counts as {SLOW_DRUG_DAYS}": passing(
            SLOW_DRUG_DAYS, "hospital"
        ),
        "Refill every gun and replace worn ablat": lambda: change(lambda sheet: resupplied(sheet, armoury)),
    }
    page.choose("Time passes for everyone", options)
