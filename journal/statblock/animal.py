"""An animal's line, as in the encounter tables: weight, hits, armour, wounds, weapon and behaviour."""

import re
from typing import Any

from engine.gear import NO_ARMOUR, Armoury
from engine.habits import animal_types, usual_habits
from engine.mistake import Mistake
from engine.names import key, nearest
from journal.statblock.reading import Reading
from journal.statblock.scores import blank

HITS = re.compile(r"(?:hits[\s:]*)?(?<![\d/-])(\d{1,3})\s*/\s*(\d{1,3})(?![\d/])", re.I)
WEIGHT = re.compile(r"(?:weight[\s:]*)?(\d[\d,]{0,8})\s*kg\b", re.I)
HABIT = re.compile(r"([AFS])\s*(\d\d?)", re.I)
HABITS = {"a": "attack", "f": "flee", "s": "speed"}
BEHAVIOUR = re.compile(rf"\b{HABIT.pattern}(?:[\s,|]*{HABIT.pattern}){{1,2}}\b", re.I)
MULTIPLIER = re.compile(r"(?<![^\W\dD])[x×*]\s*\d+\b", re.I)
BEAST = re.compile(r"\b(?:teeth|claws?|horns?|hooves|stinger|thrasher)\b", re.I)
TOKEN = re.compile(
    r"carrion[ -]?eater|\b[AFS]\d\d?\b|[+-]\s*\dD\b|\d+D(?:[+-]\d+)?\b|[^\W\d_]+|[+-]\s*\d+|\d+", re.I
)


def is_animal(line: str) -> bool:
    return bool(HITS.search(line) and (WEIGHT.search(line) or BEHAVIOUR.search(line) or BEAST.search(line)))


def read_animal(line: str, armoury: Armoury, name_above: str | None = None) -> Reading:
    hits, weight, behaviour = HITS.search(line), WEIGHT.search(line), BEHAVIOUR.search(line)
    assert hits
    animal: dict[str, Any] = {"hits": [int(hits[1]), int(hits[2])]}
    if weight:
        animal["weight_kg"] = int(weight[1].replace(",", ""))
    if behaviour:
        animal |= {HABITS[letter.lower()]: int(figure) for letter, figure in HABIT.findall(behaviour[0])}
    parts = [part for part in (hits, weight, behaviour) if part]
    start = min(part.start() for part in parts)
    for part in parts:
        line = blank(line, *part.span())

    # A table's row opens with the die throw and then the number met.
    lead = re.match(r"[\s|]*(?:(\d+)x?[\s|.)]+)?(?:(\d+)x?[\s|]+)?(.*)", line[:start])
    assert lead
    reading = Reading({"animal": animal, "pronouns": "it"}, lead[3].strip(" \t|,:(-") or name_above)
    reading.count = int(lead[2] or lead[1]) if lead[1] else None
    words = key(reading.name or "")
    if kinds := [
        each
        for each in animal_types()
        if re.search(rf"\b{each.replace('-', '[ -]?')}s?\b", reading.name or "", re.I)
    ]:
        animal["type"] = max(kinds, key=len)
    if "flying" in words or "flyer" in words:
        animal["flyer"] = True
    if times := MULTIPLIER.search(line, start):
        raise Mistake(
            f'"{times[0]}" needs working out. Throw the weapon\'s dice '
            "once, multiply, and write the wound, like teeth 14."
        )
    _read_gear(TOKEN.findall(line[start:]), reading, armoury)
    if "type" in animal and animal.keys() & {"attack", "flee"}:
        animal.setdefault("speed", usual_habits(animal["type"])["speed"])
    # A herbivore's line gives flight first.
    flight_first = [name for name in animal if name in ("attack", "flee")] == ["flee", "attack"]
    if "type" not in animal and ("herbivore" in words or flight_first):
        animal["herbivore"] = True
    if "weapons" not in reading.table:
        guesses = [guess for word in reading.unknown if (guess := nearest(word, armoury.weapons))]
        raise Mistake(f"this animal needs a weapon, such as {guesses[0] if guesses else 'teeth'}.")
    return reading


def _read_gear(tokens: list[str], reading: Reading, armoury: Armoury) -> None:
    table, animal, last = reading.table, reading.table["animal"], None
    while tokens:
        two = " ".join(tokens[:2])
        paired = two.replace(" ", "").isalpha() and (armoury.find_weapon(two) or armoury.find_armour(two))
        token = two if paired else tokens[0]
        del tokens[: 2 if paired else 1]
        weapon, armour = armoury.find_weapon(token), armoury.find_armour(token)
        if re.fullmatch(r"[+-]\s*\dD|\d+D([+-]\d+)?", token, re.I) and "dice" not in animal:
            animal["dice"], last = token, last if token[0] in "+-" else None
        elif re.fullmatch(r"[+-]\s*\d+", token) and last:
            animal[last] = int(token.replace(" ", ""))
        elif habit := HABIT.fullmatch(token):
            animal[HABITS[habit[1].lower()]], last = int(habit[2]), None
        elif token.isdigit() and "wounds" not in animal:
            animal["wounds"], last = int(token), None
        elif kind := next((each for each in animal_types() if key(each) == key(token)), None):
            animal["type"] = kind
        elif token.lower() in ("flyer", "herbivore"):
            animal[token.lower()] = True
        elif (armour or token.lower() in NO_ARMOUR) and "armour" not in table:
            table["armour"], last = [armour.name] if armour else [], "armour_dm"
        elif weapon and "weapons" not in table:
            table["weapons"], last = [weapon.name], "weapon_dm"
        elif weapon:
            reading.ignored.append(token)
            reading.doubts.append(
                f"An animal attacks with one weapon: {table['weapons'][0]}, not {weapon.name} too."
            )
            last = None
        elif token.lower() not in ("as", "and", "armour", "armor", "wounds", "weapon", "weapons"):
            reading.ignored.append(token)
            reading.unknown.append(token)
            last = None
