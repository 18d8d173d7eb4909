"""What it does to a fighter when the referee sets their scores."""

from operator import add, ge

from msgspec.structs import replace

from engine.classic.state import NOTHING, Fighter
from engine.rulings import Rescored
from engine.upp import Scores


def rescored(
    was: Fighter, begun: Fighter, ruling: Rescored, full: Scores, round: int, next_moves: int
) -> tuple[Fighter, Fighter]:
    """The fighter as they now are, and as they count for this round's attacks. `begun` is the latter so far."""
    scores, condition = ruling.scores, ruling.condition
    fresh = tuple(map(max, was.fresh, scores))
    each = zip(was.fresh, fresh, full, was.burden, strict=False)
    burden = tuple(
        [min(was.load_penalty, most - now) if now > then else old for then, now, most, old in each]
    )
    whole = tuple(map(add, scores, burden)) == full
    taken_back = all(map(ge, scores, begun.scores))
    serious_before = not whole and _serious(begun)
    returns = was.condition != "fighting" and condition == "fighting"
    revived = (begun if taken_back else was).down and condition in ("fighting", "surrendered")
    common = {
        "fresh": fresh,
        "burden": burden,
        "condition": condition,
        "blooded": not whole and ((begun if taken_back else was).blooded or scores != fresh),
    }
    now = replace(
        was,
        **common,
        scores=scores,
        fell_in=was.fell_in if was.condition == condition else round,
        left_in=was.left_by(round),
        absences=was.absences + ((was.left_in, next_moves),) * returns,
        woke=not whole and (was.woke or revived),
        spared=NOTHING,
        mended=was.mended or whole,
        captive=was.captive and not returns,
        serious=serious_before or (not taken_back and _serious(was)),
        overkill=0 if any(scores) else was.overkill,
    )
    as_begun = tuple(map(_as_begun, begun.scores, was.scores, scores))
    return now, replace(begun, **common, scores=as_begun, serious=serious_before)


def _serious(fighter: Fighter) -> bool:
    return fighter.serious or fighter.scores.count(0) > 1


def _as_begun(begun: int, was: int, now: int) -> int:
    """This round's wounds still wait for its end, and healing takes those back first."""
    return max(begun, now) if now >= was else begun - (was - now)
