// Four of the gallery's games on their defaults, written by hand for speed.

import { random, roll } from "./random.js";

function craps() {
  const point = roll(6) + roll(6) + 2;
  if (point === 7 || point === 11) return 1;
  if (point < 4 || point === 12) return 0;
  for (;;) {
    const sum = roll(6) + roll(6) + 2;
    if (sum === point) return 1;
    if (sum === 7) return 0;
  }
}

function gacha() {
  let pulls = 1;
  while (pulls < 90 && random() >= 0.006) pulls++;
  return pulls;
}

function sugoroku() {
  let turns = 0;
  for (let square = 0; square !== 30; turns++) {
    square = 30 - Math.abs(29 - square - roll(6));
    if (square === 27) square = 0;
  }
  return turns;
}

function battle() {
  let attackers = 10;
  let defenders = 10;
  while (attackers > 0 && defenders > 0) {
    const first = roll(6);
    const second = attackers > 1 ? roll(6) : -1;
    const third = attackers > 2 ? roll(6) : -1;
    const high = Math.max(first, second, third);
    const middle = first + second + third - high - Math.min(first, second, third);
    const one = roll(6);
    const other = defenders > 1 ? roll(6) : -1;
    const pairs = Math.min(attackers, defenders, 2);
    const won = +(high > Math.max(one, other)) + +(pairs === 2 && middle > Math.min(one, other));
    defenders -= won;
    attackers -= pairs - won;
  }
  return attackers;
}

const GAMES = { craps, gacha, sugoroku, battle };

/** @param {{name: keyof typeof GAMES, trials: number}} question */
export function simulate({ name, trials }) {
  const play = GAMES[name];
  let sum = 0;
  for (let trial = 0; trial < trials; trial++) sum += play();
  return { mean: sum / trials };
}
