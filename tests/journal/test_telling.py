"""A group fight's post: weight follows drama, and no figure or word is lost."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from engine.systems.classic.model import events as e
from journal.playing.fight import Fight
from journal.posts.assembly import post_of
from journal.posts.publishing import Options, render
from journal.posts.writing import new_prose
from journal.records.lines import Mark
from tests.rosters import encounter, sheet


def played(campaign, meeting, seed):
    fight = Fight.start(campaign.fights, meeting, seed)
    fight.play_out()
    fight.close()
    return fight.history


def four_against_six(campaign, seed):
    crew = [
        sheet(name, "998777", "carbine", "cloth", skills={"Carbine": 1, "Pilot": 2})
        for name in ("Yeva Okoro", "Tomas Brandt", "Lin", "Pike")
    ]
    gang = [sheet(f"Wrecker {n}", "888555", "revolver", "mesh") for n in range(1, 7)]
    return played(campaign, replace(encounter(crew, gang), range="medium"), seed)


def rounds_of(history, detail):
    text = render([history], Options(detail=detail))
    return re.sub(r"(?s)```.*?```", "", text[text.index("## Round") : text.index("## Aftermath")])


def moments_of(history, kind):
    return [moment for moment in history.moments if isinstance(moment.event, kind)]


@pytest.mark.parametrize("seed", range(4))
def test_the_tables_keep_every_throw_in_half_the_words(campaign, seed):
    history = four_against_six(campaign, seed)
    short, full = (len(re.findall(r"\S*\w\S*", rounds_of(history, each))) for each in ("standard", "full"))
    assert short <= full / 2
    rows = [row for block in post_of([history]).blocks if block.kind == "table" for row in block.rows[1:]]
    hits = [each.event.roll.total for each in moments_of(history, e.AttackThrown) if each.event.hit]
    tabled = [int(throw) for row in rows for throw in row[2].split(", ") if throw]
    assert hits and not Counter(hits) - Counter(tabled)
    assert "Okoro" not in rounds_of(history, "standard")


def test_the_roster_lists_the_skills_that_matter_and_full_detail_all(campaign):
    history = four_against_six(campaign, 0)
    assert "Carbine-1" in render([history], Options()) and "Pilot" not in render([history], Options())
    assert "Pilot-2" in render([history], Options(detail="full"))


def test_story_in_mid_round_splits_the_table_and_its_attack_gets_sentences(campaign):
    history = four_against_six(campaign, 1)
    thrown = moments_of(history, e.AttackThrown)[3]
    history.take(new_prose(history, thrown.beat, "Mine."))
    blocks = post_of([history]).blocks
    at = next(at for at, block in enumerate(blocks) if block.text == "Mine.")
    assert blocks[at - 2].kind == "table"
    assert re.search(r"fires .*needing 8\+", blocks[at - 1].text)


def test_a_note_that_was_hidden_as_a_sentence_stays_out_of_the_table(campaign):
    history = four_against_six(campaign, 1)

    def rows():
        return sum(len(block.rows) - 1 for block in post_of([history]).blocks if block.kind == "table")

    before = rows()
    note = next(block for block in post_of([history], detail="full").blocks if " fires " in block.text)
    history.take(Mark(note.key, hidden=True))
    assert rows() < before
    assert note.text not in [block.text for block in post_of([history]).blocks]


def test_rounds_in_which_only_the_range_changes_are_one_sentence(campaign):
    pair = ([sheet(name, "777777", "dagger")] for name in ("Ann", "Bob"))
    history = played(campaign, replace(encounter(*pair), range="very long"), 1)
    text = render([history], Options())
    assert re.search(r"## Rounds 2 to \d+\n\n\*For \w+ rounds [^.]*the gap closes[^.]*\.\*", text)
    assert "## Round 3" in render([history], Options(detail="full"))


def test_joined_fights_list_the_cast_once(campaign):
    text = render([four_against_six(campaign, seed) for seed in (0, 1)], Options())
    assert text.count("**Yeva Okoro**") == text.count("Played in Rangeband") == 1
    assert text.index("**Yeva Okoro**") < text.index("## ")


def test_a_fighter_written_out_in_place_may_have_a_count(campaign):
    thugs = {"name": "Thug", "upp": "777777", "count": 3}
    sides = [{"name": "Us", "fighters": ["joe"]}, {"name": "Them", "fighters": [thugs]}]
    met = campaign.muster({"title": "Three", "range": "short", "sides": sides})
    assert [each.name for each in met.sides[1].fighters] == ["Thug 1", "Thug 2", "Thug 3"]
