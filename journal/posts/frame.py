"""What stands round the fight in a post: the roster before it, and the aftermath and the foot after it."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from engine.characters.sheet import Sheet
from engine.core.events import FightBegan
from engine.core.prompts import Roll
from engine.core.state import recoveries_in
from journal.basics.english import listed, sentence
from journal.notes.blocks import Block
from journal.notes.cast import Cast
from journal.notes.labels import scores_text
from journal.notes.narration import GROUP_FIGHT
from journal.notes.narrators import narrator_for
from journal.notes.sheets import describe
from journal.records.history import History

SOME_REAL = "Some of the dice were real, and the app threw the rest."


def roster_rows(
    cast: Cast, said: Iterable[tuple[int, str]], whole_names: bool = True
) -> tuple[tuple[str, str], ...]:
    """Like fighters of whom the same is said share a row."""
    rows: dict[tuple[str, str], list[int]] = {}
    for who, text in said:
        rows.setdefault((cast.kind(who), text), []).append(who)
    label = cast.introduced if whole_names else cast.label
    return tuple((label(whos), text) for (_, text), whos in rows.items())


Someone = tuple[str, str]


def someone(sheet: Sheet) -> Someone:
    """What a person is known by from one fight to the next. A stranger with another's name has other scores."""
    return sheet.name, sheet.origin or describe(sheet)


def crew_of(history: History, known: Collection[Someone] = ()) -> tuple[Block, set[Someone]]:
    """The cast of a longer post, and who is in it: an episode's crew, or the player's side in a fight."""
    if history.is_episode:
        sheets = history.state.sheets
        rows = tuple((sheet.name, describe(sheet)) for sheet in sheets if someone(sheet) not in known)
        return Block("roster", rows=rows, key="cast", beat=history.moments[0].beat), set(map(someone, sheets))
    state = history.moments[0].before
    cast = Cast(state)
    whos = cast.members(state.encounter.player_side)
    rows = roster_rows(cast, ((who, describe(state.sheets[who])) for who in whos))
    hidden = history.mark(f"roster {state.encounter.player_side}").hidden
    return Block("roster", rows=rows, key="cast", hidden=hidden), {someone(state.sheets[who]) for who in whos}


def opening(history: History, known: Collection[Someone] = (), every_skill: bool = False) -> list[Block]:
    if history.is_episode:
        crew = crew_of(history, known)[0]
        return [crew] if crew.rows else []
    moments, narrator = history.moments, narrator_for(history.encounter.rules)
    state, beat = moments[0].before, moments[0].beat
    cast = Cast(state)

    def described(who: int) -> str:
        skills = None if every_skill else narrator.skills_that_matter(moments, who)
        return describe(state.sheets[who], skills_shown=skills)

    blocks = [Block("note", narrator.opening(state), key="rules", beat=beat)]
    sides = [cast.members(0), cast.members(1)]
    if len(state.fighters) == 2 or not sides[1]:
        sides = [sides[0] + sides[1]]
    for side, whos in enumerate(sides):
        met = [who for who in whos if someone(state.sheets[who]) in known]
        newcomers = [who for who in whos if who not in met]
        if len(sides) > 1 or len(cast.members(0)) > 1:
            against = "Against them" if side else "On one side" if len(sides) > 1 else "Taking part"
            said = against if newcomers and len(whos) == 1 else f"{against}, {cast.side(side)}"
            said += f" ({cast.names(met)})" if met and len(whos) > 1 else ""
            said += "." if not newcomers else ", with:" if met else ":"
            blocks.append(Block("note", said, key=f"side {side}", beat=beat))
        rows = roster_rows(cast, ((who, described(who)) for who in newcomers))
        if rows:
            blocks.append(Block("roster", rows=rows, key=f"roster {side}", beat=beat))
        hurt = [
            f"{cast.name(who)} starts at {scores_text(scores)}"
            for who in met
            if (scores := state.sheets[who].wounded)
        ]
        if hurt:
            blocks.append(
                Block("note", sentence(f"Still wounded, {listed(hurt)}"), key=f"hurt {side}", beat=beat)
            )
    return blocks


def fates(history: History, extras: Collection[int] = ()) -> dict[int, str]:
    # Recoveries are in the step that ended the fight.
    ending = next(step for step in reversed(history.path) if history.state.ended in step.events)
    recovered = recoveries_in(history.moments_of(ending))
    return narrator_for(history.encounter.rules).fates(history.state, recovered, extras)


def aftermath(history: History, in_full: bool = False) -> list[Block]:
    state = history.state
    if not state.ended or not state.round:
        return []
    blocks = [Block("heading", "Aftermath", key="Aftermath")]
    chart = narrator_for(history.encounter.rules).chart(history.moments)
    # One round of a duel is too little to draw.
    if chart and (chart.rows > 2 or len(chart.tracks) > 2):
        blocks.append(Block("diagram", key="chart", picture=chart))
    rows = roster_rows(Cast(state), fates(history).items(), False) if in_full else _fates_of_the_like(history)
    return [*blocks, Block("roster", rows=rows, key="aftermath")]


def _fates_of_the_like(history: History) -> tuple[tuple[str, str], ...]:
    """Those of a side who end alike share a row. The scores of a crowd of extras are left out, as nobody keeps them."""
    state, cast = history.state, Cast(history.state)
    kinds = Counter(cast.kind(each.id) for each in state.fighters)
    enemies = cast.members(1 - state.encounter.player_side)
    crowd = len(enemies) >= GROUP_FIGHT
    extras = [who for who in enemies if kinds[cast.kind(who)] > 1 or (crowd and not state.sheets[who].origin)]
    rows: dict[tuple[int, str], list[int]] = {}
    for who, fate in fates(history, extras).items():
        rows.setdefault((state.fighters[who].side, fate), []).append(who)
    return tuple((cast.label(whos), fate) for (_, fate), whos in rows.items())


def foot(parts: Sequence[History]) -> Block:
    """Whose rules and whose dice. What holds for only some of the fights names them."""
    fights = [each for each in parts if not each.is_episode] or parts[:1]
    holds_for: dict[str, list[str]] = {}
    for history in fights:
        began = history.moments[0].event
        changed = began.changed_settings if isinstance(began, FightBegan) else ()
        for each in filter(None, narrator_for(history.encounter.rules).foot(history.state, changed)):
            holds_for.setdefault(each, []).append(history.title)
    sentences = []
    for each, titles in holds_for.items():
        if len(titles) < len(fights):
            each = f"In {listed(titles)}: {each[0].lower()}{each[1:]}".replace(": in this fight", ",")
        sentences.append(each.replace("In this fight", "In these fights") if len(fights) > 1 else each)
    dice = set(filter(None, map(_whose_dice, parts)))
    return Block("note", " ".join([*sentences, *(dice if len(dice) < 2 else [SOME_REAL])]), key="foot")


def _whose_dice(history: History) -> str:
    rolls = (step.reply or getattr(step.events[-1], "roll", None) for step in history.path)
    throwers = {roll.by for roll in rolls if isinstance(roll, Roll)} - {"nobody"}
    if len(throwers) < 2:
        return (
            "All the dice were real." if "hand" in throwers else "The app threw the dice." if throwers else ""
        )
    sides: dict[str, set[int]] = {"hand": set(), "app": set(), "nobody": set()}
    for side, thrower in filter(
        None, map(narrator_for(history.encounter.rules).attack_dice, history.moments)
    ):
        sides[thrower].add(side)
    if len(sides["hand"]) == 1 and not sides["hand"] & sides["app"]:
        name = Cast(history.state).side(*sides["hand"])
        return f"The dice for {name} were real; the app threw the rest."
    return SOME_REAL
