"""Going back to an earlier answer: to mend it without a mark, or to overrule it as the referee."""

from collections.abc import Callable
from itertools import islice
from types import UnionType
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine import systems
from engine.autoplay import roll
from engine.mistake import Mistake
from engine.prompts import Chosen, Orders, Reply, Roll, Throw
from engine.systems import AnyState
from journal.fight import Fight
from journal.history import History
from journal.lines import Step
from journal.notes.cast import Cast
from journal.notes.english import counted, listed
from tui.fight.asking import AskingDialog, question_for
from tui.fight.questions.choices import ChoiceQuestion

if TYPE_CHECKING:
    from tui.fight.screen import FightScreen

CORRECTABLE = 60


def _answers(fight: Fight, kind: type | UnionType) -> list[Step]:
    """The latest first. A fight from an earlier release may hold answers to what is no longer asked."""

    def still_asked(step: Step) -> bool:
        prompt = systems.prompt(fight.history.state_before(step))
        return prompt is not None and isinstance(prompt, Throw) == isinstance(step.reply, Roll)

    steps = (step for step in reversed(fight.history.path) if isinstance(step.reply, kind))
    return list(islice(filter(still_asked, steps), CORRECTABLE))


def _described(history: History, step: Step) -> str:
    state, reply = history.state_before(step), step.reply
    prompt = systems.prompt(state)
    assert prompt and reply
    if isinstance(prompt, Orders):
        title, answer = (
            f"{'Moves' if prompt.why == 'move' else 'Attacks'} for {Cast(state).side(prompt.side)}",
            "",
        )
    else:
        asked = question_for(state, prompt, reply, replace(history.seats, dice="all"))
        title, answer = asked.title, getattr(reply, "test", "")
        if isinstance(reply, Roll):
            answer = listed(reply.faces) or str(reply.total or "")
        elif isinstance(reply, Chosen) and isinstance(asked, ChoiceQuestion):
            answer = " ".join(asked.label(reply.option)[0].split())
    when = f"Round {state.round}" if state.round else "Contact"
    return f"{when:<10}" * (not state.encounter.abbreviated) + f"{title}  {answer}"


def _answer_again(
    screen: "FightScreen", state: AnyState, old: Reply | None, then: Callable[[Reply], object]
) -> None:
    prompt, seats = systems.prompt(state), screen.fight.history.seats
    assert prompt
    suggested = roll(prompt, screen.fight.rng()) if isinstance(prompt, Throw) else old
    assert suggested
    screen.app.push_screen(
        AskingDialog(screen, question_for(state, prompt, suggested, replace(seats, dice="everything")), then)
    )


def _correct(screen: "FightScreen", step: Step, reply: Reply) -> None:
    def correct() -> None:
        if lost := screen.fight.correct(step, reply):
            screen.tell(
                f"{counted(lost, 'later answer', words=True).capitalize()} no longer fitted; play goes on from there."
            )

    screen.act(correct)


def correct_an_answer(screen: "FightScreen") -> None:
    """Mend a mistyped die, place a wound differently or overrule an automatic order."""
    history = screen.fight.history
    steps = _answers(screen.fight, Reply)
    if not steps:
        raise Mistake("Nothing has been answered yet.")

    def reopen(at: int) -> None:
        step = steps[at]
        _answer_again(
            screen, history.state_before(step), step.reply, lambda reply: _correct(screen, step, reply)
        )

    about = "Later answers are kept for as long as they still fit."
    screen.pick(
        "Change an earlier answer", [_described(history, step) for step in steps], reopen, about=about
    )


def overrule(screen: "FightScreen") -> None:
    """The throw that is waiting, or one already made, gets the referee's dice or the referee's verdict."""
    fight, history = screen.fight, screen.fight.history
    made = _answers(fight, Roll)
    steps: list[Step | None] = [*[None] * isinstance(fight.prompt, Throw), *made]
    if not steps:
        raise Mistake("Nothing has been thrown yet.")

    def chosen(at: int) -> None:
        step = steps[at]
        state = history.state_before(step) if step else fight.state
        throw = systems.prompt(state)
        assert isinstance(throw, Throw)
        dice = (
            step.reply
            if step and isinstance(step.reply, Roll) and step.reply.total
            else roll(throw, fight.rng())
        )

        def rule(reply: Reply | None, verdict: bool | None = None) -> None:
            def with_reason(reason: str) -> None:
                assert isinstance(reply, Roll)
                ruled = replace(reply, ruling=reason, verdict=verdict)
                _correct(screen, step, ruled) if step else screen.act(lambda: fight.play(ruled))

            screen.ask_text(
                "Why?", str, with_reason, about="The reason goes in the notes. It may be left empty."
            )

        options = {"Change the dice": lambda: _answer_again(screen, state, None, rule)}
        if throw.target is not None:
            options |= {
                "Rule it a success": lambda: rule(dice, True),
                "Rule it a failure": lambda: rule(dice, False),
            }
        screen.choose("Overrule it how?", options)

    rows = [_described(history, step) if step else f"{'Next':<10}{screen.question.title}" for step in steps]
    screen.pick("Which throw?", rows, chosen)
