"""Times one baseline: `timed.py NAME QUESTION` prints its seconds and figures as JSON."""

import json
import sys
import time
from collections.abc import Callable, Mapping

import exact
import vectorised

BASELINES: dict[str, Callable[..., Mapping[str, float | str]]] = {
    "coins": vectorised.coins,
    "duel": vectorised.duel,
    "metagame": vectorised.metagame,
    "money": vectorised.money,
    "old-maid": vectorised.old_maid,
    "exact": exact.duel,
}


def main() -> None:
    baseline, question = BASELINES[sys.argv[1]], json.loads(sys.argv[2])
    start = time.perf_counter()
    figures = baseline(**question)
    print(json.dumps({"seconds": time.perf_counter() - start, "figures": figures}))


if __name__ == "__main__":
    main()
