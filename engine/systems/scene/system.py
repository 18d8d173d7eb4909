"""A rule system with no fighters. It asks nothing: the player says what happens next."""

from msgspec import Struct
from msgspec.structs import replace

from engine.characters.sheet import Sheet
from engine.core.encounter import Encounter, Settings, Side
from engine.core.events import FightEnded, events_in
from engine.core.procedure import EventHandlers, Procedure
from engine.core.prompts import DM
from engine.core.state import Combatant
from engine.core.system import RuleSystem
from engine.systems import SCENE
from engine.systems.scene import events as e
from engine.systems.scene.calendar import later


class SceneSettings(Settings, frozen=True, tag="scene"):
    pass


class State(Struct, frozen=True):
    encounter: Encounter
    sheets: tuple[Sheet, ...] = ()
    """The crew."""
    place: str = ""
    date: str = ""
    fights: tuple[e.FightJoined, ...] = ()

    fighters: tuple[Combatant, ...] = ()
    stage: str = "story"
    round: int = 0
    next_dms: tuple[DM, ...] = ()
    ended: FightEnded | None = None


apply_events = EventHandlers[State]()


@apply_events.register
def _crew_chosen(state: State, event: e.CrewChosen) -> State:
    return replace(state, sheets=event.sheets, date=event.date or state.date)


@apply_events.register
def _scene_began(state: State, event: e.SceneBegan) -> State:
    return replace(state, place=event.place, date=event.date or state.date)


@apply_events.register
def _days_passed(state: State, event: e.DaysPassed) -> State:
    return replace(state, date=later(state.date, event.days))


@apply_events.register
def _fight_joined(state: State, event: e.FightJoined) -> State:
    return replace(state, fights=(*state.fights, event))


class SceneSystem(RuleSystem[State]):
    rule_sets = {SCENE: SceneSettings()}
    procedure = Procedure({}, apply_events)
    events = events_in(e)

    def starting_state(self, encounter: Encounter) -> State:
        return State(encounter)


def empty_stage(title: str) -> Encounter:
    """What stands in an episode's header where a fight has its encounter."""
    return Encounter(title, SCENE, "", SceneSettings(), (Side("Crew", (), player=True), Side("Others", ())))


SYSTEM = SceneSystem()
