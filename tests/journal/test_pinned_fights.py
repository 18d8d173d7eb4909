"""Fights stored by 0.2.0, each with the post and the figures that it then had. Never regenerate them."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from journal.playing.aftermath import aftereffects_of
from journal.playing.fight import Fight
from journal.posts.publishing import Options, render
from tests.reference import FIXTURES

PINNED = FIXTURES / "format-1" / "pinned"
NAMES = sorted(path.stem for path in PINNED.glob("*.jsonl"))


def figures_in(post):
    return Counter(re.findall(r"\d+", post))


def fighter_figures(fighter):
    figures = {"scores": fighter.scores, "condition": fighter.condition}
    if hasattr(fighter, "kit"):
        figures |= {"loaded": fighter.loaded, "spare": fighter.spare, "blows": fighter.blows}
        figures["skills"] = {arm.weapon.name: arm.skill.level for arm in fighter.kit.arms}
        figures["wounds"] = {arm.weapon.name: str(arm.weapon.wound) for arm in fighter.kit.arms}
    return figures


def opened(path):
    """A fight's post, and its figures as plain JSON."""
    fight = Fight.open(path)
    fight.close()
    figures = {
        "tolls": aftereffects_of(fight.history),
        "fighters": [fighter_figures(each) for each in fight.state.fighters],
        "next_dms": getattr(fight.prompt, "dms", None),
    }
    return [render([fight.history], Options(detail="full")), json.loads(msgspec.json.encode(figures))]


@pytest.mark.parametrize("name", NAMES)
def test_every_figure_is_as_it_was(tmp_path, name):
    post, figures = opened(Path(shutil.copy(PINNED / f"{name}.jsonl", tmp_path)))
    assert figures == json.loads((PINNED / f"{name}.json").read_bytes())
    # The wording may improve, but no figure may go missing.
    totals = " ".join(
        str(int(one) + int(other)) for one, other in re.findall(r"([1-6]) and ([1-6]), (?:plus|less)", post)
    )
    assert not figures_in((PINNED / f"{name}.md").read_text(encoding="utf-8")) - figures_in(
        f"{post} {totals}"
    )


WITH_OTHER_TABLES = """
import json, sys
from pathlib import Path
from engine.basics.tables import table

for row in table("gear")["weapons"].values():
    row |= {"wound": "6D", "covered_by": [], "magazine": 77 if "magazine" in row else 0}
table("skills")["covers"].clear()
table("mongoose")["protection"].clear()
table("mongoose")["damage"].clear()

from tests.journal.test_pinned_fights import opened
print(json.dumps([opened(Path(path)) for path in sys.argv[1:]]))
"""


def test_no_change_to_a_table_alters_a_stored_fight(campaign):
    crew = ["Hale 887965 Pistol-2, revolver, cloth", "Iva 978A64 Gun Combat-3, rifle, mesh"]
    sides = [{"fighters": crew}, {"fighters": ["3x Thug 777777 Melee-1, cutlass, carbine"]}]
    for table in ({"range": "medium"}, {"rules": "abbreviated", "settings": {"weapons": True}}):
        fight = Fight.start(campaign.fights, campaign.muster(table | {"sides": sides}), seed=4)
        fight.play_out()
        fight.close()
    for name in NAMES:
        shutil.copy(PINNED / f"{name}.jsonl", campaign.fights)
    paths = sorted(campaign.fights.glob("*.jsonl"))

    later = subprocess.run(
        [sys.executable, "-c", WITH_OTHER_TABLES, *paths],
        cwd=FIXTURES.parents[1],
        capture_output=True,
        check=True,
    )

    assert len(paths) == 14
    assert json.loads(later.stdout) == [opened(path) for path in paths]
