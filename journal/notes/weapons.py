"""What is special about a weapon, in words."""

from engine.equipment.gear import RANGES, Weapon
from journal.basics.english import number, signed
from journal.notes.labels import mode_text


def mode_name(weapon: Weapon) -> str:
    """ "high explosive, bursts of 4"."""
    return ", ".join(filter(None, [weapon.ammo, mode_text(weapon.rounds_per_attack)]))


def traits(weapon: Weapon) -> list[str]:
    """A sentence for each thing that the DMs do not show."""
    lead = "It" if weapon.scatters_from == "close" else f"From {weapon.scatters_from} range out it"
    said = {
        f"Hits on {weapon.base_throw}+.": weapon.base_throw != 8,
        f"A burst throws {'twice' if weapon.throws == 2 else 'three times'}.": weapon.automatic,
        "It may fire two bursts in a round.": weapon.fires_twice,
        f"{lead} also attacks up to {number(weapon.neighbours)} beside the target.": weapon.neighbours
        and not weapon.explosive,
        "After a hit, up to three beside the target are thrown at, for half the wound.": weapon.explosive,
        f"The wound is halved at {weapon.halved_from} range.": weapon.halved_from,
        "A hit may put the target to sleep.": weapon.drugs,
        f"At close and short range it has the {weapon.up_close_as}'s armour DMs and wound.": weapon.up_close_as,
        "The thrower counts as evading, or gains +1 by not.": weapon.grenade,
        "It fires only every second round.": weapon.rests,
        "It can be fired only in battle dress.": weapon.needs_battle_dress,
        "Its sights cancel darkness.": weapon.sees_in_the_dark,
    }
    if weapon.needs_strength:
        said[
            f"{signed(weapon.needs_strength[1])} below STR {weapon.needs_strength[0]}, unless in battle dress."
        ] = True
    return [words for words, applies in said.items() if applies]


def at_a_glance(weapon: Weapon) -> str:
    reach = [at for at, dm in zip(RANGES, weapon.range, strict=True) if dm is not None]
    needs = f", needs {'DEX' if weapon.gun else 'STR'} {weapon.required[0]}" if weapon.required else ""
    return f"wound {weapon.wound}, out to {reach[-1] if reach else 'no'} range{needs}"
