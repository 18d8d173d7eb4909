"""Who takes a test and how, and the sharing out of tests or damage."""

from typing import Self

from msgspec.structs import replace
from textual.content import Content

from engine.basics.dice import totals
from engine.core.prompts import Reply, total_dm
from engine.systems.abbreviated import driver, mongoose
from engine.systems.abbreviated.checks import HIGHEST_BID, characteristics_for, test_dms
from engine.systems.abbreviated.prompts import Allot, Allotted, Assign, Taken
from engine.systems.abbreviated.state import State
from journal.basics.english import counted, signed
from journal.basics.text import fit
from journal.notes.labels import itemised, need_phrase, scores_text
from journal.notes.why import Point, about_dms, sum_of
from tui.systems.abbreviated.words import test_number
from tui.systems.question import Question
from tui.widgets.menu import Menu
from tui.widgets.page import Command
from tui.widgets.text import QUIET, STRONG, line, paragraph

LABELS = {"who": "Who", "test": "Test", "characteristic": "With", "linked": "Linked", "bid": "Bid"}


class TestQuestion(Question):
    state: State
    confirm = "Take the test"

    def __init__(self, state: State, prompt: Assign, suggested: Taken) -> None:
        super().__init__(state)
        self.prompt, self.taken, self.focus = prompt, suggested, suggested.who
        self.title = test_number(state, prompt.side)
        self.fields = (
            ["who", "test", "characteristic"]
            + (["linked"] if prompt.may_link else [])
            + (["bid"] if prompt.bidding else [])
        )
        self.menu = Menu(len(self.fields))

    def _values(self, field: str) -> tuple[object, ...]:
        values: dict[str, tuple[object, ...]] = {
            "who": self.prompt.among,
            "test": self.prompt.tests,
            "characteristic": characteristics_for(self.taken.test),
            "linked": (False, True),
            "bid": tuple(range(HIGHEST_BID + 1)),
        }
        return values[field]

    def _turn(self, by: int) -> None:
        field, old = self.fields[self.menu.at], self.taken
        values = self._values(field)
        taken = replace(old, **{field: values[(values.index(getattr(old, field)) + by) % len(values)]})
        if field == "who" and self.state.drawn:
            taken = driver.best_test(self.state, self.prompt, taken.who)
        elif field in ("who", "test"):
            taken = driver.with_best_characteristic(self.state, self.prompt, taken.who, taken.test)
        self.taken = replace(taken, linked=old.linked, bid=old.bid) if field in ("who", "test") else taken
        self.focus = taken.who

    def _shown(self, field: str) -> tuple[str, str]:
        state, taken = self.state, self.taken
        if field == "who":
            quota = state.fighters[taken.who].quota
            return self.cast.short[taken.who], f"{counted(quota, 'test')} left" if quota else ""
        if field == "test":
            used = next((dm.detail for dm in test_dms(state, taken) if dm.rule == "stand-ins"), taken.test)
            return taken.test, "" if used.startswith(taken.test) else f"{used.removesuffix('-0')} stands in"
        if field == "linked":
            return (
                "yes" if taken.linked else "no",
                f"to the last test, whose Effect was {signed(state.tests_of(self.prompt.side)[-1].effect)}",
            )
        return str(getattr(taken, field)), "points of damage" if field == "bid" else ""

    def lines(self, width: int, height: int) -> list[Content]:
        def row(at: int, _: int) -> Content:
            field = self.fields[at]
            (value, aside), free = self._shown(field), len(self._values(field)) > 1
            return line(
                (f"{LABELS[field]:<8}", QUIET),
                ("‹ " if free else "  ", QUIET),
                value,
                ((" ›" if free else "") + f"  {aside}", QUIET),
            )

        dms = test_dms(self.state, self.taken)
        need = mongoose.CHECK - total_dm(dms)
        gain = sum(odds * max(0, total - need) for total, odds in totals(2).items())
        average = "" if self.state.decisive else f"; on average {gain:.1f} off the danger"
        odds = paragraph(
            f"{mongoose.CHECK}+ with DM {signed(total_dm(dms))}: {need_phrase(need)}{average}", width, STRONG
        )
        odds += paragraph(itemised(dms, " · "), width, QUIET)
        if self.practice:
            odds = []
        return self.menu.lines(row, width, max(3, height - len(odds))) + odds

    def commands(self) -> list[Command]:
        return [Command("right", "Change", lambda: self._turn(1))]

    def take_key(self, key: str) -> bool:
        if key == "left":
            self._turn(-1)
        return key == "left" or (key in ("up", "down") and self.menu.key(key))

    def click(self, y: int) -> bool:
        if self.menu.click(y):
            self._turn(1)
        return False

    def why(self) -> list[Point]:
        dms = test_dms(self.state, self.taken)
        return [
            sum_of("checks", mongoose.CHECK, dms),
            *about_dms(dms),
            Point("tests" if self.state.drawn else "free form"),
        ]

    def summary(self, reply: Reply) -> str:
        assert isinstance(reply, Taken)
        return f"{self.title}  {reply.test}"

    def as_it_stands(self) -> Taken:
        return self.taken

    def carry_on_from(self, earlier: Self) -> None:
        if earlier.taken.who in self.prompt.among and earlier.prompt.tests == self.prompt.tests:
            self.taken, self.focus, self.menu = earlier.taken, earlier.focus, earlier.menu

    def reply(self) -> Taken:
        return self.taken


class AllotQuestion(Question):
    state: State

    def __init__(self, state: State, prompt: Allot, suggested: Allotted) -> None:
        super().__init__(state)
        self.prompt, self.shares, self.menu = prompt, list(suggested.shares), Menu(len(prompt.among))
        self.title = f"Who takes the {counted(prompt.total, 'test' if prompt.why == 'quota' else 'point')}?"

    def _shift(self, by: int) -> None:
        """A point comes from whoever else has most, or goes to whoever else has least."""
        at = self.menu.at
        other = min((n for n in range(len(self.shares)) if n != at), key=lambda n: -by * self.shares[n])
        if min(self.shares[at] + by, self.shares[other] - by) >= 0:
            self.shares[at] += by
            self.shares[other] -= by

    def lines(self, width: int, height: int) -> list[Content]:
        def row(at: int, _: int) -> Content:
            fighter, share = self.state.fighters[self.prompt.among[at]], self.shares[at]
            sheet, result = self.state.sheets[fighter.id], ""
            if self.prompt.why == "damage":
                armour = mongoose.protection(sheet, self.state.armoury)
                after = mongoose.damaged(fighter.scores, max(0, share - armour) + fighter.bid)[0]
                result = (
                    f"armour {armour}{f', bid {fighter.bid}' if fighter.bid else ''}: "
                    f"{scores_text(after)} {mongoose.injury(after) or ''}"
                )
            return line(
                fit(self.cast.short[fighter.id], 14), (" ‹ ", QUIET), f"{share:>3}", (f" ›  {result}", QUIET)
            )

        return self.menu.lines(row, width, height)

    def commands(self) -> list[Command]:
        return [Command("right", "More or less", lambda: self._shift(1))]

    def take_key(self, key: str) -> bool:
        if key == "left":
            self._shift(-1)
        return key == "left" or (key in ("up", "down") and self.menu.key(key))

    def click(self, y: int) -> bool:
        self.menu.click(y)
        return False

    def as_it_stands(self) -> Allotted:
        return self.reply()

    def carry_on_from(self, earlier: Self) -> None:
        if earlier.prompt == self.prompt:
            self.shares, self.menu = earlier.shares, earlier.menu

    def reply(self) -> Allotted:
        return Allotted(tuple(self.shares))
