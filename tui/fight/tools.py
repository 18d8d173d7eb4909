"""The menus beside the fight: dice, seats, solo tools and corrections."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine import solo, systems
from engine.autoplay import roll
from engine.events import Event
from engine.mistake import Mistake
from engine.prompts import Chosen, Reply, Roll, Throw
from engine.seats import DiceMode
from journal.lines import Seated, Step
from journal.notes.cast import Cast
from journal.notes.english import counted, listed
from tui.fight.asking import AskingDialog, question_for
from tui.fight.questions.choices import ChoiceQuestion
from tui.fight.questions.throws import ThrowQuestion
from tui.widgets.ink import QUIET, line

if TYPE_CHECKING:
    from tui.fight.screen import FightScreen

DICE: dict[DiceMode, str] = {
    "app": "The app throws for everyone",
    "own": "I throw real dice for my side",
    "all": "I throw real dice for everyone",
    "everything": "I throw everything, even what cannot miss or cannot hit",
}
CORRECTABLE = 60


def choose_dice(screen: "FightScreen") -> None:
    seats, modes = screen.fight.history.seats, list(DICE)

    def chosen(at: int) -> None:
        screen.act(lambda: screen.fight.save([Seated(replace(seats, dice=modes[at]))]))

    screen.pick("Whose dice?", list(DICE.values()), chosen, modes.index(seats.dice))


def choose_seats(screen: "FightScreen", at: int = 0) -> None:
    """Enter switches a side or a fighter, and the list stays open for the next."""
    fight = screen.fight
    seats, state = fight.history.seats, fight.state
    groups = []
    for number, side in enumerate(state.encounter.sides):
        members = [each.id for each in state.fighters if each.side == number]
        groups += [(side.name, members)] * (len(members) > 1)
        groups += [("  " * (len(members) > 1) + state.sheets[who].name, [who]) for who in members]

    def seat(whos: list[int]) -> str:
        manual = [who in seats.manual for who in whos]
        return "you" if all(manual) else "mixed" if any(manual) else "automatic"

    def switch(index: int) -> None:
        whos = set(groups[index][1])
        manual = set(seats.manual) - whos if whos <= set(seats.manual) else set(seats.manual) | whos
        screen.act(lambda: fight.save([Seated(replace(seats, manual=tuple(sorted(manual))))]))
        choose_seats(screen, index)

    rows = [f"{seat(whos):<11}{name}" for name, whos in groups]
    screen.pick(
        "Who gives the orders?", rows, switch, at, "Enter switches a side or a fighter. Escape goes back."
    )


def solo_tools(screen: "FightScreen") -> None:
    fight = screen.fight

    def throw(dice: Throw, event: Callable[[Roll], Event]) -> None:
        def note(reply: Reply) -> None:
            assert isinstance(reply, Roll)
            screen.act(lambda: fight.aside(event(reply)))

        thrown = roll(dice, fight.rng())
        if fight.history.seats.dice == "app":
            note(thrown)
        else:
            screen.app.push_screen(AskingDialog(screen, ThrowQuestion(fight.state, dice, thrown, True), note))

    def ask_oracle(question: str) -> None:
        def weigh(at: int) -> None:
            likelihood = list(solo.LIKELIHOODS)[at]
            throw(solo.oracle_throw(likelihood), lambda thrown: solo.oracle(question, likelihood, thrown))

        rows = [
            line(f"{name.capitalize():<15}", (f"yes on {need}+ on 1D", QUIET))
            for name, need in solo.LIKELIHOODS.items()
        ]
        screen.pick("How likely is a yes?", rows, weigh, at=2)

    def react() -> None:
        def with_dms(*names: str) -> Callable[[], None]:
            dice = solo.reaction_throw(list(names))
            return lambda: throw(dice, lambda thrown: solo.reaction(dice, thrown))

        options: dict[str, Callable[[], object]] = {
            "No DM": with_dms(),
            "+1: five or more terms in the army, navy, marines or scouts": with_dms("long service"),
            "-1: a world of population 9 or more": with_dms("crowded world"),
        }
        screen.choose("Reaction", options)

    def throw_freely(read: tuple[Throw, str]) -> None:
        throw(read[0], lambda thrown: solo.free_throw(*read, thrown))

    example = "The dice, then any target and purpose: 2D+1 8+ to force the door"
    tools: dict[str, Callable[[], object]] = {
        "Oracle: a question of yes or no": lambda: screen.ask_text(
            "Your question", str, ask_oracle, about="Is the door locked?"
        ),
        "Reaction: how they take to you": react,
        "Free throw: any dice": lambda: screen.ask_text(
            "Free throw", solo.read_free_throw, throw_freely, about=example
        ),
    }
    screen.choose("Solo tools", tools)


def correct_an_answer(screen: "FightScreen") -> None:
    """Mend a mistyped die, place a wound differently or overrule an automatic order."""
    fight = screen.fight
    history = fight.history
    steps = [step for step in reversed(history.path) if step.reply][:CORRECTABLE]
    if not steps:
        raise Mistake("Nothing has been answered yet.")

    def described(step: Step) -> str:
        state, reply = history.state_before(step), step.reply
        prompt = systems.prompt(state)
        assert prompt and reply
        if isinstance(reply, Roll) and isinstance(prompt, Throw):
            title = ThrowQuestion(state, prompt, reply, True).title
            answer = listed(reply.faces) or str(reply.total or "")
        elif isinstance(reply, Chosen):
            asked = question_for(state, prompt, reply, history.seats)
            assert isinstance(asked, ChoiceQuestion)
            title, answer = asked.title, " ".join(asked.label(reply.option)[0].split())
        elif state.encounter.abbreviated:
            title, answer = (
                question_for(state, prompt, reply, history.seats).title,
                getattr(reply, "test", ""),
            )
        else:
            side = Cast(state.encounter, state.sheets).side(prompt.side or 0)
            title, answer = f"{'Moves' if prompt.why == 'move' else 'Attacks'} for {side}", ""
        when = f"Round {state.round}" if state.round else "Contact"
        return f"{when:<10}" * (not state.encounter.abbreviated) + f"{title}  {answer}"

    def reopen(at: int) -> None:
        step = steps[at]
        state = history.state_before(step)
        prompt = systems.prompt(state)
        assert prompt and step.reply
        if isinstance(prompt, Throw):
            question = question_for(
                state, prompt, roll(prompt, Random(fight.rng().random())), replace(history.seats, dice="all")
            )
        else:
            question = question_for(state, prompt, step.reply, history.seats)

        def corrected(reply: Reply) -> None:
            if lost := fight.correct(step, reply):
                screen.tell(
                    f"{counted(lost, 'later answer', words=True).capitalize()} "
                    "no longer fitted; play goes on from there."
                )

        screen.app.push_screen(
            AskingDialog(screen, question, lambda reply: screen.act(lambda: corrected(reply)))
        )

    about = "Later answers are kept for as long as they still fit."
    screen.pick("Change an earlier answer", [described(step) for step in steps], reopen, about=about)
