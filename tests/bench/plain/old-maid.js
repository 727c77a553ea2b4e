import { roll } from "./random.js";

/** Each seat has room for one card of each rank. */
const ROOM = 32;
const cards = new Uint8Array(32 * ROOM);
const held = new Int32Array(32);

/**
 * Gives a seat a card, and says whether that made a pair, which is then discarded.
 * @param {number} seat
 * @param {number} rank
 */
function give(seat, rank) {
  const first = seat * ROOM;
  const end = first + held[seat];
  for (let place = first; place < end; place++) {
    if (cards[place] === rank) {
      cards[place] = cards[end - 1];
      held[seat]--;
      return true;
    }
  }
  cards[end] = rank;
  held[seat]++;
  return false;
}

/**
 * @param {number} seat
 * @param {number} players
 */
function nextWithCards(seat, players) {
  for (;;) {
    if (++seat === players) seat = 0;
    if (held[seat] > 0) return seat;
  }
}

/**
 * Plays one game and gives its length.
 * @param {Uint8Array} deck
 * @param {number} players
 */
function play(deck, players) {
  let inPlay = deck.length;
  for (let seat = 0; seat < players; seat++) held[seat] = 0;
  for (let undealt = deck.length, seat = 0; undealt > 0; seat = seat + 1 === players ? 0 : seat + 1) {
    const place = roll(undealt--);
    const rank = deck[place];
    deck[place] = deck[undealt];
    deck[undealt] = rank;
    if (give(seat, rank)) inPlay -= 2;
  }
  let giver = roll(players);
  while (held[giver] === 0) giver = roll(players);
  let turns = 0;
  while (inPlay > 1) {
    const taker = nextWithCards(giver, players);
    const place = giver * ROOM + roll(held[giver]--);
    const rank = cards[place];
    cards[place] = cards[giver * ROOM + held[giver]];
    if (give(taker, rank)) inPlay -= 2;
    giver = held[taker] > 0 ? taker : nextWithCards(taker, players);
    turns++;
  }
  return turns;
}

/** @param {{players: number, deck: string, trials: number}} question */
export function simulate({ players, deck: recipe, trials }) {
  const [copies, ranks] = recipe.split("x").map(Number);
  // The card left over has a rank of its own: the joker.
  const deck = Uint8Array.from({ length: copies * ranks + 1 }, (_, card) => card / copies);
  let turns = 0;
  for (let game = 0; game < trials; game++) turns += play(deck, players);
  return { turns: turns / trials };
}
