"""Four of the gallery's games on their defaults, each as the script that anyone would write."""

from collections.abc import Callable
from random import randint, random, seed


def craps() -> bool:
    point = randint(1, 6) + randint(1, 6)
    if point in (7, 11):
        return True
    if point in (2, 3, 12):
        return False
    while True:
        throw = randint(1, 6) + randint(1, 6)
        if throw in (point, 7):
            return throw == point


def gacha() -> int:
    pulls = 1
    while pulls < 90 and random() >= 0.006:
        pulls += 1
    return pulls


def sugoroku() -> int:
    square = turns = 0
    while square != 30:
        turns += 1
        square = 30 - abs(30 - square - randint(1, 6))
        if square == 27:
            square = 0
    return turns


def battle() -> int:
    attackers = defenders = 10
    while attackers > 0 and defenders > 0:
        attack = sorted((randint(1, 6) for _ in range(min(attackers, 3))), reverse=True)
        defence = sorted((randint(1, 6) for _ in range(min(defenders, 2))), reverse=True)
        for ours, theirs in zip(attack, defence, strict=False):
            if ours > theirs:
                defenders -= 1
            else:
                attackers -= 1
    return attackers


GAMES: dict[str, Callable[[], int]] = {"craps": craps, "gacha": gacha, "sugoroku": sugoroku, "battle": battle}


def simulate(name: str, trials: int) -> dict[str, float]:
    seed(7)
    play = GAMES[name]
    return {"mean": sum(play() for _ in range(trials)) / trials}
