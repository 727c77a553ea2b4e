"""Times one baseline: `timed.py MODULE.FUNCTION QUESTION` prints its seconds and figures as JSON."""

import json
import sys
import time
from importlib import import_module


def main() -> None:
    module, function = sys.argv[1].split(".")
    baseline, question = getattr(import_module(module), function), json.loads(sys.argv[2])
    start = time.perf_counter()
    figures = baseline(**question)
    print(json.dumps({"seconds": time.perf_counter() - start, "figures": figures}))


if __name__ == "__main__":
    main()
