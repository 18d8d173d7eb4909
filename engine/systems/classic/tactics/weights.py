"""The figures by which the tactics weigh one thing against another. They were fitted to the regret benchmark."""

from msgspec import Struct


class Weights(Struct):
    wearing_down: float = 0.7
    """What a wound that does not fell is worth, for its share of what the target can take."""
    firepower: float = 0.5
    """How much of a fighter's value lies in what they can do. The rest lies in being one more target."""
    later: float = 0.6
    """What an attack counts for if a move is needed first."""
    closing: float = 0.4
    """A fighter is expected to close if their attack from here is less than this share of one from nearer."""
    doubt: float = 0.25
    """The chance that the enemy does not move as expected."""
    caution: float = 0.45
    """What harm to oneself counts for, beside the same harm to the enemy."""
    frailty: float = 2.5
    """What `caution` is multiplied by for the weak and the badly hurt, while others can do the fighting."""
    caution_when_winning: float = 0.6
    """Added to `caution` for a side with all the strength on the field, which has only its losses to think of."""
    life: float = 0.3
    """What one of their own is worth beyond their use in the fight."""
    overkill: float = 0.4
    """How much the rest of a side's fire makes one more attack needless."""
    exposure: float = 0.35
    """The part of the fire that a fighter draws which would otherwise have done no harm."""
    stray: float = 0.4
    """The part of the enemy's fire that is spread evenly, and does not go where it would do most harm."""
    piling: float = 1.5
    """How much likelier a fall is than single attacks suggest, since one round's wounds add up."""
    future: float = 1.0
    """What all later rounds are worth beside this one."""
    future_if_late: float = 1.3
    """The same, where moves land after attacks and so bear only on later rounds."""
    each_band: float = 0.86
    """What a position is worth for each band that lies between."""
    staying: float = 0.013
    """The gain needed before moving is worth the trouble."""
    last_blow: float = 0.1
    """The cost of running away one's last combat blow. It is less with more in hand."""
    taking_part: float = 0.02
    """What it is worth just to be in the fight, so that two sides do not wait each other out."""
    next_round: float = 0.6
    """What having the right weapon in hand next round is worth, beside this round's attack."""


WEIGHTS = Weights()


class SketchWeights(Struct):
    """For the sketch in prospects.py. They were fitted to fights that were played out."""

    felling: float = 0.8
    """How much of an attack's worth comes off its target's chance of standing."""
    neighbour: float = 0.5
    """The same, for those who are caught beside the target."""
    weakened: float = 0.6
    """What a blow counts for when no combat blows are left."""
    wary: float = 0.5
    """What an animal counts for when it has yet to attack or flee."""
    closing: float = 0.45
    """A fighter closes if their attack from here is less than this share of one from nearer."""
    backing: float = 0.8
    """A fighter backs away if that keeps more than this share of their attack, and less of the enemy's."""
    breaking: float = 0.3
    """The chance in each round that a side with heavy losses breaks."""


SKETCH = SketchWeights()
