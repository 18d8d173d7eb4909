"""What a fighter carries, and what it costs."""

from msgspec import Struct

from engine.gear import Armoury
from engine.sheet import Sheet
from engine.upp import STR, Scores


class Carried(Struct, frozen=True, array_like=True):
    name: str
    grams: int
    spares: int = 0
    """If not 0, this is so many spare magazines for the weapon named."""


class Load(Struct, frozen=True, omit_defaults=True):
    items: tuple[Carried, ...]
    strength: int
    penalty: int = 0
    past_limit: bool = False

    @property
    def grams(self) -> int:
        return sum(item.grams for item in self.items)

    def lower(self, scores: Scores) -> Scores:
        return tuple(max(1, score - self.penalty) for score in scores)


def weigh(sheet: Sheet, armoury: Armoury) -> Load:
    weapons, layers = map(armoury.weapon, sheet.weapons), armoury.layers(sheet.armour)
    items = [Carried(each.name, each.grams + each.ammo_grams) for each in weapons if each.counts_as_load]
    for name, count in sheet.spare_ammo.items():
        items.append(Carried(name, count * armoury.weapon(name).ammo_grams, count))
    items += [Carried(layer.name, layer.grams) for layer in layers]
    items.append(Carried("other gear", round(sheet.other_kg * 1000)))

    strength = sheet.scores[STR] * (2 if any(layer.powered for layer in layers) else 1)
    times = sum(item.grams for item in items) / (strength * 1000)
    return Load(
        items=tuple(item for item in items if item.grams),
        strength=strength,
        penalty=0 if times <= 1 else 1 if times <= 2 else 2,
        past_limit=times > (3 if sheet.military else 2),
    )
