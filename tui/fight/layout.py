"""How the fight screen shares out its room."""

from typing import TYPE_CHECKING

from tui.widgets.ink import paragraph

if TYPE_CHECKING:
    from tui.fight.screen import FightScreen

BARS = 3
"""The title, the steps and the keys."""
LEAST_JOURNAL, LEAST_QUESTION = 4, 14


def lay_out(screen: "FightScreen") -> None:
    """Share out the height. On a narrow screen the panes stack, and the journal has what is left."""
    width, height = screen.app.size
    narrow, writing = screen.narrow, screen.story.open
    screen.play.display = not (screen.reading or (narrow and writing))
    screen.story.display, screen.prompting.display = writing, not (writing or narrow)
    screen.prompting.styles.height = 4
    # A lone top border puts no space round its title.
    titles = {
        screen.field: "Field",
        screen.asking: screen.question.title,
        screen.coach: "Coach",
        screen.pages: "Journal",
    }
    for panel, title in titles.items():
        panel.entitle(f" {title} " if narrow else title)
    screen.asking.set_class(not writing, "active")
    inner, border = (width - 2, 1) if narrow else (width * 11 // 20 - 4, 2)
    screen.coach.display = bool(screen.coaching)
    screen.coach.styles.height = coaching = border + len(paragraph(screen.coaching, inner))
    room = height - BARS - coaching * bool(screen.coaching)
    if narrow:
        field = 1 + len(screen.draw_field(inner, max(4, room // 2 - 2 - bool(screen.coaching))))
        least = LEAST_JOURNAL * (not screen.coaching)
        asking = 1 + len(screen.question.lines(inner, max(3, room - field - least - 1)))
        screen.field.styles.height, screen.asking.styles.height = field, asking
        screen.pages.display = not screen.play.display or room - field - asking > 1
    else:
        screen.field.styles.height = 2 + len(screen.draw_field(inner, max(5, room - LEAST_QUESTION - 2)))
        screen.asking.styles.height, screen.pages.display = "1fr", True
        if screen.coaching:
            # The coach stays right under the question that it speaks of.
            screen.asking.styles.height = 2 + len(screen.question.lines(inner, LEAST_QUESTION))
            screen.coach.styles.height = "1fr"
