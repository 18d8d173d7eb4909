"""The little figures that stand on the counters when the field is tall."""

from engine.systems.classic.model.fighter import Fighter

POSES = {
    "gun": ("  ●    ", " ╱┃━╤──", " ╱ ╲   "),
    "blade": ("  ●  ╱ ", " ╱┃━╱  ", " ╱ ╲   "),
    "bare": ("  ●    ", " ╱┃╲   ", " ╱ ╲   "),
    "hands up": (" ╲●╱   ", "  ┃    ", " ╱ ╲   "),
    "animal": ("       ", "╲▄▄▄▄● ", " ╱╲ ╱╲ "),
    "down": ("       ", "       ", "●━━━━< "),
}
"""Each faces right."""
MINIATURE = len(POSES["gun"])
MIRROR = str.maketrans("╱╲<", "╲╱>")


def _pose(fighter: Fighter) -> str:
    if fighter.condition != "fighting":
        return "down" if fighter.down else "hands up"
    if fighter.kit.animal:
        return "animal"
    if fighter.kit.slot(fighter.held) is None:
        return "bare"
    return "gun" if fighter.in_hand.weapon.gun else "blade"


def miniature(fighter: Fighter, faces_right: bool) -> list[str]:
    return [row if faces_right else row[::-1].translate(MIRROR) for row in POSES[_pose(fighter)]]
