"""An animal's figures: a line of the encounter tables, or the same things under labels."""

import re
from typing import Any

from engine.basics.mistake import Mistake
from engine.basics.names import key, nearest
from engine.characters.habits import animal_types, usual_habits
from engine.equipment.gear import NO_ARMOUR, Armoury
from journal.basics.words import meanings
from journal.statblock.block import StatBlock
from journal.statblock.labels import is_prose
from journal.statblock.patterns import lazy_pattern
from journal.statblock.reading import Reading

TWO_FIGURES = r"(?<![\d/-])(?P<first>\d{1,3}) ?/ ?(?P<second>\d{1,3})(?![\d/]|d\b)"
HITS = lazy_pattern(rf"(?:hits[\s:|]*)?{TWO_FIGURES}", re.I)
HITS_IN_DICE = lazy_pattern(r"hits[\s:|]*(\d\d?)d6? ?/ ?(\d\d?)d6?", re.I)
ONE_FIGURE = lazy_pattern(r"hits[\s:|]*(\d{1,3})\b", re.I)
WEIGHT = lazy_pattern(r"(?:weight[\s:]*)?(\d[\d,]{0,8})\s*kg\b|weight(?: \(kg\))?[\s:]*(\d{1,7})\b", re.I)
HABIT = lazy_pattern(
    r"(?<![a-z])(?:(A)(?:ttacks?)?|(F)(?:lees?)?|(S)(?:peed)?)(?: on)?:? ?(\d\d?)(?![\dd]| ?m\b)\+?", re.I
)
METRES = lazy_pattern(r"speed[\s:]*(\d\d?) ?m\b", re.I)
POINTS_OF_ARMOUR = lazy_pattern(r"(?:armou?r|hide|fur|scales|shell)[\s:]*\(?\+?(\d\d?)\)?(?![\dd])", re.I)
BEAST = lazy_pattern(r"\b(?:teeth|claws?|horns?|hooves|stinger|thrasher)\b", re.I)
TOKEN = lazy_pattern(
    r"carrion[ -]?eater|[+-]\s*\dD6?\b|\d+D6?(?:[+-]\d+)?(?: ?[x×*] ?\d)?\b|[x×*] ?\d\b|[^\W\d_]+|[+-]\s*\d+|\d+",
    re.I,
)
LABELS = (
    "as",
    "and",
    "armour",
    "armor",
    "wounds",
    "wound",
    "weapon",
    "weapons",
    "attacks",
    "damage",
    "type",
    "hits",
)
ARMOUR_BY_POINTS = ((1, "jack"), (2, "mesh"), (3, "cloth"), (12, "combat armour"))
METRES_A_BAND = 6
"""A person moves 6 metres in Mongoose's rules, and one band in ours."""


def is_animal(line: str) -> bool:
    """Whether a line without labels is an animal's."""
    return bool(HITS.search(line) and (WEIGHT.search(line) or BEAST.search(line) or HABIT.findall(line)[1:]))


def read_animal(block: StatBlock, armoury: Armoury) -> Reading:
    animal: dict[str, Any] = {}
    name, title, count = block.name
    reading = Reading(
        {"animal": animal, "pronouns": "it"}, f"{title} {name}".strip() or None, "", count, block.source
    )
    reading.doubts += block.doubts
    figures = []
    for part in block.parts:
        described = part.section == "story" and key(part.label) not in (
            "traits",
            "behaviour",
            "behavior",
            "wounds",
        )
        wordy = is_prose(part.text) and not part.label and not HITS.search(part.text)
        if key(part.label) in ("number", "numberappearing", "no") and part.text.strip().isdigit():
            reading.count = int(part.text)
        elif not (described or wordy or part.section == "skills" or key(part.label) in ("die", "roll")):
            figures.append(str(part))
        if part.label or wordy:
            reading.notes.append(" ".join(str(part).split()))
    text = _take_hits("\n".join(figures), block, reading)
    text = _take_habits(text, reading)
    text = _take_points_of_armour(text, reading)
    _take_gear(text, reading, armoury, labelled=any(part.label for part in block.parts))
    _take_type(f"{reading.name or ''} {text}", animal)
    if "weapons" not in reading.table:
        if guesses := [guess for word in reading.unknown if (guess := nearest(word, armoury.weapons, 0.8))]:
            raise Mistake(f"this animal needs a weapon, such as {guesses[0]}.")
        reading.table["weapons"] = ["teeth"]
        reading.doubts.append("The text gives no weapon that we know; the teeth are ours.")
    if "x" in animal.get("dice", ""):
        reading.supplied.append(
            f"A wound of {animal['dice']} is thrown once for a species; the average throw is ours."
        )
    return reading


def _take_hits(text: str, block: StatBlock, reading: Reading) -> str:
    animal = reading.table["animal"]
    if found := HITS.search(text):
        animal["hits"] = [int(found["first"]), int(found["second"])]
    elif found := HITS_IN_DICE.search(text):
        animal["hits"] = [int(3.5 * int(dice)) for dice in found.groups()]
        reading.supplied.append("The text gives hits as dice; the average throws are ours.")
    else:
        found = ONE_FIGURE.search(text)
        first = int(found[1]) if found else sum(block.scores.get(at, 0) for at in range(3))
        if not first:
            raise Mistake("its hits are missing. Write them like 9/6.")
        animal["hits"] = [first, first // 2]
        given = "one figure for hits" if found else "scores in place of hits"
        reading.supplied.append(
            f"The text gives {given}. It falls at {first}; the further {first // 2} to kill it is ours."
        )
    return HITS_IN_DICE.sub("|", text.replace(found[0], "|", 1) if found else text)


def _take_habits(text: str, reading: Reading) -> str:
    animal = reading.table["animal"]
    if weight := WEIGHT.search(text):
        animal["weight_kg"] = int((weight[1] or weight[2]).replace(",", ""))
    if metres := METRES.search(text):
        animal["speed"] = min(4, max(1, round(int(metres[1]) / METRES_A_BAND)))
        reading.supplied.append(
            f"The text gives a speed of {metres[1]} m; the {animal['speed']} in bands is ours."
        )
    for attack, flee, _, figure in HABIT.findall(text):
        animal.setdefault("attack" if attack else "flee" if flee else "speed", int(figure))
    if re.search(r"attacks?:? if (?:surprise|more)", text, re.I):
        animal["attack"] = 0
    for pattern in (WEIGHT, METRES, HABIT):
        text = pattern.sub("|", text)
    return text


def _take_points_of_armour(text: str, reading: Reading) -> str:
    found = POINTS_OF_ARMOUR.search(text)
    if found and (points := int(found[1])):
        like = [name for least, name in ARMOUR_BY_POINTS if points >= least][-1]
        reading.table |= {"armour": [like], "protection": points}
        reading.supplied.append(f"The text gives {points} points of armour; counting that as {like} is ours.")
    return POINTS_OF_ARMOUR.sub("|", text)


def _take_type(text: str, animal: dict[str, Any]) -> None:
    types = [each for each in animal_types() if re.search(rf"\b{each.replace('-', '[ -]?')}s?\b", text, re.I)]
    if types:
        animal["type"] = max(types, key=len)
        if animal.keys() & {"attack", "flee"}:
            animal.setdefault("speed", usual_habits(animal["type"])["speed"])
    if re.search(r"\bfl(?:ying|yers?)\b", text, re.I):
        animal["flyer"] = True
    # A herbivore's line gives flight first.
    flight_first = [name for name in animal if name in ("attack", "flee")] == ["flee", "attack"]
    if not types and (flight_first or re.search(r"\bherbivores?\b", text, re.I)):
        animal["herbivore"] = True


def _take_gear(text: str, reading: Reading, armoury: Armoury, labelled: bool) -> None:
    """Under labels, a bare number counts only as the wound that it is labelled as."""
    table, animal, tokens = reading.table, reading.table["animal"], TOKEN.findall(text)
    dm_for, previous, second_weapon = None, "", False
    while tokens:
        two = " ".join(tokens[:2])
        paired = two.replace(" ", "").isalpha() and (armoury.find_weapon(two) or armoury.find_armour(two))
        token = two if paired else tokens[0]
        del tokens[: 2 if paired else 1]
        weapon = armoury.find_weapon(meanings("animals").get(key(token), token))
        armour = armoury.find_armour(token)
        if re.fullmatch(r"[+-]\s*\dD6?|\d+D.*|[x×*] ?\d", token, re.I):
            if not second_weapon:
                animal.setdefault(
                    "dice", re.sub("[X×*]", "x", token.upper().replace(" ", "").replace("D6", "D"))
                )
            dm_for = dm_for if token[0] in "+-" else None
        elif re.fullmatch(r"[+-]\s*\d+", token) and dm_for:
            animal[dm_for] = int(token.replace(" ", ""))
        elif (
            token.isdigit()
            and "wounds" not in animal
            and (not labelled or previous in ("wounds", "wound", "damage"))
        ):
            animal["wounds"], dm_for = int(token), None
        elif (armour or token.lower() in NO_ARMOUR) and "armour" not in table:
            table["armour"], dm_for = [armour.name] if armour else [], "armour_dm"
        elif weapon and "weapons" not in table:
            table["weapons"], dm_for = [weapon.name], "weapon_dm"
        elif weapon and weapon.name not in table["weapons"]:
            reading.doubts.append(
                f"An animal attacks with one weapon: {table['weapons'][0]}, not {weapon.name} too."
            )
            dm_for, second_weapon = None, "dice" in animal
        elif token.lower() not in LABELS:
            dm_for = None
            if not labelled and key(token) not in (*map(key, animal_types()), "flyer", "herbivore"):
                reading.notes.append(token)
                reading.unknown.append(token)
        previous = token.lower()
