"""Exact answers, by icepool."""

from itertools import combinations
from string import ascii_uppercase

import icepool
from icepool import Die, d6, d10


def duel(die: list[list[int]], rolls: int) -> dict[str, str]:
    sums = [rolls @ Die(faces) for faces in die]
    figures: dict[str, str] = {}
    for (a, first), (b, second) in combinations(zip(ascii_uppercase, sums, strict=False), 2):
        win, draw = (first > second).probability(True), (first == second).probability(True)
        figures |= {f"win.{a}.{b}": str(win), f"draw.{a}.{b}": str(draw), f"win.{b}.{a}": str(1 - win - draw)}
    return figures


def keep_half() -> dict[str, str]:
    return {"mean": str(d6.highest(100, 50).mean())}


def pool() -> dict[str, str]:
    return {"mean": str((100 @ (d10 >= 8)).mean())}


def battle() -> dict[str, str]:
    def wins(attack: tuple[int, ...], defence: tuple[int, ...]) -> int:
        return sum(ours > theirs for ours, theirs in zip(reversed(attack), reversed(defence), strict=False))

    won = {(a, b): icepool.map(wins, d6.pool(a), d6.pool(b)) for a in (1, 2, 3) for b in (1, 2)}

    def fight(attackers: int, defenders: int) -> object:
        pairs = min(attackers, defenders, 2)
        if pairs == 0:
            return attackers, defenders
        return won[min(attackers, 3), min(defenders, 2)].map(
            lambda count: (attackers - pairs + count, defenders - count)
        )

    ends = Die([(50, 50)]).map(fight, star=True, repeat="inf")
    return {"mean": str(ends.marginals[0].mean())}
