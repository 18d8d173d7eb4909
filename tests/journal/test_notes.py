"""The notes as English."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from engine.characters.sheet import Animal, Sheet
from engine.core.prompts import Roll, Throw
from engine.play import turns
from engine.play.controls import Controls
from engine.play.turns import call_off
from engine.systems import fight_rules, system_for
from journal.basics.text import width
from journal.notes.cast import Cast
from journal.notes.endings import fate
from journal.notes.narrators import narrator_for
from journal.playing.fight import Fight
from journal.posts.assembly import post_of
from journal.posts.chronicle import Chronicle
from journal.posts.drafting import draft_all
from journal.posts.frame import fates
from journal.posts.writing import new_prose
from journal.records.lines import ControlsChanged
from tests.reference import FIXTURES
from tests.rosters import encounter, random_abbreviated, random_encounter, sheet

SLIPS = re.compile(
    r"\bNone\b|[{}_]|  | [,.;:]|\.\.|,,|\(\)|\b1 (?:points|bands)|"
    r"\bone (?:rounds|bands)\b|\ba [aeiou]|\bthe the\b"
    r"|\bthey (?:has|is|puts|fires)\b|\b(?:he|she) (?:have|are|put)\b|(?:^|[.?] )[a-z]|(?<=\w) The\b"
)


def played(campaign, meeting, seed=0):
    fight = Fight.start(campaign.fights, meeting, seed)
    fight.play_out()
    fight.close()
    return fight


@pytest.mark.parametrize("seed", range(60))
def test_random_fights_are_told_in_clean_sentences_at_every_detail(campaign, seed):
    meeting = random_encounter(Random(seed), most=6) if seed < 40 else random_abbreviated(Random(seed))
    history = played(campaign, meeting, seed).history
    for line in draft_all(history):
        assert not re.search(r"(?<!Hand )(?<!Thug )(?<![\d,] )(?<!and )(?<!to )(?<!s )\d", line.text), (
            "a draft has no game figures"
        )
        history.take(line)
    lengths = []
    for detail in ("brief", "standard", "teaching"):
        blocks = post_of([history], detail=detail).blocks
        lengths.append(sum(len(block.text) for block in blocks))
        for block in blocks:
            if block.kind == "diagram":
                assert max(map(width, block.text.split("\n"))) <= 48
            elif block.kind in ("note", "story"):
                assert not SLIPS.search(block.text), block.text
                assert block.text[-1] in ".:"
    assert lengths == sorted(lengths)


BOOKKEEPING = """stage_reached orders_given drew round_ended fight_began recovered preparation_judged test_taken
decisive_tests_chosen quick_draw_chosen fetched orders_withdrawn shots_cancelled draw_undone neighbours_changed
attacks_changed d_m_spent picked_up action_dropped"""


@pytest.mark.parametrize("rules", fight_rules())
def test_every_event_is_told_or_known_to_be_bookkeeping(rules):
    kinds = system_for(rules).all_events()
    untold = {
        kind.__struct_config__.tag for kind in kinds if kind not in narrator_for(rules)._tellers_by_kind
    }
    assert untold <= set(BOOKKEEPING.split())


def test_a_crowds_misses_are_told_together_and_unchanged_dms_only_once(campaign):
    guards = [
        sheet(f"Guard {n}", "777777", "revolver", "combat armour", skills={"Revolver": 4})
        for n in range(1, 7)
    ]
    crew = [
        sheet(
            "Mara",
            "777777",
            "rifle",
            "combat armour",
            skills={"Rifle": 1},
            pronouns="she",
            temperament="reckless",
        )
    ]
    text = " ".join(
        block.text
        for block in post_of(
            [played(campaign, encounter(crew, guards, "1977"), 2).history], detail="full"
        ).blocks
    )
    assert re.search(r"Guards \d[^.]* fire at Mara and miss, with \d+, ", text)
    assert text.count("Mara fires") > 2 and text.count("Rifle-1 +1") == 1


def test_the_brief_notes_are_a_line_a_round(campaign):
    blocks = post_of([played(campaign, campaign.encounter("salt-flats")).history], detail="brief").blocks
    rounds = [at for at, block in enumerate(blocks) if block.text.startswith("Round")]
    assert rounds and all(
        [block.kind for block in blocks[at + 1 : at + 3]] == ["note", "heading"] for at in rounds
    )


def test_a_rule_is_taught_once_and_reasons_appear_only_in_teaching(campaign):
    history = played(campaign, campaign.encounter("starport")).history
    standard, teaching = (
        " ".join(b.text for b in post_of([history], detail=d).blocks) for d in ("standard", "teaching")
    )
    assert teaching.count("The rule on first blood") == 1
    assert "can't hit from here" in teaching and "can't hit from here" not in standard
    assert "load is ignored" in standard


def test_the_live_journal_equals_one_told_afresh(campaign):
    rng = Random(5)
    fight = Fight.start(campaign.fights, campaign.encounter("last-orders"), 1)
    live = Chronicle(fight.history)
    for _ in range(120):
        action = rng.random()
        if action < 0.15:
            fight.save([new_prose(fight.history, rng.choice(fight.history.moments).beat, "Words.")])
        elif action < 0.35 or not fight.prompt:
            fight.undo()
        else:
            fight.play()
        assert live.body() == Chronicle(fight.history).body()


def test_drafting_leaves_written_beats_alone_and_does_not_repeat_itself(campaign):
    fight = played(campaign, campaign.encounter("affair-of-honour"), 4)
    first, *rest = draft_all(fight.history)
    assert len({line.text for line in rest}) == len(rest) > 1
    fight.history.take(new_prose(fight.history, first.beat, "Mine."))
    assert [line.beat for line in draft_all(fight.history)] == [line.beat for line in rest]


def test_names_of_like_fighters_are_gathered():
    sheets = [sheet(name) for name in ("Mara", "Sentry 1", "Sentry 2", "Sentry 3", "Sentry 4", "Foreman")]
    cast = Cast(turns.starting_state(encounter(sheets[:1], sheets[1:])))
    assert cast.do([1, 2, 3, 4], "stand") == "Sentries 1 to 4 stand"
    assert cast.names([0, 1, 3, 5]) == "Mara, Sentries 1 and 3, and the Foreman"


def test_a_skipped_throw_is_told_as_one(campaign):
    killer = Sheet("Killer", weapons=("teeth",), animal=Animal((9, 6), attack=2, flee=9))
    fight = Fight.start(campaign.fights, encounter([sheet("A")], [killer]), 0)
    fight.save([ControlsChanged(Controls((0,), "all"))])
    while not fight.state.round:
        fight.play()
    told = " ".join(block.text for block in post_of([fight.history]).blocks)
    assert "attack on 2+; with no other result possible, and so no throw" in told


def test_a_broad_skill_is_named_even_in_the_oppositions_plain_miss(campaign):
    theirs = [sheet(name, "777777", "revolver", skills={"Gun Combat": 1}) for name in "CD"]
    fight = Fight.start(
        campaign.fights, encounter([sheet(name, "777777", "mesh") for name in "AB"], theirs, rules="1977"), 0
    )
    fight.save([ControlsChanged(Controls((0, 1), "all"))])
    while fight.state.round < 2:
        fight.play(Roll("hand", 2) if isinstance(fight.prompt, Throw) else None)
    assert "was needed (using Gun Combat-1)" in " ".join(
        block.text for block in post_of([fight.history]).blocks
    )


def test_joined_fights_have_one_foot_that_says_which_had_which_settings(campaign):
    pair = [sheet("A", "777777", "rifle")], [sheet("B", "777777", "rifle")]
    odd, usual = (
        played(campaign, replace(encounter(*pair, morale=morale), title=title)).history
        for morale, title in (("off", "Odd"), ("opposition", "Usual"))
    )
    assert "In Odd, nobody throws for morale." in post_of([odd, usual]).blocks[-1].text
    assert "In these fights nobody throws for morale." in post_of([odd, odd]).blocks[-1].text


def test_one_who_came_wounded_is_not_called_unhurt():
    state = turns.starting_state(encounter([sheet("A", wounded=(3, 6, 3))], [sheet("B")]))
    assert [fate(state, who, None) for who in (0, 1)] == [
        "no new wound",
        "unhurt",
    ]


def test_a_fight_called_off_at_a_rounds_moves_has_not_had_that_round(campaign):
    fight = Fight.start(campaign.fights, encounter([sheet("A")], [sheet("B")], range="very long"), seed=1)
    for _ in range(3):
        fight.play_round()
    assert (fight.state.round, fight.prompt.why) == (4, "move")
    fight.interpose(call_off(fight.state))
    texts = [block.text for block in post_of([fight.history]).blocks]
    assert "The fight is called off after three rounds." in texts and "Round 4" not in texts


def test_the_aftermath_says_who_fled(campaign):
    fight = Fight.open(
        Path(shutil.copy(FIXTURES / "format-1" / "pinned" / "group-skills.jsonl", campaign.home.parent))
    )
    fight.close()
    ran = [each.id for each in fight.state.field.standing(1)]
    assert ran and all(fates(fight.history)[who].startswith("fled, ") for who in ran)
