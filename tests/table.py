"""A fight played by script, with the dice given."""

from random import Random

from msgspec.structs import replace

from engine.characters.sheet import Animal, Sheet
from engine.characters.upp import PHYSICAL
from engine.core.prompts import Choice, Chosen, Roll
from engine.core.state import Moment
from engine.play import referee, turns
from engine.play.autoplay import reply_to
from engine.play.rehearsal import Rehearsal
from engine.systems import system_for
from engine.systems.classic.model.applying import with_changed
from engine.systems.classic.model.health import Change, Health
from engine.systems.classic.model.orders import Attack, Move, Ordered, Orders
from engine.systems.classic.steps import procedure
from tests.rosters import encounter, sheet


def roll(*dice):
    """Faces, or one total, or a characteristic's name."""
    if dice[0] in PHYSICAL:
        return Roll("hand", named=PHYSICAL.index(dice[0]))
    return Roll("hand", sum(dice), dice) if len(dice) > 1 else Roll("hand", dice[0])


class Table:
    def __init__(self, encounter):
        turn = turns.begin(encounter)
        self.events, self.moments, self.state = [], [], turns.starting_state(turn.state.encounter)
        self.take(turn)

    def take(self, turn):
        before = self.state
        for event in turn.events:
            after = turns.system_of(before).procedure.apply_events(before, [event])
            self.moments.append(Moment((0, 0), event, before, after))
            before = after
        self.turn, self.state, self.prompt = turn, turn.state, turn.prompt
        self.events += turn.events
        return self

    def answer(self, reply):
        return self.take(system_for(self.state.encounter.rules).procedure.answer(self.state, reply))

    def throw(self, *dice):
        return self.answer(roll(*dice))

    def choose(self, option):
        return self.answer(Chosen(option))

    def start(self, gap=None):
        """Take the usual answers up to the first round."""
        while isinstance(self.prompt, Choice):
            chosen = {"band": gap, "stance": "fight"}.get(self.prompt.why)
            self.answer(Chosen(chosen) if chosen else reply_to(self.state, self.prompt, Random(0)))
        return self

    def set(self, who, scores=None, blooded=True, condition=None, since=0, **changes):
        """Put a fighter straight into some state. `since` is the round in which their condition began."""
        fighter = replace(self[who], **changes)
        if scores and blooded:
            fighter = fighter.changed(Change("wound", scores))
        elif scores:
            fighter = replace(fighter, health=Health(scores, scores, scores))
        state = with_changed(self.state, fighter.becomes(condition or fighter.condition, since))
        self.state = replace(state, opening=state.field)
        return self.take(procedure.PROCEDURE.settle(self.state, []))

    def aftereffects(self, who):
        return turns.system_of(self.state).aftereffects(self.moments)[who]

    def _orders(self, why, given, default):
        given, round = {order.who: order for order in given}, self.state.round
        while isinstance(self.prompt, Orders) and self.prompt.why == why and self.state.round == round:
            self.answer(Ordered(tuple(given.pop(who, default(who)) for who in self.prompt.who)))
        assert not given, f"never asked for {given}"
        return self

    def move(self, *moves):
        """Everyone else stands."""
        return self._orders("move", moves, lambda who: Move(who, "stand"))

    def attack(self, *attacks):
        """Everyone else holds fire."""
        return self._orders("attack", attacks, Attack)

    def round(self, *orders):
        self.move(*(order for order in orders if isinstance(order, Move)))
        return self.attack(*(order for order in orders if not isinstance(order, Move)))

    @property
    def dms(self):
        found = {}
        for dm in self.prompt.dms:
            found[dm.rule] = found.get(dm.rule, 0) + dm.value
        return found

    @property
    def dm(self):
        return sum(self.dms.values())

    def __getitem__(self, who):
        return self.state.fighters[who]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    def range(self, one, other):
        return self.state.field.range_between(self[one], self[other])

    def options(self, who):
        return procedure.options(self.state, self.prompt, who)


MISS = Roll("hand", 2, ruling="", verdict=False)


class Refereed(Table):
    def rule(self, ruling):
        return self.take(referee.rule(self.state, ruling))

    def rescore(self, who, scores):
        return self.rule(referee.rescore(self.state, who, scores))


def rifles():
    fighters = [sheet(name, "777777", "rifle", "blade") for name in "ABC"]
    return Refereed(encounter(fighters[:1], fighters[1:], morale="off")).start()


def armed(*gear, rules="1981", **fields):
    ours = [sheet("A", "A77777", *gear, **fields)]
    return Refereed(encounter(ours, [sheet("B"), sheet("C")], rules, morale="off")).start()


def facing(attacker, *defenders, rules="1981", at="short", **more):
    return Table(
        replace(encounter([attacker], defenders or [sheet("B")], rules, at, morale="off"), **more)
    ).start()


def beast(name="Beast", **line):
    return Sheet(name, weapons=("teeth",), animal=Animal((9, 6), **line))


def second_thoughts(turn, suggested):
    rehearsal = Rehearsal(turn, suggested)
    for _ in rehearsal.steps():
        pass
    return rehearsal.advice
