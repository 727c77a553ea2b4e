"""The exact duel matrix, by icepool."""

from itertools import combinations
from string import ascii_uppercase

from icepool import Die


def duel(die: list[list[int]], rolls: int) -> dict[str, str]:
    sums = [rolls @ Die(faces) for faces in die]
    figures: dict[str, str] = {}
    for (a, first), (b, second) in combinations(zip(ascii_uppercase, sums, strict=False), 2):
        win, draw = (first > second).probability(True), (first == second).probability(True)
        figures |= {f"win.{a}.{b}": str(win), f"draw.{a}.{b}": str(draw), f"win.{b}.{a}": str(1 - win - draw)}
    return figures
