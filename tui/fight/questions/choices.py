"""A choice among a few options."""

from textual.content import Content

from engine.classic.escape import escape_throw
from engine.classic.placing import injury
from engine.classic.state import State
from engine.prompts import Choice, Chosen, Option
from engine.upp import PHYSICAL
from journal.notes.english import counted, sentence
from journal.notes.labels import need_phrase, scores_text
from tui.fight.questions.question import Question
from tui.widgets.ink import QUIET, line, paragraph
from tui.widgets.menu import Menu
from tui.widgets.page import Command

OPTIONS = {
    "fight": ("Fight", ""),
    "avoid": ("Avoid the fight", "they will never know"),
    "flee": ("Run for it", "no more attacks"),
    "surrender": ("Surrender", "ends the fight"),
    "fight on": ("Fight on", "overrules the throw"),
    "let go": ("Let them go", "ends the fight"),
    "pursue": ("Pursue", "until they fall, give up or escape"),
}


class ChoiceQuestion(Question):
    def __init__(self, state: State, choice: Choice, suggested: Chosen) -> None:
        super().__init__(state)
        self.choice, self.focus = choice, choice.who
        self.menu = Menu(len(choice.options), choice.options.index(suggested.option))
        self.title, self.about = self.describe()
        self._above = 0

    def describe(self) -> tuple[str, str]:
        state, cast, side = self.state, self.cast, self.choice.side
        match self.choice.why:
            case "band":
                return (
                    "How far apart do they start?",
                    f"{state.range.capitalize()} range covers several bands",
                )
            case "stance":
                unseen = cast.side_does(side, "have surprise") if state.field.surprised is not None else ""
                return (
                    f"Will {cast.side(side)} fight?",
                    unseen or "This is the last chance to leave without a chase",
                )
            case "broken":
                return f"What now for {cast.side(side)}?", "Their morale has broken"
            case "pursuit":
                return f"Will {cast.side(side)} pursue?", cast.side_does(1 - side, "are running")
        assert state.wound and state.wound.thrown and self.focus is not None
        thrown, scores = state.wound.thrown, scores_text(state.fighters[self.focus].scores)
        faces = f" ({', '.join(map(str, thrown.roll.faces))})" if thrown.roll and thrown.roll.faces else ""
        what = f"First blood empties {PHYSICAL[state.wound.struck[0]]}. " if state.wound.struck else ""
        about = f"{what}{counted(thrown.points, 'point')}{faces} on {scores}. The best placing is first"
        return f"Where does {cast.name(self.focus)} take the wound?", about

    def label(self, option: Option) -> tuple[str, str]:
        if isinstance(option, tuple):
            scores = "  ".join(f"{name} {score:<2}" for name, score in zip(PHYSICAL, option, strict=True))
            return scores, injury(option) or "still standing"
        if isinstance(option, int):
            return counted(option, "band"), ""
        if option == "escape":
            return "Try to escape", need_phrase(escape_throw(self.state, self.choice.side).need or 0)
        return OPTIONS[option]

    def lines(self, width: int, height: int) -> list[Content]:
        def row(at: int, _: int) -> Content:
            text, aside = self.label(self.choice.options[at])
            return line(f"{text:<18}  ", (aside, QUIET))

        above = paragraph(sentence(self.about), width) if self.about else []
        self._above = len(above)
        return above + self.menu.lines(row, width, height - len(above))

    def commands(self) -> list[Command]:
        return [Command("up", "Choose", None)]

    def take_key(self, key: str) -> bool:
        return key not in ("pageup", "pagedown") and self.menu.key(key)

    def click(self, y: int) -> bool:
        return self.menu.click(y - self._above)

    def reply(self) -> Chosen:
        return Chosen(self.choice.options[self.menu.at])
