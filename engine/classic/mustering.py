"""Before the fight: everyone's load is weighed."""

from engine.classic.events import FightBegan, Weighed
from engine.classic.load import weigh
from engine.classic.state import State
from engine.classic.step import REACHED, Events


def ask(state: State) -> Events:
    rules, settings = state.field.rules, state.field.settings
    changed = [
        name
        for name in settings.__struct_fields__
        if getattr(settings, name) != getattr(rules.settings, name)
    ]
    events: Events = [FightBegan(tuple(changed))]
    if settings.load:
        armoury = rules.armoury(state.encounter.house)
        for fighter, sheet in zip(state.fighters, state.sheets, strict=True):
            if not sheet.animal:
                load = weigh(sheet, armoury)
                events.append(Weighed(fighter.id, load, fighter.scores, load.lower(fighter.scores)))
    return [*events, REACHED["surprise"]]
