"""The dramatic beats of a fight, each with a factual nudge and the facts for a draft line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.abbreviated import events as a
from engine.classic import events as e
from journal.history import Moment
from journal.lines import Beat
from journal.notes.abbreviated import situation_clause
from journal.notes.cast import Cast
from journal.notes.english import sentence
from journal.notes.telling import cast_of

TRIES = {
    test: part
    for part, tests in {
        "shooting": "Gun Combat,Heavy Weapons,Gunner",
        "melee": "Melee Combat,Zero-G Combat",
        "explosives": "Explosives",
        "effort": "Strength,Endurance,Athletics,Athletics (Endurance),Survival",
        "reflexes": "Dexterity,Vacc Suit",
        "controls": "Driver,Flyer,Pilot,Remote Operations",
        "repairs": "Mechanical,Engineering",
        "looking": "Reconnaissance,Sensor Operations,Navigation",
        "orders": "Leadership,Tactics,Communications",
        "stealth": "Stealth",
        "medical": "Medical",
        "animals": "Animals",
    }.items()
    for test in tests.split(",")
}


class Cue(NamedTuple):
    beat: Beat
    nudge: str
    parts: tuple[str, ...]
    """The lists in data/drafts.toml that a draft takes one sentence from each of."""
    words: dict[str, str]


def person(cast: Cast, who: int, role: str) -> dict[str, str]:
    return {role: cast.name(who), f"{role}_their": cast.their(who), f"{role}_them": cast.them(who)}


def cues(moments: Sequence[Moment]) -> Iterator[Cue]:
    for at, moment in enumerate(moments):
        event, state, cast = moment.event, moment.after, cast_of(moment)
        following = moments[at + 1].event if at + 1 < len(moments) else None
        match event:
            case e.SidesPlaced() if state.field.standing(0) and state.field.standing(1):
                yield _contact(moment, cast)
            case e.Wounded() if moment.before.wound and any(event.before):
                yield _hit(moment, moment.before.wound.attack, cast)
            case e.AttackThrown(hit=False) if _a_telling_miss(moment):
                words = _attack_words(event, cast)
                miss = "miss shot" if event.manner in ("shot", "burst") else "miss blow"
                nudge = f"{sentence(words['a'] + ' has missed ' + words['b'])} What went wrong?"
                yield Cue(
                    moment.beat,
                    nudge,
                    (
                        _act(event),
                        miss,
                    ),
                    words,
                )
            case e.Fell() if not isinstance(following, e.Fell):
                yield _fall(moments[: at + 1], cast)
            case e.SideBroke(response="flee" | "surrender"):
                left = [each.id for each in state.field.standing(event.side)]
                nudge = f"{sentence(cast.do(left, 'have had enough'))} What was the last straw?"
                yield Cue(moment.beat, nudge, (event.response,), person(cast, left[0], "a"))
            case e.Left(how="escaped") if not isinstance(following, e.Left):
                nudge = f"{sentence(cast.do([event.who], 'have got away'))} Where to?"
                yield Cue(moment.beat, nudge, ("escaped",), person(cast, event.who, "a"))
            case a.SituationSettled() if state.standing(state.player_side):
                crew = state.standing(state.player_side)
                part = "start bad" if event.dm < 0 else "start good" if event.dm else "start even"
                nudge = f"{sentence(situation_clause(cast, state, event.situation))} Where are they?"
                yield Cue(moment.beat, nudge, (part,), person(cast, crew[0].id, "a"))
            case a.TestThrown() if state.fighters[event.taken.who].side == state.player_side:
                words, passed, test = person(cast, event.taken.who, "a"), event.effect >= 0, event.taken.test
                outcome = cast.do([event.taken.who], f"{'pass' if passed else 'fail'} a test of {test}")
                result = "test passed" if passed else "test bloodied" if event.damage else "test failed"
                yield Cue(
                    moment.beat,
                    f"{sentence(outcome)} What is the vignette?",
                    (f"try {TRIES.get(test, 'wits')}", result),
                    words,
                )
            case a.Damaged() if event.after != event.before:
                nudge = (
                    f"{sentence(cast.do([event.who], 'are down' if event.injury else 'come out of it hurt'))} "
                    "When did that happen?"
                )
                yield Cue(
                    moment.beat,
                    nudge,
                    (f"limp {event.injury}" if event.injury else "counted cost",),
                    person(cast, event.who, "a"),
                )
            case e.FightEnded() if state.encounter.abbreviated:
                yield Cue(
                    moment.beat,
                    "It is over. What is the first thing that anyone says or does?",
                    ("over abbreviated",),
                    {},
                )
            case e.FightEnded():
                left = (
                    [each.id for each in state.field.standing(event.winner)]
                    if event.winner is not None
                    else []
                )
                part = "avoided" if event.how == "avoided" else "won" if left else "over"
                words = person(cast, left[0], "a") if left else {}
                yield Cue(
                    moment.beat,
                    "It is over. What is the first thing that anyone says or does?",
                    (part,),
                    words,
                )


def _contact(moment: Moment, cast: Cast) -> Cue:
    state = moment.after
    surprised = state.field.surprised
    first = state.player_side if surprised is None else 1 - surprised
    one, other = state.field.standing(first)[0].id, state.field.standing(1 - first)[0].id
    if surprised is None:
        nudge = f"The sides meet at {state.range} range. What does {cast.name(one)} see first?"
    else:
        nudge = (
            f"{sentence(cast.side_does(first, 'have the drop on ' + cast.side(surprised)))} "
            "How did that come about?"
        )
    distance = (
        "near" if state.range in ("close", "short") else "middling" if state.range == "medium" else "far"
    )
    part = f"{'meet' if surprised is None else 'stalk'} {distance}"
    return Cue(moment.beat, nudge, (part,), person(cast, one, "a") | person(cast, other, "b"))


def _a_telling_miss(moment: Moment) -> bool:
    """A whole attack that came to nothing, by one of the player's own or in a duel."""
    event, state = moment.event, moment.after
    assert isinstance(event, e.AttackThrown)
    who = event.shot.who
    over = not (state.shots and state.shots[0].who == who)
    own = state.encounter.sides[state.fighters[who].side].player or len(state.fighters) == 2
    return over and own and not any(each.hit for each in state.thrown if each.shot.who == who)


def _attack_words(attack: e.AttackThrown, cast: Cast) -> dict[str, str]:
    return (
        person(cast, attack.shot.who, "a") | person(cast, attack.shot.target, "b") | {"weapon": attack.weapon}
    )


def _style(attack: e.AttackThrown) -> str:
    if attack.manner in ("shot", "burst"):
        return (
            "laser"
            if not attack.loud and "laser" in attack.weapon
            else "shotgun"
            if "shotgun" in attack.weapon
            else attack.manner
        )
    if attack.manner in ("thrown", "clubbed"):
        return "point" if attack.manner == "thrown" else "blunt"
    if attack.manner == "blow":
        if attack.weapon in ("cutlass", "sword", "broadsword", "blade", "halberd", "axe"):
            return "edge"
        return "point" if attack.weapon in ("dagger", "foil", "bayonet", "spear", "pike") else "blunt"
    return attack.manner


def _act(attack: e.AttackThrown) -> str:
    style = _style(attack)
    if style == "shot":
        return "act shot far" if attack.range in ("long", "very long") else "act shot"
    return "act thrown" if attack.manner == "thrown" else f"act {style}"


def _hit(moment: Moment, attack: e.AttackThrown, cast: Cast) -> Cue:
    event, state = moment.event, moment.before
    assert isinstance(event, e.Wounded)
    words, victim = _attack_words(attack, cast), state.fighters[event.who]
    if event.injury:
        nudge = f"{sentence(words['a'] + ' has felled ' + words['b'])} What does it look like?"
    elif victim.blooded:
        nudge = (
            f"{sentence(words['b'] + ' has been hit again, and is still up')} "
            f"What keeps {words['b_them']} going?"
        )
    else:
        nudge = (
            f"{sentence(words['b'] + ' has been hit for the first time')} "
            f"What does the pain do to {words['b_them']}?"
        )
    light = sum(event.before) - sum(event.after) <= sum(victim.fresh) / 5
    harm = "grave" if event.injury else "light" if light else "heavy"
    style = "shot" if _style(attack) == "burst" else _style(attack)
    impact = f"beast {harm}" if victim.kit.animal else f"{style} {harm}"
    opens = not any(each.hit for each in state.thrown[:-1] if each.shot.who == attack.shot.who)
    return Cue(moment.beat, nudge, (_act(attack), impact) if opens else (impact,), words)


def _fall(moments: Sequence[Moment], cast: Cast) -> Cue:
    falls: list[e.Fell] = []
    for moment in reversed(moments):
        if not isinstance(moment.event, e.Fell):
            break
        falls.append(moment.event)
    whos, last = [fall.who for fall in falls], moments[-1]
    nudge = f"{sentence(cast.do(whos, 'are down'))} Who notices?"
    if len(falls) > 1:
        return Cue(last.beat, nudge, ("fall many",), {"names": cast.names(whos)})
    return Cue(last.beat, nudge, (f"fall {falls[0].injury}",), person(cast, whos[0], "a"))
