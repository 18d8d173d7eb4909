"""The menus beside the fight: dice and controls."""

from engine.core.state import FightState
from engine.play.controls import DiceMode
from journal.notes.cast import Cast
from journal.notes.short_names import short_names
from tui.systems.session import Session
from tui.systems.solo_tools import SoloTools

DICE: dict[DiceMode, str] = {
    "app": "The app throws for everyone",
    "own": "I throw real dice for my side",
    "all": "I throw real dice for everyone",
    "everything": "I throw everything, even what cannot miss or cannot hit",
}


def choose_dice(session: Session) -> None:
    controls, modes = session.fight.history.controls, list(DICE)

    def chosen(at: int) -> None:
        session.change_controls(dice=modes[at])

    session.page.pick("Whose dice?", list(DICE.values()), chosen, modes.index(controls.dice))


def groups(state: FightState) -> list[tuple[str, tuple[int, ...]]]:
    """Each side as a whole, and then its fighters one by one."""
    found: list[tuple[str, tuple[int, ...]]] = []
    for number, side in enumerate(state.encounter.sides):
        members = tuple(Cast(state).members(number))
        if len(members) > 1:
            found.append((side.name, members))
        found += [
            (("  " if len(members) > 1 else "") + short_names(state.sheets)[who], (who,)) for who in members
        ]
    return found


def choose_controls(session: Session, at: int = 0) -> None:
    """Enter switches a side or a fighter, and the list stays open for the next."""
    fight = session.fight
    controls, state = fight.history.controls, fight.state
    sides = groups(state)

    def run_by(whos: tuple[int, ...]) -> str:
        manual = [who in controls.manual for who in whos]
        return "you" if all(manual) else "mixed" if any(manual) else "automatic"

    def switch(index: int) -> None:
        whos = set(sides[index][1])
        manual = set(controls.manual) - whos if whos <= set(controls.manual) else set(controls.manual) | whos
        session.change_controls(manual=tuple(sorted(manual)))
        choose_controls(session, index)

    rows = [f"{run_by(whos):<11}{name}" for name, whos in sides]
    session.page.pick(
        "Who gives the orders?", rows, switch, at, "Enter switches a side or a fighter. Escape goes back."
    )


def solo_tools(session: Session) -> None:
    fight, state = session.fight, session.fight.state
    crew = [state.sheets[who] for who in Cast(state).members(state.encounter.player_side)]
    SoloTools(session.page, fight, crew, lambda event: session.act(lambda: fight.aside(event))).menu()
