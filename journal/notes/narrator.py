"""What the notes need from a rule system."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from functools import cached_property

from engine.characters.sheet import Sheet
from engine.core.asides import Aside
from engine.core.events import Event, Recovered
from engine.core.prompts import Prompt, Throw, Thrower
from engine.core.rulings import COMMON_RULINGS, ThrowOverruled
from engine.core.state import Beat, FightState, Moment
from engine.equipment.gear import Armoury
from journal.notes.asides import ASIDE_TOPICS, tell_asides
from journal.notes.blocks import Detail
from journal.notes.cards import Card
from journal.notes.cues import Cue
from journal.notes.endings import fate
from journal.notes.narration import Blocks, Narration
from journal.notes.pictures import Chart
from journal.notes.practice import Quiz
from journal.notes.rulings import tell_rulings
from journal.notes.tables import TABLES
from journal.notes.topics import topic
from journal.notes.why import Point, Rows, about_dms, sum_of

type Teller[S: FightState] = Callable[[list[Moment[S]], Narration], Blocks]
"""It is given a run of events, all of them its own, and yields their notes."""

SHORT_TABLE = 9


class Narrator[S: FightState = FightState](ABC):
    """Only the abstract methods and `tellers` must be supplied."""

    tellers: Mapping[Teller[S], tuple[type[Event], ...]]
    """Which events each tells. Asides and the common rulings are told already; any other event is passed over."""
    setting_words: Mapping[tuple[str, object], str] = {}
    """Each value of each setting in words."""
    topics: Mapping[type[Event], str] = {}
    """The topic in rules.toml that each kind of event shows at work."""
    main_topic = "sequence"
    opens_with_story = True
    """Story written before the first throw comes before the roster."""
    tables: Mapping[str, Callable[[], list[Rows]]] = {}
    """For the rules reference, by the names that its topics give."""

    @abstractmethod
    def title(self, rules: str) -> str:
        """What the muster calls a set of rules."""

    @abstractmethod
    def opening(self, state: S) -> str:
        """The note that heads a post."""

    @abstractmethod
    def ending(self, state: S) -> str:
        """How the fight ended, in a sentence."""

    @abstractmethod
    def foot(self, state: S, changed: Sequence[str]) -> list[str]:
        """Sentences on whose rules these are. `changed` names the settings that are not the usual ones."""

    def heading_for(self, event: Event) -> str | None:
        """The heading of the section of the post that an event opens, if it opens one."""
        return None

    def earns_its_heading(self, at_its_end: S) -> bool:
        return True

    def is_a_lull(self, section: Sequence[Moment[S]]) -> bool:
        """Whether so little happens in a section that a run of such can be told as one."""
        return False

    def tell_lull(self, moments: list[Moment[S]]) -> tuple[str, str]:
        """A heading and a note for such a run."""
        raise NotImplementedError

    def teller_for(self, moment: Moment[S], detail: Detail) -> Teller[S] | None:
        return self._tellers_by_kind.get(type(moment.event))

    @cached_property
    def _tellers_by_kind(self) -> dict[type[Event], Teller[S]]:
        common: dict[Teller[S], tuple[type[Event], ...]] = {
            tell_asides: tuple(Aside.__subclasses__()),
            tell_rulings: (*COMMON_RULINGS, ThrowOverruled),
        }
        return {kind: teller for teller, kinds in (*common.items(), *self.tellers.items()) for kind in kinds}

    def fates(
        self, state: S, recovered: Mapping[int, Recovered], extras: Collection[int] = ()
    ) -> dict[int, str]:
        """How each fighter ends the fight, for the aftermath. The scores of the `extras` are left out."""
        return {
            each.id: fate(state, each.id, recovered.get(each.id), scored=each.id not in extras)
            for each in state.fighters
        }

    def skills_that_matter(self, moments: Sequence[Moment[S]], who: int) -> Container[str]:
        """Those of a fighter's skills that the roster lists."""
        return moments[-1].after.sheets[who].skills

    def turning_point(self, moments: Sequence[Moment[S]]) -> tuple[Beat, str] | None:
        """For a fight that is over: the throw that decided it, and that in a sentence."""
        return None

    def chart(self, moments: Sequence[Moment[S]]) -> Chart | None:
        return None

    def attack_dice(self, moment: Moment[S]) -> tuple[int, Thrower] | None:
        """If an event is a throw to hit: the attacker's side, and who threw the dice."""
        return None

    def cues(self, moments: Sequence[Moment[S]]) -> Iterable[Cue]:
        """The dramatic beats among some events."""
        return ()

    def exchanges(self, moments: Sequence[Moment[S]]) -> Iterable[Cue]:
        """For drafting a whole fight: a cue for each paragraph."""
        return self.cues(moments)

    def rules_in(self, event: Event) -> list[str]:
        """The topics that an event shows at work."""
        found = self.topics.get(type(event)) or ASIDE_TOPICS.get(type(event))
        return [found] if found else []

    def minor_rules_in(self, event: Event) -> Iterable[str]:
        """Those of them that the teaching notes put together in one paragraph."""
        return ()

    def with_table(self, point: Point) -> Point:
        tables = {**TABLES, **self.tables}
        name = topic(point.rule).table
        rows = tables[name]()[0] if name in tables else []
        return point._replace(rows=rows if 0 < len(rows) <= SHORT_TABLE else None)

    def about_prompt(self, state: S, prompt: Prompt | None) -> list[Point]:
        """The answer to "why?" at a prompt, or at the end of the fight."""
        return [Point(self.main_topic)]

    def about_throw(self, rule: str, throw: Throw) -> list[Point]:
        others = tuple(dm for dm in throw.dms if topic(dm.rule) != topic(rule))
        return [self.with_table(sum_of(rule, throw.target, throw.dms)), *about_dms(others)]

    def about_moment(self, moment: Moment[S]) -> list[Point]:
        return [self.with_table(Point(rule)) for rule in self.rules_in(moment.event)]

    def quiz_before(self, state: S, prompt: Prompt | None) -> Quiz | None:
        """What practice can ask before a prompt gives it away."""
        return None

    def quiz_after(self, moment: Moment[S]) -> Quiz | None:
        """What it can ask of something that has just happened, before that is shown."""
        return None

    def cards(self, sheet: Sheet, rules: str, armoury: Armoury) -> list[Card]:
        return []

    def load_text(self, sheet: Sheet, armoury: Armoury) -> str:
        """What a character carries, and what it costs them."""
        return ""
