"""Fire modes, thrown blades, the quick draw, the helpless, fittings, conditions and animals."""

import pytest
from msgspec.structs import replace

from engine.classic import events as e
from engine.classic.edition import edition
from engine.classic.preview import move_odds
from engine.dice import Dice
from engine.gear import Gear
from engine.mistake import Mistake
from engine.orders import Attack, Move
from engine.prompts import DM
from engine.sheet import Animal, Sheet
from engine.skills import skill_name
from tests.engine.test_tactics import ordered
from tests.rosters import encounter, sheet
from tests.table import Table


def facing(attacker, *defenders, rules="1981", at="short", **more):
    return Table(
        replace(encounter([attacker], defenders or [sheet("B")], rules, at, morale="off"), **more)
    ).start()


def test_single_shots_use_the_rifle_row_from_the_next_round():
    t = facing(
        sheet("A", "777777", "automatic rifle", skills={"Automatic Rifle": 1}),
        sheet("B", "777777", "combat armour"),
        at="medium",
    )
    t.round(Attack(0, "automatic rifle", 1, switch=True))
    assert t.dms == {"skill": 1, "range": 2, "armour": -3}
    t.throw(2).throw(2).round(Attack(0, "automatic rifle", 1, switch=True))
    assert (t.dms, len(t.state.shots)) == ({"skill": 1, "range": 0, "armour": -5}, 1)
    assert t.throw(2)[0].loaded[0] == 20 - 4 - 1
    assert len(t.round(Attack(0, "automatic rifle", 1)).state.shots) == 2


def test_the_tactics_change_to_single_shots_for_the_last_rounds():
    t = facing(sheet("A", "777777", "automatic rifle"), at="medium").set(0, loaded=(6, 0)).move()
    assert ordered(t) == [Attack(0, "automatic rifle", 1, switch=True)]


def beast(name="Beast", **line):
    return Sheet(name, weapons=("teeth",), animal=Animal((9, 6), **line))


def test_a_shotguns_group_is_man_sized_and_it_is_better_against_flyers():
    t = facing(sheet("A", "777777", "shotgun"), beast(flyer=True), beast(weight_kg=200), beast(weight_kg=100))
    t.round(Attack(0, "shotgun", 1))
    assert ([shot.target for shot in t.state.shots], t.dms["group"]) == ([1, 3], 2)


@pytest.mark.parametrize(
    ("rules", "dms", "wound", "blows"), [("1981", {"skill": 2}, Dice(2), 6), ("1977", {}, Dice(2, -3), 7)]
)
def test_a_thrown_blade(rules, dms, wound, blows):
    t = facing(
        sheet("A", "7A7777", "dagger", skills={"Dagger": 2}),
        sheet("B", "777777", "combat armour"),
        rules=rules,
    )
    t.round(Move(1, "evade"), Attack(0, "dagger", 1, use="thrown"))
    assert (t.prompt.target, t.dms) == (18, dms | {"thrown": 10, "evading": -1})
    assert t.throw(12).prompt.dice == wound
    assert (t[0].held, t[0].blows) == (None, blows)


def test_a_thrown_blade_is_gone_until_it_is_fetched_at_close_range():
    t = facing(sheet("A", "777777", "dagger")).round(Attack(0, "dagger", 1, use="thrown")).throw(2)
    assert Move(0, "fetch") not in t.options(0)
    assert {each.weapon for each in t.move(Move(0, "close", 1, contact=True)).options(0)} == {"hands", None}
    assert t.attack().round(Move(0, "fetch"))[0].held == "dagger"


@pytest.mark.parametrize(
    ("upp", "at", "may"), [("677777", "short", True), ("577777", "short", False), ("677777", "close", False)]
)
def test_a_spear_is_thrown_at_short_range_by_the_strong_enough(upp, at, may):
    assert (
        Attack(0, "spear", 1, use="thrown") in facing(sheet("A", upp, "spear"), at=at).move().options(0)
    ) == may


def standoff():
    meeting = encounter(
        [sheet("A", "797777", "revolver"), sheet("C", "777777", "club")],
        [sheet("B", "777777", "revolver")],
        range="short",
    )
    t = Table(replace(meeting, sides=tuple(replace(side, stowed=True) for side in meeting.sides)))
    return t.choose("fight").choose("fight").choose("quick draw")


def test_the_quickest_draw_shoots_first_as_if_with_surprise():
    t = standoff().throw(6).throw(7)
    assert [each.total for each in t.all(e.DrawThrown)] == [15, 14]
    assert t.prompt.who == (0,)
    assert t.round(Attack(0, "revolver", 2)).dms["drawing"] == -3
    assert (t.throw(2).prompt.who, t.state.field.surprised) == ((0, 1), None)


def test_a_tied_draw_gives_nobody_the_edge():
    assert standoff().throw(5).throw(7).state.field.surprised is None


def over_the_fallen(*gear):
    t = facing(sheet("A", "777777", *gear), sheet("B", "777777", "sword", skills={"Sword": 3}), sheet("C"))
    return t.set(1, scores=(0, 7, 7), blooded=True, condition="unconscious")


@pytest.mark.parametrize(("weapon", "loaded"), [("revolver", 5), ("blade", 0)])
def test_the_coup_de_grace_needs_close_range_and_no_throw(weapon, loaded):
    assert Attack(0, weapon, 1) not in over_the_fallen(weapon).move().options(0)
    t = over_the_fallen(weapon).round(Move(0, "close", 1, contact=True), Attack(0, weapon, 1))
    assert (t[1].condition, t[0].loaded[0], t[0].blows, t.all(e.AttackThrown)) == ("dead", loaded, 7, [])


def test_a_club_must_throw_at_the_helpless_but_the_blow_is_free():
    t = over_the_fallen("club").round(Move(0, "close", 1, contact=True), Attack(0, "club", 1))
    assert t.dms == {"range": 1, "armour": 0}
    t.throw(12).throw(6, 6).choose((0, 0, 2))
    assert (t[0].blows, t[1].condition) == (7, "seriously wounded")


def test_a_pistol_is_a_club_and_an_unloaded_long_gun_a_cudgel():
    t = facing(sheet("A", "877777", "revolver", skills={"Brawling": 1, "Revolver": 3})).round(
        Attack(0, "revolver", 1, use="clubbed")
    )
    assert t.dms == {"skill": 1, "advantage": 2, "range": 2, "armour": 0}
    for gun, loaded, may in (
        ("rifle", 1, False),
        ("rifle", 0, True),
        ("laser rifle", 0, False),
        ("automatic rifle", 3, False),
    ):
        t = facing(sheet("A", "C77777", gun)).set(0, loaded=(loaded, 0)).move()
        assert (Attack(0, gun, 1, use="clubbed") in t.options(0)) == may


@pytest.mark.parametrize(("gear", "dm"), [(("bayonet",), -1), (("bayonet", "rifle"), 2)])
def test_a_bayonet_off_its_rifle_is_a_dagger(gear, dm):
    assert facing(sheet("A", "777777", *gear)).round(Attack(0, "bayonet", 1)).dms["range"] == dm


@pytest.mark.parametrize(
    ("gun", "fitting", "at", "dm", "grams"),
    [
        ("rifle", "telescopic sights", "long", 4, 5300),
        ("rifle", "telescopic sights", "medium", None, 5300),
        ("carbine", "electronic sights", "very long", 4, 4625),
        ("revolver", "shoulder stock", "short", -1, 2000),
        ("revolver", "shoulder stock", "medium", 1, 2000),
        ("carbine", "folded stock", "short", -1, 3625),
        ("revolver", "silencer", "short", None, 1600),
    ],
)
def test_fittings(gun, fitting, at, dm, grams):
    t = facing(sheet("A", "777777", gun, fittings={gun: (fitting,)}), at=at).round(Attack(0, gun, 1))
    assert (t.dms.get("fittings"), t.all(e.Weighed)[0].load.grams) == (dm, grams)
    assert t.throw(2).last(e.AttackThrown).loud == (fitting != "silencer")


@pytest.mark.parametrize(("level", "grams"), [(0, 10000), (8, 10000), (10, 6000), (13, 0)])
def test_a_vacc_suit_is_load_and_protects_as_cloth(level, grams):
    t = facing(sheet("A", "777777", "rifle"), sheet("B", "C77777", "vacc suit", armour_tl=level)).round(
        Attack(0, "rifle", 1)
    )
    assert (t.all(e.Weighed)[1].load.grams, t.dms["armour"]) == (grams, -3)


@pytest.mark.parametrize(("skill", "bonus", "blows"), [(1, 2, 7), (0, None, 5)])
def test_battle_dress_doubles_strength_for_the_skilled(skill, bonus, blows):
    t = facing(
        sheet("A", "877777", "cutlass", "battle dress", skills={"Vacc Suit": skill}, other_kg=10)
    ).round(Attack(0, "cutlass", 1))
    assert t.dms.get("advantage") == bonus
    assert (t.throw(2)[0].blows, t[0].scores[0]) == (blows, 7 + skill)


@pytest.mark.parametrize(("cover", "dm"), [("cover", -4), ("concealment", -1)])
def test_cover(cover, dm):
    def covered():
        return facing(sheet("A", "777777", "rifle"), sheet("B", "777777", "rifle"), at="medium").set(
            1, cover=cover
        )

    assert covered().round(Attack(0, "rifle", 1)).dms["cover"] == dm
    assert "cover" not in covered().round(Move(1, "close", 0), Attack(0, "rifle", 1)).dms
    assert covered().round(Move(1, "hide")).state.round == 2, "neither has an attack to declare"
    with pytest.raises(Mistake):
        covered().move(Move(0, "hide"))


@pytest.mark.parametrize(
    ("darkness", "at", "fittings", "dm"),
    [("total", "short", (), None), ("total", "medium", (), -9), ("partial", "medium", (), None),
     ("partial", "long", (), -6),     ("total", "long", ("electronic sights",), None)],
)  # fmt: skip
def test_darkness(darkness, at, fittings, dm):
    t = facing(sheet("A", "777777", "rifle", fittings={"rifle": fittings}), at=at, darkness=darkness)
    assert t.round(Attack(0, "rifle", 1)).dms.get("darkness") == dm


def test_darkness_shortens_a_thrown_range():
    assert (
        Table(replace(encounter([sheet("A")], [sheet("B")], range=None), darkness="total"))
        .throw(12)
        .state.range
        == "short"
    )


@pytest.mark.parametrize(
    ("rules", "size", "kg", "penalty"),
    [("1977", 3, 12, 0), ("1977", 3, 12.1, 1), ("1981", 4, 12, 0), ("1981", 10, 6.1, 1)],
)
def test_gravity(rules, size, kg, penalty):
    assert (
        facing(sheet("A", "877777", other_kg=kg), rules=rules, world_size=size).all(e.Weighed)[0].load.penalty
        == penalty
    )


def test_a_pack_attacks_or_flees_on_one_throw_and_hangs_back_until_it_does():
    t = facing(
        sheet("A", "777777", "rifle"), *(beast(f"B{n}", attack=6, flee=8) for n in (1, 2)), at="medium"
    )
    assert [t.prompt.why, t.throw(5).prompt.why] == ["animal attack", "animal flee"]
    t.throw(7).round()
    assert [each.side for each in t.all(e.OrdersGiven)] == [0, 0]
    assert [each.mood for each in t.throw(6).state.fighters[1:]] == ["attack", "attack"]


def test_a_herbivore_tests_for_flight_first_and_may_be_let_go():
    t = facing(sheet("A", "777777", "rifle"), beast(attack=8, flee=5, type="grazer", speed=3), at="medium")
    assert (t.prompt.why, t.prompt.target) == ("animal flee", 5)
    t.throw(5).round(Move(1, "open", 0))
    assert t[1].band == 5
    assert t.choose("let go").state.ended.how == "rout"


@pytest.mark.parametrize(("surprise", "mood"), [(1, "attack"), ("none", "wary")])
def test_a_pouncer_attacks_only_with_surprise(surprise, mood):
    pouncer = beast(attack=0, flee=0, type="pouncer")
    assert facing(sheet("A"), pouncer, surprise=surprise)[1].mood == mood
    assert Table(encounter([pouncer], [sheet("A")], surprise="throw")).dm == 1


def test_an_animal_is_destroyed_at_twice_its_hits():
    t = facing(sheet("A", "B77777", "laser rifle"), beast()).round(Attack(0, "laser rifle", 1)).throw(12)
    assert t.throw(30).last(e.Wounded).destroyed


def test_a_gunshot_coup_ends_surprise_except_in_vacuum():
    for vacuum, surprised in ((False, None), (True, 1)):
        t = facing(
            sheet("A", "777777", "revolver"), sheet("B"), sheet("C"), at="close", surprise=0, vacuum=vacuum
        )
        t.set(1, scores=(0, 7, 7), condition="unconscious").round(Attack(0, "revolver", 1))
        assert t.state.field.surprised == surprised


def test_one_who_throws_a_blade_does_not_parry_whichever_goes_first():
    t = facing(sheet("A", "777777", "sword"), sheet("B", "777777", "dagger", skills={"Dagger": 3}))
    assert "parry" not in t.round(Attack(0, "sword", 1), Attack(1, "dagger", 0, use="thrown")).dms


def test_a_belt_holds_a_hundred_rounds_and_takes_three_to_change():
    gun = "belt-fed automatic rifle"
    t = facing(sheet("A", "C77777", gun, skills={"Automatic Rifle": 1}, spare_ammo={gun: 1})).set(
        0, loaded=(0, 0)
    )
    assert t.all(e.Weighed)[0].load.grams == 5000 + 2 * 2500
    assert [t.round(Move(0, "reload"))[0].loaded[0] for _ in range(3)] == [0, 0, 100]


@pytest.mark.parametrize(
    ("kind", "kg", "count", "throws"),
    [("chaser", 25, 1, False), ("chaser", 25, 2, True), ("hunter", 50, 1, False), ("hunter", 200, 1, True)],
)
def test_1977_chasers_and_hunters_need_the_edge(kind, kg, count, throws):
    t = facing(sheet("A"), *[beast(attack=6, flee=9, type=kind, weight_kg=kg)] * count, rules="1977")
    assert (t.prompt.why == "animal attack") == throws


def test_wounds_in_one_round_add_up_to_destroy_an_animal():
    rat = Sheet("Rat", weapons=("teeth",), animal=Animal((6, 3)))
    t = facing(sheet("A", "777777", "submachine gun"), rat).round(Attack(0, "submachine gun", 1))
    t.throw(6, 6).throw(4, 4, 4).throw(6, 6).throw(2, 2, 2)
    assert [each.destroyed for each in t.all(e.Wounded)] == [False, True]


def test_a_pouncer_with_no_throw_to_attack_does_so_unless_it_flees():
    cat = Sheet("Cat", weapons=("teeth",), animal=Animal((6, 3), flee=9, type="pouncer"))
    assert facing(sheet("A"), cat).throw(1, 1)[1].mood == "attack"


def test_a_belt_takes_three_rounds_to_load_in_either_mode():
    gun = "belt-fed automatic rifle"
    t = facing(sheet("A", "F77777", gun, spare_ammo={gun: 1}, loaded={gun: 10}), at="medium")
    assert t.round(Attack(0, switch=True)).round(Move(0, "reload")).last(e.Reloaded).rounds_to_go == 2


def test_a_thrower_does_not_parry_even_with_bare_hands():
    t = facing(sheet("A"), sheet("B", "777777", "dagger", skills={"Brawling": 2}))
    t.round(Attack(0, "hands", 1), Attack(1, "dagger", 0, use="thrown"))
    assert t.prompt.who == 0 and "parry" not in t.dms


def test_one_who_has_just_surrendered_does_not_parry():
    t = facing(sheet("A"), sheet("B", "777777", "sword", skills={"Sword": 3}), sheet("C"), at="close")
    t.round(Move(1, "surrender"), Attack(0, "hands", 1))
    assert t.prompt.who == 0 and "parry" not in t.dms


def test_a_loose_bayonet_takes_dagger_skill():
    t = facing(sheet("A", "777777", "bayonet", skills={"Dagger": 2})).round(Attack(0, "bayonet", 1))
    assert t.dms["skill"] == 2


def test_battle_dress_doubles_strength_for_throwing_a_pike():
    def throws(*armour):
        t = facing(sheet("A", "777777", "pike", *armour, skills={"Vacc Suit": 1})).move()
        return "thrown" in [order.use for order in t.options(0)]

    assert throws("battle dress") and not throws()


def test_two_daggers_are_thrown_in_turn():
    t = facing(sheet("A", "777777", "dagger", "dagger"))
    t.round(Attack(0, "dagger", 1, use="thrown")).throw(1, 1).round(Attack(0, "dagger", 1, use="thrown"))
    assert t.dms["drawing"] == -3
    assert "dagger" not in [order.weapon for order in t.throw(1, 1).move().options(0)]


def test_a_grazer_that_flees_on_0_always_does():
    deer = Sheet("Deer", weapons=("hooves",), animal=Animal((6, 3), attack=5, flee=0, type="grazer"))
    assert facing(sheet("A"), deer)[1].mood == "flee"


def test_too_few_rounds_for_a_burst_are_enough_for_a_coup():
    gun = "submachine gun"
    t = facing(sheet("A", "777777", gun, loaded={gun: 2}), sheet("B"), sheet("C"), at="close")
    t.set(1, scores=(0, 7, 7), condition="unconscious").round(Attack(0, gun, 1))
    assert (t[1].condition, t[0].loaded[0]) == ("dead", 1)
    assert Attack(0, gun, 2) not in t.move().options(0)


def test_an_animal_must_throw_at_the_helpless():
    cat = Sheet("Cat", weapons=("halberd",), animal=Animal((6, 3)))
    t = facing(cat, sheet("B"), sheet("C"), at="close").set(1, scores=(0, 7, 7), condition="unconscious")
    assert t.round(Attack(0, "halberd", 1)).prompt.why == "attack"


@pytest.mark.parametrize("rules", ["1977", "1981"])
@pytest.mark.parametrize(("prey", "throws"), [(2, True), (3, False)])
def test_chasers_of_any_size_attack_only_when_more_numerous(rules, prey, throws):
    pack = [
        Sheet(f"Dog {n}", weapons=("teeth",), animal=Animal((n, 3), attack=6, type="chaser"))
        for n in (7, 8, 9)
    ]
    t = Table(encounter([sheet(f"Hand {n}") for n in range(prey)], pack, rules)).start()
    assert (t.prompt.why == "animal attack") == throws


def test_cover_lasts_until_a_late_move_lands():
    t = facing(sheet("A", "777777", "rifle"), rules="1977", at="medium").round().set(1, cover="cover").round()
    assert t.round(Move(1, "open", 0), Attack(0, "rifle", 1)).dms["cover"] == -4
    assert t.throw(2)[1].cover == "none"


@pytest.mark.parametrize(("gun", "parry"), [("rifle", -2), ("laser rifle", None)])
def test_a_laser_is_no_cudgel_to_parry_with(gun, parry):
    t = facing(sheet("A", "777777", "sword"), sheet("B", "F77777", gun, skills={"Cudgel": 2}))
    assert t.round(Attack(0, "sword", 1)).dms.get("parry") == parry


def test_nobody_notices_a_blow_at_one_who_had_already_dropped():
    t = facing(sheet("A", "777777", "club"), sheet("B"), sheet("C"), at="close", surprise=0)
    t.set(1, scores=(0, 7, 7), condition="unconscious").round(Attack(0, "club", 1)).throw(2)
    assert (t.prompt.why, t.state.field.surprised) == ("move", 1)


def test_animals_that_hang_back_still_run_when_they_break():
    cats = [beast(f"Cat {n}", attack=0, flee=0, type="pouncer", speed=2) for n in range(3)]
    t = (
        Table(encounter([sheet("A", "777777", "rifle")], cats))
        .start(2)
        .set(1, scores=(3,), condition="unconscious")
    )
    t.round().throw(2).choose("pursue").round(Move(2, "open", 0), Move(3, "open", 0))
    assert (t[2].band, t[3].band) == (4, 4)


def test_the_surprised_cannot_pursue():
    t = (
        facing(sheet("A"), beast(attack=8, flee=5, type="grazer"), surprise=1)
        .throw(5)
        .round(Move(1, "open", 0))
    )
    assert t.state.ended == e.FightEnded("rout", 0)


def test_an_animal_that_shoots_is_not_parried():
    spitter = Sheet("Spitter", weapons=("body pistol",), animal=Animal((6, 3)))
    t = facing(spitter, sheet("B", "777777", "sword", skills={"Sword": 3}))
    assert "parry" not in t.round(Attack(0, "body pistol", 1)).dms


@pytest.mark.parametrize(
    ("rules", "dice", "wound"),
    [
        ("1981", "+1D", Dice(3)),
        ("1977", "+1D", Dice(3, -3)),
        ("1977", "-2D", Dice(0)),
        ("1981", "+8D", Dice(10)),
    ],
)
def test_size_adds_dice_to_an_animals_weapon_or_takes_them(rules, dice, wound):
    assert facing(beast(dice=dice), rules=rules)[0].in_hand.weapon.wound == wound


@pytest.mark.parametrize(
    ("weapon", "skill"),
    [("cudgel", "Blade Combat (Cudgel)"), ("belt-fed automatic rifle", "gun combat (auto rifle)")],
)
def test_a_speciality_that_names_the_weapon(weapon, skill):
    skills = {skill_name(skill, edition("1981").armoury(Gear())): 2}
    assert facing(sheet("A", "F77777", weapon, skills=skills)).round(Attack(0, weapon, 1)).dms["skill"] == 2


def test_the_odds_beside_a_run_count_the_blow_that_it_costs():
    t = Table(encounter([sheet("A", "771777", "sword")], [sheet("B")], "1977", load=False)).start(3)
    assert move_odds(t.state, Move(0, "close", 1, run=True))[1].attack.weakened


def test_drained_packs_are_still_carried():
    gun = "laser carbine"
    full, drained = (
        facing(sheet("A", "777777", gun, **{field: {gun: 1}})) for field in ("spare_ammo", "drained")
    )
    assert full.all(e.Weighed)[0].load.grams == drained.all(e.Weighed)[0].load.grams == 5000 + 2 * 3000


def test_hands_written_first_hold_nothing_and_parry_no_sword():
    t = facing(sheet("A", "777777", "sword"), sheet("B", "777777", "hands", "cutlass", skills={"Cutlass": 3}))
    assert t[1].held is None and "parry" not in t.round(Attack(0, "sword", 1)).dms


def test_a_herbivore_of_no_type_tests_for_flight_first():
    assert facing(sheet("A"), beast(attack=8, flee=5, herbivore=True)).prompt.why == "animal flee"


@pytest.mark.parametrize("rules", ["1977", "1981"])
def test_a_blade_is_fetched_at_close_range_from_the_fallen_too(rules):
    t = facing(sheet("A", "777777", "dagger"), sheet("B"), sheet("C"), rules=rules)
    t.round(Attack(0, "dagger", 1, use="thrown")).throw(2).set(1, scores=(0, 0, 0), condition="dead")
    assert Move(0, "fetch") not in t.options(0)
    assert Move(0, "fetch") in t.round(Move(0, "close", 1, contact=True)).options(0)


def test_a_broad_skill_is_named_even_at_level_0():
    t = facing(sheet("A", "777777", "rifle", skills={"Gun Combat": 0})).round(Attack(0, "rifle", 1))
    assert t.prompt.dms[0] == DM("skill", 0, "Gun Combat-0")


def test_unlike_blades_are_fetched_together():
    t = facing(sheet("A", "777777", "dagger", "blade"))
    for weapon in ("dagger", "blade"):
        t.round(Attack(0, weapon, 1, use="thrown")).throw(2)
    assert t.round(Move(0, "close", 1, contact=True)).round(Move(0, "fetch"))[0].thrown == ()


def test_next_rounds_odds_have_no_dm_for_drawing():
    t = Table(encounter([sheet("A", "777777", "rifle")], [sheet("B")], "1977", stowed=True)).start()
    assert move_odds(t.state, Move(0, "close", 1))[1].price.total == 3


def test_those_who_have_surrendered_are_still_conscious():
    t = facing(sheet("A", "777777", "shotgun"), sheet("B"), sheet("C"), at="medium")
    assert [shot.target for shot in t.round(Move(2, "surrender"), Attack(0, "shotgun", 1)).state.shots] == [
        1,
        2,
    ]
    t = facing(sheet("A"), sheet("B"), sheet("C")).set(1, band=20).set(2, condition="surrendered")
    assert t.round(Move(0, "open", 1))[0].condition == "fighting"


@pytest.mark.parametrize(("skill", "dm"), [("Blade Combat (Blade)", None), ("Melee (Blade)", 2)])
def test_book_ones_blade_is_one_weapon(skill, dm):
    t = facing(sheet("A", "777777", "cutlass", skills={skill: 2})).round(Attack(0, "cutlass", 1))
    assert t.dms.get("skill") == dm
