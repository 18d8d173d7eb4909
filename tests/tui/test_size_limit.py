"""No fight begins with more than 200 in a side, but what was stored with more still opens."""

import pytest

from engine.basics.mistake import Mistake
from engine.core.rulings import Reinforced
from journal.playing.fight import Fight
from tests.player import playing
from tests.rosters import encounter, sheet
from tests.table import Refereed

HORDE = """title = "Horde"
range = "medium"
[[sides]]
fighters = ["Ann 777777 Rifle-1, rifle"]
[[sides]]
name = "Mob"
fighters = ["{count}x Rioter 777777, club"]
"""


def horde(campaign, count):
    campaign.encounters.mkdir(parents=True, exist_ok=True)
    (campaign.encounters / "horde.toml").write_text(HORDE.format(count=count))
    return campaign.encounter("horde")


def test_a_side_of_200_may_fight_and_one_of_201_may_not(campaign):
    with pytest.raises(Mistake, match='"Horde" has 201 fighters in Mob, and a side has at most 200'):
        Fight.start(campaign.fights, horde(campaign, 201))
    assert not list(campaign.fights.glob("*.jsonl"))
    fight = Fight.start(campaign.fights, horde(campaign, 200))
    fight.close()
    assert len(fight.state.fighters) == 201


def test_reinforcements_stop_at_the_limit():
    fight = Refereed(encounter([sheet("A")], [sheet("B")])).start()
    fight.rule(Reinforced(1, tuple(sheet(f"C {n}") for n in range(199)), 2))
    with pytest.raises(Mistake, match="at most 200 fighters standing"):
        fight.rule(Reinforced(1, (sheet("D"),), 2))


def test_a_stored_fight_above_the_limit_opens_and_plays_on(campaign, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("engine.play.turns.MOST_IN_A_SIDE", 1000)
        Fight.start(campaign.fights, horde(campaign, 250), 1).close()
    fight = Fight.open(campaign.fights / "horde.jsonl")
    fight.play_out()
    fight.close()
    assert len(fight.state.fighters) == 251 and fight.state.ended


async def test_a_stored_encounter_above_the_limit_opens_in_the_list_and_at_muster(campaign):
    horde(campaign, 250)
    async with playing(campaign) as player:
        await player.press("n")
        assert "Rioter" in await player.sees()
        await player.press("enter")
        assert "250 fighters in Mob" in player.told
        await player.press("e")
        seen = await player.reads()
        assert "Muster" in seen and "Rioter" in seen
