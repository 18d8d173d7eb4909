"""The narrator of Classic fights."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from itertools import groupby

from engine.basics.names import key
from engine.characters.sheet import Sheet
from engine.core.asides import Aside
from engine.core.events import Event, FightEnded, Recovered, StageReached
from engine.core.prompts import Choice, Prompt, Throw, Thrower
from engine.core.rulings import Ruling, ThrowOverruled
from engine.core.state import Beat, Moment
from engine.equipment.editions import edition_for
from engine.equipment.gear import Armoury
from engine.systems.classic.model import events as e
from engine.systems.classic.model.edition import edition
from engine.systems.classic.model.rulings import CoverSet, DarknessSet, ObjectiveChanged, Occupied, Placed
from engine.systems.classic.model.state import State
from journal.basics.english import sentence
from journal.notes.blocks import Detail
from journal.notes.cards import Card
from journal.notes.cast import Cast
from journal.notes.classic import (
    actions,
    aims,
    attacks,
    brief,
    cards,
    contact,
    cues,
    manoeuvres,
    movement,
    outcome,
    pictures,
    practice,
    rounds,
    rulings,
)
from journal.notes.classic.settings import SETTING_WORDS
from journal.notes.classic.strikes import turning_sentence, turning_strike
from journal.notes.classic.tables import TABLES, range_throw_row
from journal.notes.classic.why import about_attack, about_wound
from journal.notes.cues import Cue
from journal.notes.endings import changed_settings, fate, house_gear
from journal.notes.narration import GROUP_FIGHT, Blocks, Narration
from journal.notes.narrator import Narrator, Teller
from journal.notes.pictures import Chart
from journal.notes.places import at_the_place, terrain_place
from journal.notes.practice import Quiz
from journal.notes.sheets import FIGHTING
from journal.notes.topics import topic, topic_id
from journal.notes.why import Point

RULE_OF: dict[type[Event], str] = {
    e.Weighed: "load",
    e.SurpriseSettled: "surprise",
    e.RangeSettled: "encounter range",
    e.SidesPlaced: "bands",
    e.StanceChosen: "escape",
    e.EscapeThrown: "escape",
    e.MovesShown: "movement",
    e.Ran: "running",
    e.Reloaded: "reloading",
    e.AttackThrown: "attack",
    e.AblatWorn: "ablat",
    e.Fell: "falling",
    e.Woke: "recovery",
    Recovered: "recovery",
    e.AlarmSettled: "alarm",
    e.MoraleThrown: "morale",
    e.SideBroke: "broken",
    e.PursuitChosen: "broken",
    FightEnded: "ending",
    e.QuickDrawSettled: "quick draw",
    e.AnimalsTested: "animals",
    e.ModeSwitched: "fire modes",
    e.CoupDeGrace: "coup de grace",
    e.Fetched: "thrown",
    e.SleepThrown: "tranquillisers",
    e.ControlThrown: "zero gravity",
    e.CoverSought: "taking cover",
    e.ReachedTheDoor: "places",
    e.HoldBegan: "grabbing",
    e.SurrenderThrown: "demand",
    e.ForceAnswered: "objectives",
    ObjectiveChanged: "objectives",
}


class ClassicNarrator(Narrator[State]):
    tellers = {
        contact.tell_load: (e.Weighed,),
        contact.tell_surprise: (e.SurpriseThrown, e.SurpriseSettled),
        contact.tell_range: (e.RangeSettled, e.SidesPlaced),
        contact.tell_escape: (e.StanceChosen, e.EscapeThrown),
        contact.tell_quick_draw: (e.DrawThrown, e.QuickDrawSettled),
        contact.tell_animals: (e.AnimalsTested,),
        rulings.tell_rulings: (Placed, CoverSet, DarknessSet),
        actions.tell_actions: (e.ActionTaken, Occupied, ObjectiveChanged),
        actions.tell_own_throws: (e.CoverSought, e.ControlThrown, e.SleepThrown),
        movement.tell_round: (e.RoundBegan, e.Woke),
        movement.tell_moves: (e.MovesShown, e.Ran, e.Reloaded, e.Moved, e.ReachedTheDoor, e.Left),
        attacks.tell_declared: (e.AttacksShown,),
        attacks.tell_attacks: (
            e.AttackThrown,
            e.CoupDeGrace,
            e.AblatWorn,
            e.WoundThrown,
            e.CharacteristicThrown,
            e.Wounded,
        ),
        outcome.tell_effects: (e.Fell, e.ModeSwitched, e.AlarmSettled, e.HoldBegan, e.HoldEnded),
        outcome.tell_morale: (
            e.MoraleThrown,
            e.SurrenderThrown,
            e.SideBroke,
            e.PursuitChosen,
            e.ForceAnswered,
        ),
        outcome.tell_ending: (FightEnded,),
    }
    setting_words = SETTING_WORDS
    topics = RULE_OF
    tables = TABLES

    def title(self, rules: str) -> str:
        return f"Classic, {rules}"

    def opening(self, state: State) -> str:
        encounter = state.encounter
        facts = [f"Classic Traveller, {encounter.rules} rules"]
        if encounter.place and encounter.place.name:
            facts.append(at_the_place(encounter.place.name))
        elif encounter.terrain:
            facts.append(terrain_place(encounter.terrain))
        if encounter.darkness != "none":
            facts.append(f"in {encounter.darkness} darkness")
        if encounter.vacuum:
            facts.append("in vacuum")
        if encounter.zero_g:
            facts.append("in zero gravity")
        if encounter.world_size is not None:
            facts.append(f"on a world of size {encounter.world_size}")
        covered = [
            Cast(state).side_does(number, rulings.COVER[side.cover])
            for number, side in enumerate(encounter.sides)
            if side.cover != "none"
        ]
        said = [", ".join(facts), aims.place_sentence(state), *covered, *aims.aims(state)]
        return " ".join(map(sentence, filter(None, said)))

    def ending(self, state: State) -> str:
        return outcome.ending_sentence(Cast(state), state)

    def foot(self, state: State, changed: Sequence[str]) -> list[str]:
        credit = (
            f"Played in Rangeband under the {state.encounter.rules} "
            f"rules of Classic Traveller{aims.book_four_credit(state)}."
        )
        settings = changed_settings(state.encounter.settings, changed, SETTING_WORDS)
        return [credit, settings, house_gear(state), aims.our_rulings(state)]

    def heading_for(self, event: Event) -> str | None:
        if isinstance(event, e.RoundBegan):
            return f"Round {event.round}"
        return "Contact" if isinstance(event, StageReached) and event.stage == "surprise" else None

    def earns_its_heading(self, at_its_end: State) -> bool:
        """A round that was called off before its moves does not."""
        return not at_its_end.ended or at_its_end.rounds_fought == at_its_end.round

    def is_a_lull(self, section: Sequence[Moment[State]]) -> bool:
        return manoeuvres.is_a_lull(section)

    def tell_lull(self, moments: list[Moment[State]]) -> tuple[str, str]:
        return manoeuvres.tell_lull(moments)

    def teller_for(self, moment: Moment[State], detail: Detail) -> Teller[State] | None:
        teller, event, state = super().teller_for(moment, detail), moment.event, moment.after
        if not teller or isinstance(event, Aside | Ruling | ThrowOverruled):
            return teller
        if detail == "brief":
            return brief.tell_briefly
        in_a_round = state.round and not isinstance(event, e.RoundBegan | e.AnimalsTested | FightEnded)
        return (
            self._tell_in_short
            if detail == "standard" and in_a_round and len(state.fighters) >= GROUP_FIGHT
            else teller
        )

    def _tell_in_short(self, moments: list[Moment[State]], narration: Narration) -> Blocks:
        return rounds.tell_in_short(self._tell_in_full, moments, narration)

    def _tell_in_full(self, moments: list[Moment[State]], narration: Narration) -> Blocks:
        for teller, run in groupby(moments, lambda moment: self.teller_for(moment, "full")):
            if teller:
                yield from teller(list(run), narration)

    def skills_that_matter(self, moments: Sequence[Moment[State]], who: int) -> Container[str]:
        state = moments[-1].after
        sheet, tried = state.sheets[who], state.field.parties[state.fighters[who].side].tried
        matter = ["Leader", "Tactics", *(arm.skill.name for arm in moments[0].after.fighters[who].kit.arms)]
        matter += ["Medical"] if "first aid" in tried else []
        matter += ["Recon"] if "cover" in tried else []
        matter += ["Zero-G Combat", "Zero-G"] if state.encounter.zero_g else []
        matter += (
            ["Vacc Suit", "Battle Dress"]
            if any(layer.column == "battle" for layer in state.fighters[who].kit.armour)
            else []
        )
        return [name for name in sheet.skills if key(name) in map(key, matter) or FIGHTING.search(name)]

    def turning_point(self, moments: Sequence[Moment[State]]) -> tuple[Beat, str] | None:
        strike = turning_strike(moments)
        return (strike.moments[0].beat, turning_sentence(strike)) if strike else None

    def chart(self, moments: Sequence[Moment[State]]) -> Chart | None:
        return pictures.chart(moments)

    def fates(
        self, state: State, recovered: Mapping[int, Recovered], extras: Collection[int] = ()
    ) -> dict[int, str]:
        return {
            each.id: fate(
                state, each.id, recovered.get(each.id), outcome.how_gone(state, each), each.id not in extras
            )
            for each in state.fighters
        }

    def attack_dice(self, moment: Moment[State]) -> tuple[int, Thrower] | None:
        if not isinstance(event := moment.event, e.AttackThrown):
            return None
        return moment.before.fighters[event.shot.who].side, event.roll.by

    def cues(self, moments: Sequence[Moment[State]]) -> Iterable[Cue]:
        return cues.cues(moments)

    def exchanges(self, moments: Sequence[Moment[State]]) -> Iterable[Cue]:
        return cues.exchanges(moments)

    def rules_in(self, event: Event) -> list[str]:
        rules = super().rules_in(event)
        if isinstance(event, e.WoundThrown):
            rules.append("first blood" if event.first_blood else "wounds")
        elif isinstance(event, e.ActionTaken):
            rules.append(topic_id(event.action.act))
        elif isinstance(event, e.AttackThrown):
            rules += [dm.rule for dm in event.dms]
            shown = {
                "bursts": event.manner == "burst",
                "improvised": event.manner == "clubbed",
                "blows": event.blows is not None,
                "group": event.shot.part == "group",
                "explosives": event.shot.part == "splash",
                "grenades": event.manner == "grenade",
                "tranquillisers": event.drugs,
                "pulled blows": event.pulled,
            }
            rules += [rule for rule, applies in shown.items() if applies]
        return rules

    def minor_rules_in(self, event: Event) -> Iterable[str]:
        return [dm.rule for dm in event.dms] if isinstance(event, e.AttackThrown) else ()

    def with_table(self, point: Point) -> Point:
        if topic(point.rule).table == "terrain":
            return point._replace(rows=range_throw_row())
        return super().with_table(point)

    def about_prompt(self, state: State, prompt: Prompt | None) -> list[Point]:
        if prompt is None:
            return [Point("ending"), Point("recovery")]
        if state.wound:
            return about_wound(state)
        rule = "encounter range" if prompt.why == "range" else prompt.why
        if isinstance(prompt, Throw) and prompt.is_attack:
            assert prompt.who is not None and prompt.target
            return about_attack(state, state.attacks[prompt.who], prompt.dms, prompt.target)
        if isinstance(prompt, Throw):
            return self.about_throw(rule, prompt)
        at = (
            f"The sides are at {state.range} range." if isinstance(prompt, Choice) and not state.round else ""
        )
        return [self.with_table(Point(rule, at))]

    def about_moment(self, moment: Moment[State]) -> list[Point]:
        _, event, before, _ = moment
        if isinstance(event, e.AttackThrown):
            return about_attack(before, before.attacks[event.shot.who], event.dms, event.target_number)
        return super().about_moment(moment)

    def quiz_before(self, state: State, prompt: Prompt | None) -> Quiz | None:
        return practice.quiz_before(state, prompt)

    def quiz_after(self, moment: Moment[State]) -> Quiz | None:
        return practice.quiz_after(moment)

    def cards(self, sheet: Sheet, rules: str, armoury: Armoury) -> list[Card]:
        return cards.cards(sheet, edition(edition_for(rules)), armoury)

    def load_text(self, sheet: Sheet, armoury: Armoury) -> str:
        return cards.load_text(sheet, armoury)


NARRATOR = ClassicNarrator()
