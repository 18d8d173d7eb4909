"""What a released version stored must open, whole, in every later one. Never regenerate these fixtures."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice import read_dice
from engine.mistake import Mistake
from engine.solo import read_free_throw
from journal.campaign.folder import Campaign
from journal.fight import Fight, read_history
from journal.publishing import Options, render
from journal.record import Record

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture
def old(tmp_path):
    return Campaign(shutil.copytree(FORMAT_1, tmp_path / "old"))


def test_a_sheet_an_encounter_and_house_gear(old):
    kay = old.sheet("kay")
    assert (kay.upp, kay.wounded, kay.skills, kay.fittings) == (
        "9A7777",
        (9, 6, 7),
        {"Rifle": 2, "Mace": 1},
        {"rifle": ("telescopic sights",)},
    )
    docks = old.encounter("docks")
    assert [sheet.name for sheet in docks.sides[1].fighters] == ["Thug 1", "Thug 2", "Hound"]
    assert (docks.settings.morale, docks.surprise, docks.house.weapons[0].name) == ("all", "none", "mace")


@pytest.mark.parametrize(
    ("name", "words"), [("docks", "Referee's ruling (fog)"), ("chase", "The intensity is")]
)
def test_a_fight_opens_whole_and_plays_on(old, name, words):
    fight = Fight.open(old.fights / f"{name}.jsonl")
    post = render([fight.history], Options())
    assert fight.state.ended
    assert all(part in post for part in (words, "Rain on the *cobbles*.", "# As Renamed", "An introduction."))
    while fight.undo():
        pass
    fight.play_out()
    assert "Rain on the *cobbles*." in render([fight.history], Options())


RECORD = (FORMAT_1 / "fights" / "docks.jsonl").read_bytes()


@given(
    st.lists(
        st.tuples(st.integers(0, len(RECORD)), st.integers(0, 3), st.sampled_from([*b'0179-"{}[],:\n\xff'])),
        min_size=1,
        max_size=3,
    )
)
def test_a_garbled_record_is_read_or_refused(tmp_path_factory, changes):
    data = bytearray(RECORD)
    for at, length, byte in changes:
        data[at : at + length] = [byte]
    path = tmp_path_factory.getbasetemp() / "garbled.jsonl"
    path.write_bytes(data)
    try:
        assert render([read_history(Record(path))], Options()).startswith("# ")
    except Mistake as mistake:
        assert "garbled.jsonl" in str(mistake)


@given(st.text("0123456789dD+-− ,x٣", max_size=14))
def test_any_dice_are_read_or_refused(text):
    for read in (read_dice, lambda text: read_free_throw(text)[0].dice):
        try:
            assert 1 <= read(text).count <= 100
        except Mistake as mistake:
            assert str(mistake)
