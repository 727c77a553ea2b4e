"""The five simulations in NumPy. Every trial is played, many at a time."""

from collections.abc import Iterator
from itertools import combinations
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

Figures = dict[str, float]
RANDOM = np.random.Generator(np.random.SFC64(7))


def batches(trials: int, size: int = 1 << 16) -> Iterator[int]:
    """Sizes that add up to `trials` and fit the processor's cache."""
    for done in range(0, trials, size):
        yield min(size, trials - done)


def throws(sides: int, count: int) -> NDArray[np.intp]:
    return RANDOM.integers(sides, size=count, dtype=np.intp)


def coins(players: int, start: int, debt: int, trials: int, runs: int) -> Figures:
    """Sums a stretch of moves at once, up to the first that the debt limit forbids."""
    one = np.eye(players, dtype=np.int32)
    moves = (one[:, None, :] - one[:, :, None]).reshape(players, -1)
    squares = 0
    for _ in range(runs):
        balances = np.full((players, 1), start, dtype=np.int32)
        chart = []
        for bucket in batches(trials, max(trials // 1000, 4096)):
            lowest = highest = balances[:, 0]
            while bucket:
                # Near the limit a long stretch would mostly be thrown away.
                length = min(bucket, 64 + 4 * int(balances.min() + debt) ** 2, 4096)
                path = balances + moves.take(throws(players**2, length), axis=1).cumsum(axis=1, dtype=np.int32)
                forbidden = np.flatnonzero(path.min(axis=0) < -debt)
                allowed = int(forbidden[0]) if forbidden.size else length
                bucket -= min(allowed + 1, length)
                if allowed:
                    lowest = np.minimum(lowest, path[:, :allowed].min(axis=1))
                    highest = np.maximum(highest, path[:, :allowed].max(axis=1))
                    balances = path[:, allowed - 1 : allowed]
            chart.append((lowest, highest))
        squares += int(((balances - start) ** 2).sum())
    return {"variance": squares / players / runs}


def duel(die: list[list[int]], trials: int) -> Figures:
    figures: Figures = {}
    for (a, first), (b, second) in combinations(zip(ascii_uppercase, np.array(die), strict=False), 2):
        wins = draws = 0
        for count in batches(trials):
            lead = first[throws(first.size, count)] - second[throws(second.size, count)]
            wins += int(np.count_nonzero(lead > 0))
            draws += count - int(np.count_nonzero(lead))
        figures |= {f"win.{a}.{b}": wins / trials, f"draw.{a}.{b}": draws / trials}
    return figures


def metagame(die: list[list[int]], players: int, rounds: int, sets: int, strategy: str) -> Figures:
    if strategy != "win":
        raise ValueError(f"this baseline has no strategy {strategy}")
    dice = np.array(die)
    chances = (dice[:, None, :, None] > dice[None, :, None, :]).mean(axis=(2, 3))
    picks = players * rounds
    usage = np.zeros((sets + 1, len(die)))
    for index in range(sets):
        sums = (chances @ (100 * usage[index] + 1)).cumsum()
        points = RANDOM.random(picks) * sums[-1]
        short = [0] + [np.count_nonzero(points < edge) for edge in sums[:-1]] + [picks]
        usage[index + 1] = np.diff(np.array(short)) / picks
    return {"usage.A": float(usage[1 + sets // 10 :, 0].mean())}


def money(faces: str, savings: int, stakes: list[int], target: int, trials: int) -> Figures:
    keeps = np.array([face != "bust" for face in faces.split(",")], dtype=float)
    multipliers = np.array(faces.replace("bust", "0").split(","), dtype=float)
    figures: Figures = {}
    for plan, plan_stakes in (("joined", [sum(stakes)]), ("split", stakes)):
        totals = np.zeros(4)
        for count in batches(trials):
            held = np.full(count, float(savings))
            for stake in plan_stakes:
                thrown = throws(keeps.size, count)
                held *= keeps[thrown]
                held += (multipliers * stake)[thrown]
            totals += [held.sum(), held @ held, np.count_nonzero(held == 0), np.count_nonzero(held >= target)]
        mean, square, broke, reach = (totals / trials).tolist()
        found = {"mean": mean, "variance": square - mean**2, "broke": broke, "reach": reach}
        figures |= {f"{name}.{plan}": value for name, value in found.items()}
    return figures


def old_maid(players: int, deck: str, trials: int) -> Figures:
    """Plays a batch of games in step. A hand has a bit for each rank, so pairs cancel."""
    copies, ranks = map(int, deck.split("x"))
    cards = 1 << (np.arange(copies * ranks + 1) // copies)
    turns = 0
    for count in batches(trials, 1 << 13):
        decks = RANDOM.permuted(np.tile(cards, (count, 1)), axis=1)
        hands = np.stack([np.bitwise_xor.reduce(decks[:, seat::players], axis=1) for seat in range(players)], axis=1)
        giver = (RANDOM.random(hands.shape) * (hands != 0)).argmax(axis=1)
        while (playing := np.count_nonzero(hands, axis=1) > 1).any():
            hands, giver = hands[playing], giver[playing]
            game = np.arange(giver.size)
            taker = first_with_cards(hands, giver + 1)
            card = random_bit(hands[game, giver])
            hands[game, giver] ^= card
            hands[game, taker] ^= card
            giver = first_with_cards(hands, taker)
            turns += game.size
    return {"turns": turns / trials}


def first_with_cards(hands: NDArray[np.int64], seat: NDArray[np.intp]) -> NDArray[np.intp]:
    """In each game, the first seat from `seat` on whose hand is not empty."""
    games, players = hands.shape
    seat = seat.copy()
    seat %= players
    game = np.arange(games)
    while (game := game[hands[game, seat[game]] == 0]).size:
        seat[game] = (seat[game] + 1) % players
    return seat


def random_bit(hand: NDArray[np.int64]) -> NDArray[np.int64]:
    skips = (RANDOM.random(hand.size) * np.bitwise_count(hand)).astype(np.int64)
    for skipped in range(skips.max()):
        hand = hand & (hand - (skips > skipped))
    card: NDArray[np.int64] = hand & -hand
    return card
