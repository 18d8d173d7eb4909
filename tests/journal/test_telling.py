"""A group fight's post: weight follows drama, and no figure or word is lost."""

import re
import tomllib
from collections import Counter
from typing import get_args

import pytest
from msgspec.structs import replace

from engine.core.encounter import Objective
from engine.core.prompts import Chosen, Throw
from engine.systems.abbreviated.settings import Arena
from engine.systems.classic.model import events as e
from engine.systems.classic.model.orders import Attack, Move
from journal.basics.files import shipped
from journal.campaign.plan import blank_plan, set_place
from journal.notes.cast import Cast
from journal.notes.classic.aims import verdict
from journal.notes.classic.manoeuvres import moves_in_short
from journal.notes.classic.round_table import table_rows
from journal.notes.narration import Narration
from journal.notes.narrators import narrator_for
from journal.playing.fight import Fight
from journal.posts.assembly import post_of
from journal.posts.drafting import draft_all, fitting
from journal.posts.publishing import Options, render
from journal.posts.writing import new_prose
from journal.records.lines import Mark
from tests.engine.test_our_orders import mission, people
from tests.rosters import encounter, sheet
from tests.table import Table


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


def story_of(history):
    return [piece.text for piece in draft_all(history)]


def duel(campaign, seed):
    ann = sheet("Ann", "777777", "revolver", skills={"Revolver": 2}, pronouns="she")
    bob = sheet("Bob", "777777", "revolver", skills={"Revolver": 2}, pronouns="he")
    return played(campaign, replace(encounter([ann], [bob]), range="short", surprise="none"), seed)


@pytest.mark.parametrize("seed", range(6))
def test_a_duels_story_has_a_sentence_for_each_attack_in_the_order_of_the_notes(campaign, seed):
    history = duel(campaign, seed)
    for cue in narrator_for(history.encounter.rules).exchanges(history.moments):
        round = history.moments[history.locate(cue.beat)[0]].after.round
        thrown = [each.event for each in moments_of(history, e.AttackThrown) if each.after.round == round]
        acts = [at for at, line in enumerate(cue.lines) if line.part.startswith("act ")]
        if acts:
            assert [cue.lines[at].words["a_they"] for at in acts] == [
                ("she", "he")[each.shot.who] for each in thrown
            ]
            assert [cue.lines[at + 1].joint for at in acts] == [
                ", and " if each.hit else ", but " for each in thrown
            ]
    assert re.search(r"\b(he|she|him|his|her)\b", " ".join(story_of(history)))


@pytest.mark.parametrize("seed", range(6))
def test_the_story_names_each_of_the_players_fallen_and_says_nothing_twice(campaign, seed):
    history = four_against_six(campaign, seed)
    story, cast = " ".join(story_of(history)), Cast(history.state)
    fallen = [each.id for each in history.state.fighters if each.down]
    assert fallen
    assert all(cast.name(who) in story for who in fallen if who in cast.members(0))
    sentences = story.split(". ")
    assert len(set(sentences)) == len(sentences)


def test_someone_hit_twice_in_a_round_is_told_once_by_the_worst_of_it(campaign):
    gunmen = [sheet(name, "777777", "shotgun", skills={"Shotgun": 4}) for name in ("Ada", "Bo", "Cy")]
    for seed in range(6):
        history = played(
            campaign, replace(encounter(gunmen, [sheet("Vic"), sheet("Wes")]), range="medium"), seed
        )
        told = [block.text for block in post_of([history]).blocks if block.key.startswith("summary")]
        falls = re.findall(r"(?:kills?|cuts? down|drops?) Vic", " ".join(told))
        assert len(falls) == 1


def test_every_list_of_clauses_has_one_that_fits_anywhere():
    lists = tomllib.loads(shipped("drafts.toml"))
    parts = [name for name, clauses in lists.items() if isinstance(clauses, list)]
    parts += [f"in space.{name}" for name in lists["in space"]]
    assert [part for part in parts if not fitting(part, lists["unfit"])] == []
    parts = [f"{table}.{name}" for table in (*get_args(Arena), "aboard") for name in lists[table]]
    assert [part for part in parts if not fitting(part, ["lone enemy"])] == []


@pytest.mark.parametrize("setting", get_args(Arena))
def test_an_abbreviated_story_names_a_lone_enemy_in_the_singular(campaign, setting):
    sides = [{"fighters": ["Nils 777777", "Oona 777777"]}, {"fighters": ["Morrow 777777"]}]
    meeting = campaign.muster({"rules": "abbreviated", "settings": {"setting": setting}, "sides": sides})
    story = " ".join(text for seed in range(3) for text in story_of(played(campaign, meeting, seed)))
    verbs = re.findall(r"(?:\. |, and |, but )Morrow (\w+)", story)
    assert verbs and all(verb.endswith("s") for verb in verbs)
    assert "one of Morrow" not in story


@pytest.mark.parametrize("seed", range(6))
def test_a_crowded_brawl_plays_to_its_end(campaign, seed):
    plan = blank_plan(["8x Hand 999777 Brawling-2"], ["12x thug 888555 Brawling-1"]) | {"range": "short"}
    set_place(plan, "a bar")
    history = played(campaign, campaign.muster(plan), seed)
    assert history.state.ended and "thug" not in render([history], Options())


def test_a_fall_is_told_though_story_has_set_its_attack_apart(campaign):
    history = four_against_six(campaign, 1)
    felling = next(each for each in moments_of(history, e.Wounded) if each.event.after.count(0) == 1)
    history.take(new_prose(history, felling.beat, "Mine."))
    after = render([history], Options()).partition("Mine.")[2].partition("## ")[0]
    name = Cast(felling.after).short[felling.event.who]
    assert re.search(rf"{name} (falls|dies|is seriously)|(kills?|cuts? down) {name}", after)


@pytest.mark.parametrize(
    ("backing", "said"),
    [
        ((0, 3), "Lin and Wrecker 1 fall back"),
        ((0, 1, 3, 4), "Lin and Pike fall back, as do Wreckers 1 and 2"),
        (range(6), "Both sides fall back"),
    ],
)
def test_a_move_is_both_sides_only_if_everyone_makes_it(backing, said):
    crew = [sheet(name, "777777", "carbine") for name in ("Lin", "Pike", "Yeva")]
    gang = [sheet(f"Wrecker {n}", "777777", "revolver") for n in (1, 2, 3)]
    fight = (
        Table(encounter(crew, gang))
        .start()
        .move(*(Move(who, "open", 3 if who < 3 else 0) for who in backing))
    )
    (sentence,) = moves_in_short(Cast(fight.state), fight.moments, Narration("standard"))
    assert sentence.startswith(said)


def test_a_diagram_parts_enemies_who_share_a_band(campaign):
    ours, theirs = [sheet("Ann", "777777", "dagger"), sheet("Bea")], [sheet("Cy", "777777", "club")]
    history = played(campaign, encounter(ours, theirs, range="short"), 0)
    drawn = next(block.text for block in post_of([history]).blocks if block.kind == "diagram")
    assert [row.strip("| ") for row in drawn.split("\n")[:4]] == ["Ann", "Bea", "- vs -", "Cy"]


def test_a_table_says_which_blows_were_pulled(campaign):
    meeting = encounter([sheet(name) for name in "ABC"], [sheet(name) for name in "XYZ"], range="close")
    crew, heavies = meeting.sides
    meeting = replace(meeting, sides=(replace(crew, objective=Objective("subdue")), heavies))
    history = played(campaign, meeting, 0)
    assert any(each.event.pulled for each in moments_of(history, e.AttackThrown))
    assert re.search(r"\| [ABC]'s pulled punch at [XYZ] \|", render([history], Options()))


def test_those_whom_nobody_can_stop_are_not_said_to_have_gone():
    fight = mission(people("A"), people("C"), goals=("escape", "defeat")).rescore(1, (0, 7, 7))
    assert verdict(Cast(fight.state), fight.state) == "A is free to leave"


def test_a_table_keeps_the_dead_target_of_a_burst_that_catches_others():
    crew = [sheet("Ann", "777777", "rifle"), sheet("Bea", "777777", "submachine gun")]
    fight = Table(encounter(crew, [sheet(name, "222777") for name in "XYZ"], range="short")).start()
    fight.round(Attack(0, "rifle", 2), Attack(1, "submachine gun", 2))
    while fight.state.round == 1 and not fight.state.ended and not fight.state.fighters[3].down:
        prompt = fight.prompt
        fight.throw(*[6] * prompt.dice.count) if isinstance(prompt, Throw) else fight.answer(
            Chosen(prompt.options[0])
        )
    rows = table_rows(Cast(fight.state), fight.moments)
    assert [(row[0], row[-1]) for row in rows[:3]] == [
        ("Ann's rifle at X", "dead"),
        ("Bea's burst at X", "dead already"),
        ("and at Y", "dead"),
    ]
