"""The aftermath: what the fight cost everyone, and whether it goes on their sheets."""

from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from engine.characters.aftereffects import Aftereffects, Loot, care_needed
from engine.characters.recovery import DAYS_OF_REST, Care
from engine.equipment.editions import EditionName
from journal.basics.english import counted
from journal.notes.cast import Cast
from journal.playing.aftermath import Outcome, aftereffects_of, loot_kept, loot_of, owners, settle
from journal.playing.fight import Fight
from journal.posts.frame import fates
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel
from tui.widgets.scrolling import RowList, TextPane
from tui.widgets.text import QUIET, STRONG, line, paragraph

CHOICES = (
    ("Only a simulation", "the sheets stay as they were"),
    ("It was real", "wounds, ammunition, loot and death go on the sheets"),
)


def care_text(care: Care | None, edition: EditionName) -> str:
    if care == "hospital":
        needs = "" if edition == "1977" else ": a facility, Medical-3 and 5D days"
        return f"Needs medical care{needs}; rest will not do."
    aid = "medical care" if edition == "1977" else "Medical-1, a kit and 30 minutes"
    return f"Heals with {aid}, or {DAYS_OF_REST} days of rest." if care else ""


class AftermathScreen(Page):
    def __init__(self, fight: Fight, in_an_episode: bool = False) -> None:
        super().__init__()
        self.fight, history = fight, fight.history
        self.heading = f"Aftermath · {history.title}"
        self.aftereffects, self.owned = aftereffects_of(history), set(owners(history).values())
        self.menu = RowList(self._choice, self.clicked_again, len(CHOICES), "boxed active")
        self.menu.at = int(history.settlements[-1].real if history.settlements else in_an_episode)
        self.menu.border_title = "Was this fight real?"
        self.reading = TextPane(self._everyone, classes="boxed fill")
        self.result = Panel(self._result, classes="boxed active")
        self.loot, self.kept = loot_of(history), loot_kept(history)
        self.outcomes, self.settled = list[Outcome](), False

    def body(self) -> ComposeResult:
        yield from (self.reading, self.menu, self.result)

    def lay_out(self) -> None:
        self.menu.display, self.result.display = not self.settled, self.settled
        self.result.entitle(CHOICES[self.menu.at][0])
        self.result.styles.height = 2 + min(8, len(self._result(self.app.size.width - 4, 8)))

    def _everyone(self, width: int) -> list[Content]:
        state, lines = self.fight.state, []
        names = Cast(state).short
        for who, fate in sorted(
            fates(self.fight.history).items(), key=lambda each: each[0] not in self.owned
        ):
            left = self.aftereffects.get(who, Aftereffects())
            costs = [care_text(care_needed(state.sheets[who], left), state.encounter.edition)]
            costs += [
                f"Threw {counted(spent, gun, words=True)}."
                if state.encounter.armoury().weapon(gun).grenade
                else f"Spent {counted(spent, 'round')} from the {gun}."
                for gun, spent in left.rounds.items()
            ]
            costs += [f"Lost the {weapon}." for weapon in left.lost]
            costs += [f"Keeps {names[each.owner]}'s {each.weapon}." for each in self.kept if each.who == who]
            if left.ablat_wear:
                costs.append(f"Ablat worn by {left.ablat_wear}.")
            lines += paragraph(line((names[who], STRONG), " ", fate), width)
            if any(costs):
                lines += paragraph(" ".join(filter(None, costs)), width, QUIET, "  ")
        return lines

    def _choice(self, at: int, width: int) -> Content:
        return line(f"{CHOICES[at][0]:<19}", (CHOICES[at][1], QUIET))

    def _result(self, width: int, height: int) -> list[Content]:
        told = (
            "; ".join(f"{name}: {note}" for name, note in self.outcomes)
            or "No sheet in the roster is changed"
        )
        return paragraph(f"{told}. In Characters, t lets time pass.", width)

    def commands(self) -> list[Command]:
        if self.settled:
            return [Command("enter", "Done", self.leave), Command("escape", "Back", self.leave)]
        return [
            Command("enter", "Confirm", self._settle),
            Command("up", "Choose", None),
            *([Command("l", "Loot", self._ask_loot, "Keep a weapon, or leave it")] if self.loot else []),
            Command("escape", "Back", self.leave),
        ]

    def _ask_loot(self) -> None:
        """First which weapon, and then who keeps it."""
        names = Cast(self.fight.state).short
        weapons = list(dict.fromkeys((each.owner, each.weapon) for each in self.loot))

        def give(loot: Loot | None, what: tuple[int, str]) -> None:
            self.kept = [each for each in self.kept if (each.owner, each.weapon) != what] + (
                [loot] if loot else []
            )

        def ask_who(at: int) -> None:
            takers = {
                names[each.who]: partial(give, each, weapons[at])
                for each in self.loot
                if (each.owner, each.weapon) == weapons[at]
            }
            self.choose("Who keeps it?", takers | {"Nobody": partial(give, None, weapons[at])})

        self.pick("Which weapon?", [f"{names[owner]}'s {weapon}" for owner, weapon in weapons], ask_who)

    def take_key(self, key: str) -> bool:
        return (self.menu if key in ("up", "down") and not self.settled else self.reading).key(key)

    def _settle(self) -> None:
        self.outcomes, self.settled = settle(self.campaign, self.fight, bool(self.menu.at), self.kept), True
