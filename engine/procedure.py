"""What both systems of combat share: steps that ask, answers that become events, and a fold."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from engine.events import Event, FightEnded
from engine.mistake import Mistake
from engine.prompts import DM, Allot, Allotted, Choice, Chosen, Prompt, Reply, Roll, Throw, check_roll
from engine.rulings import DMSpent, ThrowOverruled

Events = list[Event]
Next = Prompt | Events
"""A step either needs an answer, or goes on by itself with these events."""


class Staged(Protocol):
    @property
    def stage(self) -> str: ...

    @property
    def ended(self) -> FightEnded | None: ...

    @property
    def next_dms(self) -> tuple[DM, ...]:
        """The referee's DMs for the next throw that takes any."""


S = TypeVar("S", bound=Staged)
E = TypeVar("E", bound=Event)


class Turn(NamedTuple, Generic[S]):
    """What has just happened, the state that it leaves, and what is needed next."""

    events: Events
    state: S
    prompt: Prompt | None


class Step(NamedTuple, Generic[S]):
    ask: Callable[[S], Next]
    answer: Callable[[S, Any, Any], Events] | None = None


class Fold(Generic[S]):
    """How each kind of event changes a state. An event with no entry changes nothing."""

    def __init__(self) -> None:
        self._folds: dict[type[Event], Callable[[S, Any], S]] = {}

    def register(self, fold: Callable[[S, E], S]) -> Callable[[S, E], S]:
        self._folds[fold.__annotations__["event"]] = fold
        return fold

    def __call__(self, state: S, events: Iterable[Event]) -> S:
        for event in events:
            if fold := self._folds.get(type(event)):
                state = fold(state, event)
        return state


@dataclass(frozen=True)
class Procedure(Generic[S]):
    """It asks, and it alone decides what is legal. It never rolls or chooses."""

    steps: Mapping[str, Step[S]]
    fold: Fold[S]
    check: Callable[[S, Prompt, Reply], None]
    """For the prompts that are the system's own."""
    afterwards: Callable[[S], Events]

    def _ask(self, state: S) -> Next:
        needed = self.steps[state.stage].ask(state)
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
        elif isinstance(reply, Allotted) and isinstance(asked, Allot):
            if (
                len(reply.shares) != len(asked.among)
                or min(reply.shares) < 0
                or sum(reply.shares) != asked.total
            ):
                raise Mistake(f"The shares must come to {asked.total}.")
        else:
            self.check(state, asked, reply)
        take = self.steps[state.stage].answer
        assert take
        return self.settle(state, first + take(state, asked, reply))

    def settle(self, state: S, events: Events) -> Turn[S]:
        """Apply events, then go on through every step that has nothing to ask."""
        happened: Events = []
        while True:
            state = self.fold(state, events)
            happened += events
            if state.ended:
                afterwards = self.afterwards(state)
                return Turn(happened + afterwards, self.fold(state, afterwards), None)
            needed = self._ask(state)
            if not isinstance(needed, list):
                return Turn(happened, state, needed)
            events = needed
