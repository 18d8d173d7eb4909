"""The loop that every rule system shares: a stage asks, the answer becomes events, and the events change the state."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.basics.mistake import Mistake
from engine.core.events import Event
from engine.core.prompts import Choice, Chosen, Prompt, Reply, Roll, Throw, check_roll
from engine.core.rulings import DMSpent, ThrowOverruled
from engine.core.state import FightState

Events = list[Event]
Next = Prompt | Events
"""A stage either needs an answer, or goes on by itself with these events."""


class Turn[S: FightState = FightState](NamedTuple):
    """What has just happened, the state that it leaves, and what is needed next."""

    events: Events
    state: S
    prompt: Prompt | None


class StageRules[S: FightState = FightState](NamedTuple):
    """How one stage of a procedure asks, and how it turns the reply into events."""

    ask: Callable[[S], Next]
    answer: Callable[[S, Any, Any], Events] | None = None


class EventHandlers[S: FightState = FightState]:
    """How each kind of event changes a state. An event with no handler changes nothing."""

    def __init__(self) -> None:
        self._handlers: dict[type[Event], Callable[[S, Any], S]] = {}

    def register[E: Event](self, handler: Callable[[S, E], S]) -> Callable[[S, E], S]:
        """A decorator. The handler is for the kind of event that its `event` is annotated with."""
        self._handlers[handler.__annotations__["event"]] = handler
        return handler

    def __call__(self, state: S, events: Iterable[Event]) -> S:
        for event in events:
            if handler := self._handlers.get(type(event)):
                state = handler(state, event)
        return state


def _refuse(state: object, prompt: Prompt, reply: Reply) -> None:
    raise Mistake("That does not answer what was asked.")


class Procedure[S: FightState = FightState](Struct, frozen=True):
    """It asks, and it alone decides what is legal. It never rolls or chooses."""

    stages: Mapping[str, StageRules[S]]
    apply_events: EventHandlers[S]
    check: Callable[[S, Prompt, Reply], None] = _refuse
    """Raises Mistake for an illegal reply to one of the system's own kinds of prompt."""
    afterwards: Callable[[S], Events] = lambda state: []
    """What follows the end of the fight, such as waking."""

    def _ask(self, state: S) -> Next:
        needed = self.stages[state.stage].ask(state)
        if state.next_dms and isinstance(needed, Throw) and needed.takes_dms:
            return replace(needed, dms=needed.dms + state.next_dms)
        return needed

    def prompt(self, state: S) -> Prompt | None:
        """What is needed next. None if the fight is over, or was stored at a question that is no longer asked."""
        needed = None if state.ended else self._ask(state)
        return None if isinstance(needed, list) else needed

    def answer(self, state: S, reply: Reply) -> Turn[S]:
        """Take a reply to the prompt. An illegal one raises Mistake and changes nothing."""
        return self.advance(Turn([], state, self.prompt(state)), reply)

    def advance(self, turn: Turn[S], reply: Reply) -> Turn[S]:
        """As `answer`, for a driver that already holds the prompt."""
        _, state, asked = turn
        if asked is None:
            raise Mistake("The fight is over.")
        first: Events = []
        if isinstance(reply, Roll) and isinstance(asked, Throw):
            check_roll(asked, reply)
            if reply.ruling is not None:
                first.append(ThrowOverruled(reply.verdict, reply.ruling))
            if state.next_dms and asked.takes_dms:
                first.append(DMSpent())
        elif isinstance(reply, Chosen) and isinstance(asked, Choice):
            if reply.option not in asked.options:
                raise Mistake("That is not one of the choices.")
        else:
            self.check(state, asked, reply)
        take = self.stages[state.stage].answer
        assert take
        return self.settle(state, first + take(state, asked, reply))

    def settle(self, state: S, events: Events) -> Turn[S]:
        """Apply events, then go on through every step that has nothing to ask."""
        happened: Events = []
        while True:
            state = self.apply_events(state, events)
            happened += events
            if state.ended:
                afterwards = self.afterwards(state)
                return Turn(happened + afterwards, self.apply_events(state, afterwards), None)
            needed = self._ask(state)
            if not isinstance(needed, list):
                return Turn(happened, state, needed)
            events = needed
