"""The list of rule systems. Each is imported only when a fight needs it."""

from functools import cache
from importlib import import_module

from engine.core.encounter import Settings
from engine.core.system import RuleSystem

SCENE = "scene"
"""The rules of an episode, in which nobody fights."""

SYSTEMS = {
    "1981": "engine.systems.classic.system",
    "1977": "engine.systems.classic.system",
    "abbreviated": "engine.systems.abbreviated.system",
    SCENE: "engine.systems.scene.system",
}
"""For each set of rules, the module whose SYSTEM plays it."""


@cache
def system_for(rules: str) -> RuleSystem:
    system: RuleSystem = import_module(SYSTEMS[rules]).SYSTEM
    return system


def usual_settings(rules: str) -> Settings:
    return system_for(rules).rule_sets[rules]


def fight_rules() -> list[str]:
    return [rules for rules in SYSTEMS if rules != SCENE]
