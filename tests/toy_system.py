"""Arm wrestling: a whole rule system that the source knows nothing of. The first side to three wins."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.core.encounter import Encounter, Settings
from engine.core.events import Event, FightEnded
from engine.core.procedure import EventHandlers, Procedure, StageRules
from engine.core.prompts import DM, Choice, Roll, Throw, succeeds
from engine.core.rulings import StandingDMs
from engine.core.system import RuleSystem
from journal.notes.cast import Cast
from journal.notes.narration import note
from journal.notes.narrator import Narrator
from tui.systems.scene import Drawing
from tui.systems.view import SystemView
from tui.widgets.text import line


class WrestlingSettings(Settings, frozen=True, tag="wrestling"):
    stakes: Literal["a drink", "the ship"] = "a drink"


class RoundBegan(Event, frozen=True, tag="round_began"):
    """It shares its name and its tag with one of Classic's events."""

    grip: str


class Pushed(Event, frozen=True, tag="pushed"):
    roll: Roll
    winner: int


class Wrestler(Struct, frozen=True):
    id: int
    side: int
    scores: tuple
    fresh: tuple
    condition: str = "fighting"
    down: bool = False
    dms: StandingDMs = StandingDMs()


class State(Struct, frozen=True):
    encounter: Encounter
    sheets: tuple
    fighters: tuple
    stage: str = "grip"
    round: int = 0
    wins: tuple = ()
    next_dms: tuple = ()
    ended: FightEnded | None = None


apply_events = EventHandlers()


@apply_events.register
def _round_began(state, event: RoundBegan):
    return replace(state, stage="push", round=state.round + 1)


@apply_events.register
def _pushed(state, event: Pushed):
    return replace(state, stage="grip", wins=(*state.wins, event.winner))


@apply_events.register
def _ended(state, event: FightEnded):
    return replace(state, stage="ended", ended=event)


def ask_grip(state):
    if state.wins and state.wins.count(state.wins[-1]) == 3:
        return [FightEnded("decided", state.wins[-1])]
    return Choice("grip", 0, ("hook", "press")) if state.round else [RoundBegan("hook")]


def ask_push(state):
    ours, theirs = (each.scores[0] for each in state.fighters)
    return Throw("push", 0, dms=(DM("strength", ours - theirs, "Strength"),), target=7, pauses=True)


class Wrestling(RuleSystem):
    rule_sets = {"wrestling": WrestlingSettings()}
    events = (RoundBegan, Pushed)
    procedure = Procedure(
        {
            "grip": StageRules(ask_grip, lambda state, choice, chosen: [RoundBegan(chosen.option)]),
            "push": StageRules(
                ask_push, lambda state, throw, roll: [Pushed(roll, int(not succeeds(throw, roll)))]
            ),
        },
        apply_events,
    )

    def starting_state(self, encounter):
        sheets = tuple(side.fighters[0] for side in encounter.sides)
        return State(
            encounter, sheets, tuple(Wrestler(n, n, s.scores, s.scores) for n, s in enumerate(sheets))
        )


def tell_pushes(moments, narration):
    for moment in moments:
        name = Cast(moment.after).name(moment.event.winner)
        yield from note([f"On a throw of {moment.event.roll.total}, {name} forces the arm down"], moment)


class WrestlingNarrator(Narrator):
    tellers = {tell_pushes: (Pushed,)}
    setting_words = {("stakes", each): f"it is for {each}" for each in ("a drink", "the ship")}

    def title(self, rules):
        return "arm wrestling"

    def opening(self, state):
        return f"Arm wrestling, for {state.encounter.settings.stakes}."

    def ending(self, state):
        return f"{Cast(state).name(state.ended.winner or 0)} wins the match"

    def foot(self, state, changed):
        return ["Played under the rules of the house."]

    def heading_for(self, event):
        return f"A {event.grip}" if isinstance(event, RoundBegan) else None


class WrestlingView(SystemView):
    steps = {"Grip": ("grip",), "Push": ("push",), "Result": ("ended",)}

    def field(self, state, spotlight, width, height):
        return Drawing([line(f"Bouts: {state.wins.count(0)} to {state.wins.count(1)}")])

    def describe_throw(self, state, throw, by_hand):
        return "Who is stronger?", []


SYSTEM, NARRATOR, VIEW = Wrestling(), WrestlingNarrator(), WrestlingView()
