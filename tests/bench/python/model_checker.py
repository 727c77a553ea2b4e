"""The best chance at roulette, by Storm's exact mode."""

from pathlib import Path
from tempfile import TemporaryDirectory

import stormpy

PURSE, GOAL = 20, 199


def roulette() -> dict[str, str]:
    bets = "\n".join(
        f"[] {bet} <= money & money <= {GOAL - bet} -> "
        f"18/37: (money' = money + {bet}) + 19/37: (money' = money - {bet});"
        for bet in range(1, GOAL // 2 + 1)
    )
    with TemporaryDirectory() as folder:
        path = Path(folder, "roulette.prism")
        path.write_text(f"mdp\nmodule player\nmoney: [0..{GOAL}] init {PURSE};\n{bets}\nendmodule\n")
        program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties(f"Pmax=? [F money = {GOAL}]", program)
    model = stormpy.build_model[stormpy.Rational](program, properties)
    chance = stormpy.model_checking(model, properties[0])[model.initial_states[0]]
    # Its bounds follow in brackets.
    return {"mean": str(chance).split()[0]}
