"""A throw: the app's dice on Enter, or real dice typed in."""

from msgspec.structs import replace
from textual.content import Content

from engine.classic.attacks import price_shot
from engine.classic.encounter_range import range_for
from engine.classic.odds import fell_chance
from engine.classic.state import State
from engine.classic.surprise import LEAD, surprise_dms
from engine.classic.wounds import picked
from engine.mistake import Mistake
from engine.prompts import Roll, Throw, succeeds, total_dm
from journal.notes.english import CHARACTERISTICS, listed, percent, sentence, signed
from journal.notes.labels import itemised, need_phrase, reason_text, scores_text
from tui.fight.questions.question import Question
from tui.fight.typed_dice import LETTERS, read_roll, what_to_type
from tui.widgets.ink import ACCENT, QUIET, STRONG, line, paragraph
from tui.widgets.page import Command

LONGEST_ENTRY = 200
RESULTS = {
    "attack": ("a hit", "a miss"),
    "escape": ("away", "no escape"),
    "decline": ("they keep out of it", "they attack"),
    "alarm": ("the alarm is raised", "nobody notices"),
    "morale": ("they hold", "they break"),
    "oracle": ("yes", "no"),
}


class ThrowQuestion(Question):
    def __init__(self, state: State, throw: Throw, app_roll: Roll, by_hand: bool) -> None:
        super().__init__(state)
        self.throw, self.app_roll, self.by_hand = throw, app_roll, by_hand
        self.typed, self.problem, self.app_throws = "", "", False
        self.focus = throw.who
        self.title, self.about = self.describe()

    @property
    def confirm(self) -> str:  # type: ignore[override]
        return "Confirm" if self.by_hand or self.typed else "Throw"

    def describe(self) -> tuple[str, list[str]]:
        throw, cast, state = self.throw, self.cast, self.state
        side = cast.side(throw.side or 0)
        match throw.why:
            case "surprise":
                dms = [
                    f"{cast.side_does(each, 'throw')} 1D{f' with {itemised(own)}' if own else ', with no DM'}"
                    for each in state.sides_to_go()
                    for own in [surprise_dms(state, each)]
                ]
                so_far = (
                    [f"{cast.side_does(state.done[0], 'have')} {state.surprise_totals[0]}"]
                    if state.done
                    else []
                )
                title = (
                    f"Surprise: the throw for {side}" if self.by_hand else "Does either side have surprise?"
                )
                return title, [f"A lead of {LEAD} or more wins surprise", *so_far, *dms]
            case "range":
                return "At what range do they meet?", [
                    f"Throw 2D with {itemised(throw.dms)}; low is near and high is far"
                ]
            case "attack":
                return self._attack()
            case "wound":
                assert throw.who is not None
                victim = state.fighters[throw.who]
                first = "" if victim.blooded or victim.kit.animal else ", and this is first blood"
                add = f" Leave out the {signed(throw.dice.add)}: the app counts it." * bool(throw.dice.add)
                about = (
                    "A hit. "
                    f"{sentence(cast.name(victim.id) + ' is at ' + scores_text(victim.scores) + first)}"
                )
                return f"The wound to {cast.name(victim.id)}: {throw.dice}", [about + add]
            case "characteristic":
                step = 6 // len(throw.among)
                odds = ", ".join(
                    f"{n * step + 1}-{n * step + step} {CHARACTERISTICS[at]}"
                    for n, at in enumerate(throw.among)
                )
                more = state.wound and state.wound.struck
                return "Where does the overflow go?" if more else "Where does first blood fall?", [
                    f"Throw 1D: {odds}"
                ]
            case "escape":
                return f"Can {side} get away?", []
            case "decline":
                return f"Will {side} keep out of it?", ["They have surprise, but are outnumbered"]
            case "alarm":
                return "Does anyone notice?", ["Every victim dropped quietly"]
            case "morale":
                return f"Morale for {side}", ["A quarter or more of them are down"]
        return f"Throw {throw.dice}", []

    def _attack(self) -> tuple[str, list[str]]:
        state, cast = self.state, self.cast
        shot = state.shots[0]
        attack, target = state.attacks[shot.who], state.fighters[shot.target]
        price = price_shot(state, attack, shot)
        part = {"first": "", "second": ": the burst's second throw", "group": ": a group hit"}[shot.part]
        at = state.field.range_between(state.fighters[shot.who], target)
        fells = fell_chance(replace(price, throws=1) if shot.part == "second" else price, target)
        effect = "the target is already falling" if 0 in target.scores else f"{percent(fells)} to fell"
        twice = ", two throws" * (price.throws > 1 and shot.part == "first")
        about = [f"{str(attack.weapon).capitalize()} at {at} range{twice}; wound {price.wound}; {effect}"]
        if attack.reason not in ("", "best") and shot.part == "first":
            about.append(f"Why: {reason_text(attack.reason, cast.their(shot.who))}")
        return sentence(f"{cast.name(shot.who)} attacks {cast.name(shot.target)}{part}")[:-1], about

    def lines(self, width: int, height: int) -> list[Content]:
        throw = self.throw
        lines = [row for text in self.about for row in paragraph(sentence(text), width)]
        if throw.target is not None and throw.need is not None and throw.dice.count == 2:
            dm = f" with DM {signed(total_dm(throw.dms))}" if throw.dms else ""
            lines.append(line((f"{throw.target}+{dm}: {need_phrase(throw.need)}", STRONG)))
        if throw.dms and throw.why not in ("surprise", "range"):
            lines += paragraph(itemised(throw.dms, " · "), width, QUIET)
        entry = paragraph(self._entry(), width)
        return lines[: max(0, height - len(entry))] + entry

    def _entry(self) -> Content:
        if not self.by_hand and not self.typed:
            return line(("▸ ", ACCENT), "Enter throws.", (" Or type what your own dice show.", QUIET))
        start = line(("▸ ", ACCENT), f"Your {self.throw.dice.count}D: ", (self.typed, STRONG), ("▏ ", ACCENT))
        if self.problem:
            return line(start, (self.problem, ACCENT))
        try:
            return line(start, self._echo(read_roll(self.typed, self.throw)))
        except Mistake as mistake:
            return line(start, (str(mistake), QUIET))

    def _echo(self, roll: Roll) -> str:
        throw = self.throw
        if throw.among:
            return f"= {CHARACTERISTICS[picked(throw, roll)]}"
        said = (
            f"{listed(roll.faces)}, making {roll.total}"
            if len(roll.faces) > 1
            else f"a total of {roll.total}"
        )
        change = total_dm(throw.dms) + throw.dice.add
        said += f"; {signed(change)} is {roll.total + change}" if change else ""
        if throw.target is not None:
            said += f": {RESULTS.get(throw.why, ('a success', 'a failure'))[not succeeds(throw, roll)]}"
        return f"= {said}" + (f": {range_for(roll.total + change)} range" if throw.why == "range" else "")

    def commands(self) -> list[Command]:
        return [Command("space", "App throws", None)] * (self.by_hand and not self.typed)

    def claims(self, key: str) -> bool:
        return (key == "escape" and bool(self.typed)) or (bool(self.throw.among) and key in tuple(LETTERS))

    def take_key(self, key: str) -> bool:
        if key == "backspace" or (key == "escape" and self.typed):
            self.typed = self.typed[:-1] if key == "backspace" else ""
        elif len(key) == 1 and self.throw.among and key.lower() in LETTERS:
            self.typed = key
        elif key in tuple("0123456789") or (self.typed and key in ("space", ",", "+")):
            self.typed = (self.typed + key.replace("space", " "))[:LONGEST_ENTRY]
        elif key == "space":
            self.app_throws = True
        else:
            return False
        self.problem = ""
        return True

    def reply(self) -> Roll | None:
        if self.app_throws or not (self.by_hand or self.typed):
            self.app_throws = False
            return self.app_roll
        try:
            return read_roll(self.typed, self.throw)
        except Mistake as mistake:
            self.problem = (
                str(mistake)
                if self.typed
                else f"Type {what_to_type(self.throw)}, or Space for the app's dice."
            )
            return None

    def click(self, y: int) -> bool:
        return not self.by_hand
