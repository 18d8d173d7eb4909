"""Choosing a move: this round's attack and danger, and the promise of the position that it leaves."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.systems.classic.model.field import Field
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.orders import Move
from engine.systems.classic.rules.legal_moves import forbidden_by
from engine.systems.classic.tactics.duties import (
    bound_move,
    is_the_last_one_up,
    move_of_the_harmless,
    would_take_cover,
)
from engine.systems.classic.tactics.explaining import reason_for
from engine.systems.classic.tactics.goals import Goal, best_goal, distance_to, goals_ahead, goals_of
from engine.systems.classic.tactics.outlook import Outlook
from engine.systems.classic.tactics.reach import CLOSE, SHORT
from engine.systems.classic.tactics.sense import has_a_use_for_cover, is_a_mainstay, sensible
from engine.systems.classic.tactics.survey import range_index, survey_of
from engine.systems.classic.tactics.weights import WEIGHTS

WITHIN_A_RUSH = 4
"""From further off, making contact is only closing."""


def moves_for(field: Field, whos: Sequence[int], undaunted: bool = False) -> tuple[Move, ...]:
    survey = survey_of(field)
    decided: dict[object, Move] = {}
    moves = []
    for who in whos:
        me = survey.seen[who]
        if move := bound_move(survey, me, undaunted):
            moves.append(move)
            continue
        # Those who are alike and stand together have the same choice to make.
        likeness = me.likeness, min(me.fighter.blows, 3)
        move = replace(decided[likeness], who=who) if likeness in decided else None
        if not move or forbidden_by(field, move):
            move = decided[likeness] = _best_move(Outlook(survey, me))
        moves.append(move)
    return tuple(moves)


def _best_move(outlook: Outlook) -> Move:
    field, me, survey = outlook.field, outlook.me, outlook.survey
    goals = goals_of(outlook)
    if not goals and not outlook.gain(outlook.here, "ready"):
        return move_of_the_harmless(survey, me)
    goal = best_goal(outlook, goals) if goals else None
    moves = [move for move in _candidates(outlook, goals, goal) if not forbidden_by(field, move)]
    # An animal that has thrown to attack does so, whatever the danger.
    charging = me.fighter.kit.animal and not outlook.standing.attack
    if goal and (charging or (is_a_mainstay(outlook) and not survey.firepower[me.fighter.side])):
        # With nothing to hit from here, waiting is idling, and only one direction helps.
        onward = "open" if goal.at > range_index(field, me.fighter, goal.foe.seen.fighter) else "close"
        moves = [move for move in moves if move.status == onward] or moves
    best, *others = sensible(outlook, moves)
    if others:
        best = max(best, *others, key=lambda move: _score(outlook, goals, move))
    if best.status == "close":
        # It may be for the sake of a spot that is further off than the best.
        ahead = goals_ahead(outlook, goals)
        goal = best_goal(outlook, ahead) if ahead else goal
    return replace(best, reason=reason_for(outlook, goal, best))


def _candidates(outlook: Outlook, goals: list[Goal], goal: Goal | None) -> list[Move]:
    field, fighter = outlook.field, outlook.me.fighter
    who, nearest = fighter.id, outlook.me.nearest.id
    moves = [Move(who, "stand")]
    if outlook.standing.danger.cost:
        moves.append(Move(who, "evade"))
        if fighter.cover != "none" and not is_the_last_one_up(outlook.survey, outlook.me):
            moves.append(Move(who, "hide"))
    if would_take_cover(field, fighter.side) and has_a_use_for_cover(outlook):
        moves.append(Move(who, "cover"))
    if field.parties[fighter.side].objective.goal == "hold":
        return moves
    if goal and goals_ahead(outlook, goals):
        moves += _ways_in(field, fighter, goals, goal)
    moves += [Move(who, "open", nearest), Move(who, "open", nearest, run=True)]
    return [*moves, Move(who, "open", nearest, contact=True)] if outlook.me.range == CLOSE else moves


def _ways_in(field: Field, fighter: Fighter, goals: list[Goal], goal: Goal) -> list[Move]:
    quarry = goal.foe.seen.fighter
    now = range_index(field, fighter, quarry)
    touch = goal.touching and abs(quarry.band - fighter.band) <= WITHIN_A_RUSH
    if now > (CLOSE if touch else SHORT):
        return [Move(fighter.id, "close", quarry.id, run, touch) for run in (False, True)]
    worth_touching = now == SHORT and any(each.touching and each.foe is goal.foe for each in goals)
    return [Move(fighter.id, "close", quarry.id, contact=True)] if worth_touching else []


def _score(outlook: Outlook, goals: list[Goal], move: Move) -> float:
    field, fighter = outlook.field, outlook.me.fighter
    plan = outlook.plan(move)
    band, there, attack, danger = plan.band, plan.ranges, plan.attack, plan.danger

    later = staying = outlook.steady(there, "none" if move.travels else fighter.cover)
    if move.status == "cover":
        later = staying = staying + outlook.finds_cover() * (outlook.steady(there, "cover") - staying)
    for goal in goals:
        if goal.worth > later:
            share = WEIGHTS.each_band ** max(1, distance_to(goal, band, there, field))
            later = max(later, share * goal.worth + (1 - share) * staying)
    future = WEIGHTS.future_if_late if outlook.late else WEIGHTS.future
    score = attack - danger.cost + future * (1 - danger.risk) * later

    if move.status == "stand":
        score += WEIGHTS.staying if attack else 1e-6
    if move.run and not fighter.kit.tireless:
        strikes_blows = any(
            goal.at <= SHORT and (way := goal.foe.mine.way[goal.at]) and not way.arm.weapon.gun
            for goal in goals
        )
        score -= (WEIGHTS.last_blow if strikes_blows else WEIGHTS.staying) / fighter.blows
    return score
