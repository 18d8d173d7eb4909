"""Turning a stretch of events into notes."""

from itertools import groupby

from engine.core.state import Moment
from journal.notes.blocks import Block
from journal.notes.narration import Blocks, Narration
from journal.notes.narrator import Narrator
from journal.notes.topics import topic


def tell(
    narrator: Narrator, moments: list[Moment], narration: Narration, story_follows: bool = False
) -> Blocks:
    """The notes for events that no heading or story interrupts."""
    told = [
        (teller, moment) for moment in moments if (teller := narrator.teller_for(moment, narration.detail))
    ]
    for teller, group in groupby(told, lambda each: each[0]):
        run = [moment for _, moment in group]
        narration.story_follows = story_follows and run[-1] is moments[-1]
        yield from teller(run, narration)
        if narration.detail == "teaching":
            yield from _new_rules(narrator, run, narration)


def _new_rules(narrator: Narrator, moments: list[Moment], narration: Narration) -> Blocks:
    """Each rule gets a paragraph when it first applies, and the DMs that first appear with it share one more."""
    rules = dict.fromkeys(rule for moment in moments for rule in narrator.rules_in(moment.event))
    new = [rule for rule in rules if narration.first(("taught", rule))]
    minor = {rule for moment in moments for rule in narrator.minor_rules_in(moment.event)}
    for rule in new:
        title, text = (each[0].lower() + each[1:] for each in (topic(rule).title, topic(rule).text))
        if rule not in minor:
            yield Block("note", f"The rule on {title}: {text}", key=f"rule {rule}", beat=moments[-1].beat)
    if shared := [rule for rule in new if rule in minor]:
        text = " ".join(["About those DMs.", *(topic(rule).text for rule in shared)])
        yield Block("note", text, key=f"rule {shared[0]}", beat=moments[-1].beat)
