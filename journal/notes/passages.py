"""Which teller tells which events."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import get_args

from engine import solo
from engine.abbreviated import events as a
from engine.classic import events as e
from engine.events import Event
from engine.rulings import DMSpent, Ruling, ThrowOverruled
from journal.history import Moment
from journal.notes import abbreviated as told_abbreviated
from journal.notes import asides, attacks, brief, contact, movement, outcome, rulings
from journal.notes.teaching import lessons_in
from journal.notes.telling import Blocks, Telling

Teller = Callable[[list[Moment], Telling], Blocks]

TELLS: dict[Teller, tuple[type[Event], ...]] = {
    contact.tell_load: (e.Weighed,),
    contact.tell_surprise: (e.SurpriseThrown, e.SurpriseSettled),
    contact.tell_range: (e.RangeSettled, e.SidesPlaced),
    contact.tell_escape: (e.StanceChosen, e.EscapeThrown),
    contact.tell_quick_draw: (e.DrawThrown, e.QuickDrawSettled),
    contact.tell_animals: (e.AnimalsTested,),
    rulings.tell_rulings: (*get_args(Ruling), ThrowOverruled),
    movement.tell_round: (e.RoundBegan, e.Woke),
    movement.tell_moves: (e.MovesShown, e.Ran, e.Reloaded, e.Moved, e.Left),
    attacks.tell_declared: (e.AttacksShown,),
    attacks.tell_attacks: (
        e.AttackThrown,
        e.CoupDeGrace,
        e.AblatWorn,
        e.WoundThrown,
        e.CharacteristicThrown,
        e.Wounded,
    ),
    outcome.tell_effects: (e.Fell, e.ModeSwitched, e.AlarmSettled),
    outcome.tell_morale: (e.MoraleThrown, e.SideBroke, e.PursuitChosen),
    outcome.tell_ending: (e.FightEnded,),
    told_abbreviated.tell_start: (a.SituationSettled, a.IntensityThrown, a.KindSettled, a.TestsAgreed),
    told_abbreviated.tell_tests: (a.TestDrawn, a.TestThrown, a.WeaponThrown),
    told_abbreviated.tell_reckoning: (a.DangerSettled, a.DamageThrown, a.DamageShared, a.Damaged),
    asides.tell_asides: (solo.OracleAsked, solo.ReactionThrown, solo.FreeThrown),
}
UNTOLD = (
    e.StageReached,
    e.OrdersGiven,
    e.Drew,
    e.RoundEnded,
    e.FightBegan,
    e.Recovered,
    a.PreparationJudged,
    a.TestTaken,
    a.DecisiveTestsChosen,
    e.QuickDrawChosen,
    e.Fetched,
    e.OrdersWithdrawn,
    e.ShotsCancelled,
    e.DrawUndone,
    e.NeighboursChanged,
    e.AttacksChanged,
    DMSpent,
)
"""Bookkeeping, or told elsewhere: a draw with its attack, settings in the foot, recovery in the aftermath."""

_TELLER = {kind: teller for teller, kinds in TELLS.items() for kind in kinds}


def tell(moments: list[Moment], telling: Telling) -> Iterator[Blocks]:
    """The notes for a stretch of events that no heading or prose interrupts."""

    def teller_of(moment: Moment) -> Teller:
        teller = _TELLER[type(moment.event)]
        classic = not moment.after.encounter.abbreviated and teller not in (
            asides.tell_asides,
            rulings.tell_rulings,
        )
        return brief.tell_briefly if classic and telling.detail == "brief" else teller

    for teller, group in groupby((each for each in moments if type(each.event) in _TELLER), teller_of):
        run = list(group)
        yield teller(run, telling)
        if telling.detail == "teaching":
            yield lessons_in(run, telling)
