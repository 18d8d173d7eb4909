"""What a record's lines add up to: the steps that stand, their states, and the player's words."""

from pathlib import Path

from engine.core.events import Event, FightBegan
from engine.core.state import Beat, FightState, Moment
from engine.play.controls import usual_controls
from engine.play.turns import starting_state, system_of
from engine.systems import SCENE, system_for
from journal.records.lines import (
    AftermathSettled,
    AnyLine,
    ControlsChanged,
    Header,
    Mark,
    Prose,
    Redo,
    Step,
    TitlePage,
    Undo,
)

BEFORE_THE_ROSTER: Beat = (0, -1)
"""The place of story that sets the scene. It comes before the first event, so its index is -1."""


def _check_names(event: Event, state: FightState) -> None:
    """Applying an event catches most damage. These are names that only the notes look up."""
    if isinstance(event, FightBegan) and {*event.changed_settings} - {
        *state.encounter.settings.__struct_fields__
    }:
        raise ValueError("it names an unknown setting")
    system_of(state).check_stored(event, state)


class History:
    """Steps form a tree, since undo destroys nothing. `path` runs from its root to where play stands."""

    def __init__(self, header: Header, file: Path) -> None:
        self.header, self.file = header, file
        self.encounter = header.encounter
        self.steps: dict[int, Step] = {}
        self.path: list[Step] = []
        self.moments: list[Moment] = []
        self.redos: list[int] = []
        self.prose: dict[int, Prose] = {}
        self.deleted: dict[int | str, Prose | str] = {}
        """Prose by its id, and the text of a cleared introduction or closing by the name of that part."""
        self.title_page = TitlePage()
        self.settlements: list[AftermathSettled] = []
        self.marks: dict[str, Mark] = {}
        self.controls = usual_controls(header.encounter)
        self._mustered = starting_state(header.encounter)
        self._starts: dict[int, int] = {}
        """Where in `moments` each step of the path begins."""
        self._heirs: dict[int, int] = {}

    @property
    def state(self) -> FightState:
        return self.moments[-1].after if self.moments else self._mustered

    @property
    def title(self) -> str:
        return self.title_page.title or self.encounter.title

    @property
    def is_episode(self) -> bool:
        return self.encounter.rules == SCENE

    def mark(self, key: str) -> Mark:
        """What the player has done to a block, which may be nothing."""
        return self.marks.get(key, Mark(key))

    def take(self, line: AnyLine) -> None:
        match line:
            case Step():
                if line.id in self.steps or not line.events:
                    raise ValueError(f"step {line.id} is repeated or empty")
                self.steps[line.id] = line
                self.redos.clear()
                if line.replaces is not None:
                    self._heirs[line.replaces] = line.id
                self._go_to(line.id)
                for event in line.events:
                    _check_names(event, self.state)
            case Undo():
                self.redos.append(self.path[-1].id)
                self._go_to(line.to)
            case Redo():
                self._go_to(self.redos.pop())
            case Prose():
                was = self.deleted.pop(line.id, None) or self.prose.get(line.id)
                if was and not line.text:
                    self.deleted[line.id] = was
                self.prose[line.id] = line
            case TitlePage():
                self._note_cleared(line)
                self.title_page = line
            case Mark():
                self.marks[line.key] = line
            case AftermathSettled():
                self.settlements.append(line)
            case ControlsChanged():
                self.controls = line.controls
            case Header():
                raise ValueError("a second header")

    def _note_cleared(self, title_page: TitlePage) -> None:
        for part in ("introduction", "closing"):
            before, after = getattr(self.title_page, part), getattr(title_page, part)
            if before and not after:
                self.deleted[part] = before
            elif part in self.deleted and after.startswith(self.deleted[part]):
                del self.deleted[part]

    def _go_to(self, id: int | None) -> None:
        branch = []
        while id is not None and id not in self._starts:
            step = self.steps[id]
            if step.parent is not None and step.parent >= id:
                raise ValueError(f"step {id} comes before its parent")
            branch.append(step)
            id = step.parent
        while self.path and self.path[-1].id != id:
            del self.moments[self._starts.pop(self.path.pop().id) :]
        state, apply_events = self.state, system_for(self.encounter.rules).procedure.apply_events
        for step in reversed(branch):
            self._starts[step.id] = len(self.moments)
            self.path.append(step)
            for index, event in enumerate(step.events):
                before, state = state, apply_events(state, (event,))
                self.moments.append(Moment((step.id, index), event, before, state))

    def state_before(self, step: Step) -> FightState:
        return self.moments[self._starts[step.id]].before

    def moments_of(self, step: Step) -> list[Moment]:
        start = self._starts[step.id]
        return self.moments[start : start + len(step.events)]

    def locate(self, beat: Beat) -> tuple[int, bool]:
        """A beat's index in `moments`. If it was undone: the last that still stands before it, and True."""
        if beat == BEFORE_THE_ROSTER:
            return -1, False
        id, index = beat
        heir = id
        while heir not in self._starts and heir in self._heirs:
            heir = self._heirs[heir]
        if heir in self._starts:
            last = len(self.steps[heir].events) - 1
            at_end = index >= len(self.steps[id].events) - 1
            return self._starts[heir] + (last if at_end else min(max(0, index), last)), False
        parent = self.steps[id].parent if id in self.steps else None
        while parent is not None and parent not in self._starts and parent not in self._heirs:
            parent = self.steps[parent].parent
        if parent is None:
            return 0, True
        return self.locate((parent, len(self.steps[parent].events)))[0], True

    def written(self) -> list[tuple[int, bool, Prose]]:
        """The prose in reading order, each piece with what `locate` says of it."""
        pieces = [(*self.locate(piece.beat), piece) for piece in self.prose.values() if piece.text]
        return sorted(pieces, key=lambda each: (each[0], each[2].rank, each[2].id))
