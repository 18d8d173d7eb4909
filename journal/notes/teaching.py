"""The teaching notes: each rule is explained the first time that it applies."""

from engine import solo
from engine.abbreviated import events as a
from engine.classic import events as e
from engine.events import Event
from journal.history import Moment
from journal.learning.topics import topic
from journal.notes.telling import Blocks, Telling
from journal.post import Block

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
    e.Recovered: "recovery",
    e.AlarmSettled: "alarm",
    e.MoraleThrown: "morale",
    e.SideBroke: "broken",
    e.PursuitChosen: "broken",
    e.FightEnded: "ending",
    e.QuickDrawSettled: "quick draw",
    e.AnimalsTested: "animals",
    e.ModeSwitched: "fire modes",
    e.CoupDeGrace: "coup de grace",
    e.Fetched: "thrown",
    a.SituationSettled: "situation",
    a.IntensityThrown: "intensity",
    a.KindSettled: "tests",
    a.TestsAgreed: "free form",
    a.WeaponThrown: "weapons count",
    a.DangerSettled: "danger",
    a.Damaged: "damage",
    solo.OracleAsked: "oracle",
    solo.ReactionThrown: "reaction",
}


def rules_in(event: Event) -> list[str]:
    """The ids of the rules that an event shows at work."""
    rules = [RULE_OF[type(event)]] if type(event) in RULE_OF else []
    if isinstance(event, e.AttackThrown):
        rules += [dm.rule for dm in event.dms] + {"burst": ["bursts"], "clubbed": ["improvised"]}.get(
            event.manner, []
        )
        rules += ["blows"] * (event.blows is not None) + ["group"] * (event.shot.part == "group")
    elif isinstance(event, a.TestThrown):
        rules += (
            ["checks", *(dm.rule for dm in event.dms)]
            + ["decisive"] * event.decisive
            + ["free form"] * bool(event.taken.bid)
        )
    elif isinstance(event, e.FightEnded) and event.how in ("survived", "decided"):
        rules = ["decisive"]
    elif isinstance(event, e.WoundThrown):
        rules.append("first blood" if event.first_blood else "wounds")
    return rules


def lessons_in(moments: list[Moment], telling: Telling) -> Blocks:
    """A rule gets a paragraph, and the DMs that first appear with it share one more."""
    rules = dict.fromkeys(rule for moment in moments for rule in rules_in(moment.event))
    new = [rule for rule in rules if telling.first(("taught", rule))]
    dms = {
        dm.rule for moment in moments if isinstance(moment.event, e.AttackThrown) for dm in moment.event.dms
    }
    for rule in new:
        title, text = (each[0].lower() + each[1:] for each in (topic(rule).title, topic(rule).text))
        if rule not in dms:
            yield Block("note", f"The rule on {title}: {text}", key=f"rule {rule}", beat=moments[-1].beat)
    if shared := [rule for rule in new if rule in dms]:
        text = " ".join(["About those DMs.", *(topic(rule).text for rule in shared)])
        yield Block("note", text, key=f"rule {shared[0]}", beat=moments[-1].beat)
