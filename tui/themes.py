"""The look of the little black books: a dark ground, white type and one red accent."""

from textual.theme import Theme


def _theme(
    name: str, dark: bool, ground: str, surface: str, panel: str, ink: str, quiet: str, rule: str, red: str
) -> Theme:
    return Theme(
        name,
        primary=red,
        accent=red,
        error=red,
        secondary=rule,
        foreground=ink,
        background=ground,
        surface=surface,
        panel=panel,
        dark=dark,
        variables={"quiet": quiet},
    )


DARK = _theme("black-book", True, "#0b0b0c", "#1a1a1c", "#2e2e32", "#f2f0ea", "#a09d96", "#4a4a4e", "#f4434f")
LIGHT = _theme(
    "white-page", False, "#fbfaf6", "#ece9e1", "#dcd8cd", "#18181a", "#625f59", "#b0aca2", "#c00d25"
)
