"""The campaigns that the benchmarks run on."""

from random import Random

from msgspec.structs import replace

from engine.core.prompts import Chosen, Roll
from engine.play import solo
from engine.systems.classic.model.orders import Move, Ordered
from engine.systems.scene.events import SceneBegan
from journal.campaign.folder import Campaign
from journal.campaign.roster import Roster
from journal.playing.episode import Episode
from journal.playing.fight import Fight
from journal.posts.chronicle import Chronicle
from journal.posts.writing import new_prose, story_beat
from journal.sheets.sheet_file import sheet_text
from tests.rosters import encounter, random_encounter, random_sheet, sheet

DUEL = """title = "Duel"
range = "medium"
[[sides]]
fighters = ["Ann 777777 Rifle-1, rifle, mesh"]
[[sides]]
fighters = ["Bob 777777 Rifle-1, rifle, mesh"]
"""
BATTLE = """title = "Battle"
terrain = "forest"
[[sides]]
fighters = [
    "4x Trooper 888777 Rifle-1, rifle, blade, cloth",
    "4x Gunner 797777 SMG-1, SMG, dagger, mesh",
    "4x Marine A78777 Cutlass-2, cutlass, revolver, mesh",
]
[[sides]]
fighters = [
    "6x Pirate 877666 Shotgun-1, shotgun, cutlass, jack",
    "6x Sniper 7A7777 Laser Carbine-1, laser carbine, dagger, cloth",
]
"""


def small(home):
    campaign = Campaign(home)
    campaign.encounters.mkdir(parents=True, exist_ok=True)
    (campaign.encounters / "duel.toml").write_text(DUEL)
    (campaign.encounters / "battle.toml").write_text(BATTLE)
    return campaign


def long_battle(campaign, title, rounds=0, entries=0):
    """Twelve a side, too well armoured to finish it, played for so many rounds or journal entries."""
    sides = (
        [
            sheet(f"{kind} {n + 1}", "ZZZ777", "rifle", "combat armour", spare_ammo={"rifle": 9})
            for n in range(12)
        ]
        for kind in ("Trooper", "Pirate")
    )
    meeting = replace(encounter(*sides, morale="off"), title=title)
    fight = Fight.start(
        campaign.fights,
        replace(meeting, sides=tuple(replace(side, player=True) for side in meeting.sides)),
        1,
    )
    chronicle = Chronicle(fight.history, "full")
    while fight.state.round <= rounds or len(chronicle.body()) < entries:
        if fight.prompt.why == "move":
            # The tactics would give it up as hopeless.
            moves = [
                Move(who, "stand" if fight.state.fighters[who].loaded[0] else "reload")
                for who in fight.prompt.who
            ]
            fight.play(Ordered(tuple(moves)))
        else:
            reply = Chosen("fight") if fight.prompt.why == "stance" else None
            fight.play(reply, until=lambda state, prompt: prompt.why in ("move", "stance"))
    fight.close()
    return fight


def large(home):
    """500 characters and 500 fights."""
    campaign, rng = small(home), Random(1)
    roster = Roster(campaign)
    for number in range(500):
        roster.add(random_sheet(rng, f"Traveller {number}"))
        fight = Fight.start(campaign.fights, random_encounter(rng), number)
        if fight.prompt:
            fight.play_out()
        fight.close()
    return campaign


def crowded(home):
    """2,000 characters, of whom one in a hundred is hurt."""
    campaign = Campaign(home)
    campaign.characters.mkdir(parents=True)
    rng = Random(1)
    for number in range(2000):
        traveller = replace(random_sheet(rng, f"Traveller {number}"), wounded=None, serious=False)
        if not number % 100:
            traveller = sheet(f"Traveller {number}", "777777", "rifle", "mesh", wounded=(3, 7, 5))
        (campaign.characters / f"traveller-{number:04}.toml").write_text(sheet_text(traveller))
    return campaign


def long_episode(campaign, title, words, fights):
    """Paragraphs of 80 words and a throw after every third, with fights of four against six spread among them."""
    episode, rng = Episode.start(campaign, title), Random(1)
    vocabulary = "the patron ship cargo jump *quietly* asks for a week of credits and nobody says why".split()
    paragraphs = words // 80
    for number in range(paragraphs):
        text = " ".join(rng.choices(vocabulary, k=80))
        episode.save([new_prose(episode.history, story_beat(episode.history), text)])
        if number % 3 == 0:
            episode.aside(solo.oracle("Is it so?", "even", Roll("app", 4, (4,))))
        if number % (paragraphs // fights) == 0:
            episode.aside(SceneBegan(f"Port {number}"))
            fight = Fight.start(campaign.fights, campaign.encounter("customs-shed"), number)
            fight.play_out()
            fight.close()
            episode.join(fight.history, played_here=False)
    episode.close()
