// Chris Doty-Humphrey's sfc32, a usual choice where Math.random's lack of a seed won't do.

const words = Int32Array.of(0x6a09e667, 0x3c6ef372, 0x510e527f, 1);

/** A number from 0 up to 1. */
export function random() {
  const second = words[1];
  const third = words[2];
  const result = (words[0] + second + words[3]++) | 0;
  words[0] = second ^ (second >>> 9);
  words[1] = Math.imul(third, 9);
  words[2] = ((third << 21) | (third >>> 11)) + result;
  return (result >>> 0) * 2 ** -32;
}

/**
 * A throw of a die numbered from 0.
 * @param {number} sides
 */
export function roll(sides) {
  return (random() * sides) | 0;
}
