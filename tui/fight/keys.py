"""The commands that open something over the fight, or lead on from it."""

from collections.abc import Callable
from functools import partial

from engine.play import turns
from journal.playing.fight import Fight
from tui.fight import coach
from tui.systems.session import Session
from tui.systems.views import view_for
from tui.widgets.page import Command, Page, nothing
lazy from journal.campaign.plan import plan_of
lazy from tui.fight.aftermath import AftermathScreen
lazy from tui.fight.corrections import correct_an_answer, overrule
lazy from tui.fight.going_back import choose_a_round, choose_a_second_try
lazy from tui.fight.sheets import show_sheets
lazy from tui.systems.tools import choose_controls, choose_dice, solo_tools
lazy from tui.widgets.forecasting import ForecastDialog


def at_any_time(session: Session) -> list[Command]:
    # These use lambdas, since `partial` would import each function before its key is pressed.
    page, fight = session.page, session.fight
    return [
        Command(
            "c",
            "Change",
            lambda: correct_an_answer(session),
            "Mend a die, a placing or any order",
            False,
        ),
        Command(
            "b",
            "Go back",
            lambda: choose_a_round(session),
            "Go back to the start of any round",
        ),
        Command(
            "B",
            "Try again",
            lambda: choose_a_second_try(page, fight),
            "A new fight from here or any round; this one is kept",
            False,
        ),
        Command("o", "Oracle", lambda: solo_tools(session), "Oracle, reaction or a free throw"),
        Command(
            "i",
            "Sheets",
            lambda: show_sheets(page, fight),
            "Everyone's gear, ammunition and blows",
            False,
        ),
        Command("p", "Publish", partial(_publish, page, fight), "Preview and export the post", False),
    ]


def while_playing(session: Session) -> list[Command]:
    practice = session.fight.history.controls.practice
    practise = partial(session.change_controls, practice=not practice)
    return [
        Command("d", "Dice", lambda: choose_dice(session), "The app's dice, or real ones"),
        Command("r", "Referee", partial(_referee, session), "DMs, overruling, reinforcements…"),
        Command("f", "Forecast", partial(_forecast, session), "How it tends to end from here"),
        Command(
            "m",
            "Manual or auto",
            lambda: choose_controls(session),
            "Who gives each fighter's orders",
            False,
        ),
        Command("P", "Practice", practise, "Work out DMs, ranges and wounds yourself", False),
        Command("x", "End the fight", partial(_end, session), "Stop here and write the post", False),
    ]


def onward(page: Page, fight: Fight, desk: Callable[[], None], write: Callable[[], None]) -> list[Command]:
    """The ways on from the end of a fight."""
    lessons = Command("", "Lessons", partial(page.rangeband.open, "lessons"), "On to the next")
    again = Command(
        "",
        "Try again",
        lambda: choose_a_second_try(page, fight),
        "A new fight from any round of this one, which is kept",
    )
    read = Command(
        "", "Read the post", partial(_read, page, fight), "As it will look, and how to send it to your blog"
    )
    aftermath = Command(
        "", "Aftermath", partial(_aftermath, page, fight), "Recovery, and whether it goes on the sheets"
    )
    at_the_desk = Command("", "Desk", desk, "Write the story into the post")
    if page.rangeband.in_an_episode:
        back = Command(
            "", "On with the story", page.leave, "Back to the episode. Wounds go on the crew's sheets"
        )
        return [back, aftermath, at_the_desk, read, again]
    if coach.wants_story(fight):
        return [Command("", "Write a line", write, "It goes into the post, in plain text"), read, lessons]
    return [
        read,
        aftermath,
        at_the_desk,
        lessons if fight.script else again,
        Command("", "Rematch", partial(_rematch, page, fight), "The same sides again"),
        Command("", "Home", page.leave, "The fight is saved"),
    ]


def _end(session: Session) -> None:
    def end() -> None:
        session.act(lambda: session.fight.interpose(turns.call_off(session.fight.state)))

    session.page.choose("End the fight here?", {"End it, and write the post": end, "Fight on": nothing})


def _referee(session: Session) -> None:
    view_for(session.fight.state.encounter.rules).referee_menu(session, partial(overrule, session)).open()


def _aftermath(page: Page, fight: Fight) -> None:
    page.app.push_screen(AftermathScreen(fight, page.rangeband.in_an_episode))


def _forecast(session: Session) -> None:
    session.page.app.push_screen(ForecastDialog(session.page, session.fight.turn))


def _publish(page: Page, fight: Fight) -> None:
    page.rangeband.open("publish", [fight.history])


def _read(page: Page, fight: Fight) -> None:
    """A learner is shown the line that they have just written."""
    written = fight.history.written() if fight.script else []
    page.rangeband.open("publish", [fight.history], f"prose {written[-1][2].id}" if written else "rules")


def _rematch(page: Page, fight: Fight) -> None:
    page.rangeband.open("muster", plan_of(page.campaign, fight.history.encounter))
