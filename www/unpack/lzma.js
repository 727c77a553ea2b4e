// Decompresses a page's wasm while it downloads. Browsers have no LZMA, and a library's decoder
// is ten times the size of this one, which reads only a .lzma file of known length with lc=2, lp=0, pb=0.

/** How many high bits of a byte help to predict the next: the format's lc, and so the file's first byte. */
const CONTEXT_BITS = 2;
const HEADER_BYTES = 13;
/** No literal or match takes more input than this. */
const LONGEST_PACKET = 32;
/** States from here on follow a match; those below follow a literal. */
const AFTER_MATCH = 7;

/**
 * Adaptive chances that a bit is 0, out of 2048.
 * @param {number} count
 */
const chances = (count) => new Uint16Array(count).fill(1024);

const RANGE = 0;
const CODE = 1;

class RangeDecoder {
  input = new Uint8Array();
  at = 0;
  /** Two unsigned numbers. In fields of their own, engines would hold them as floats. */
  #registers = Int32Array.of(-1, 0);

  start() {
    for (let count = 0; count < 5; count++) this.#shiftIn();
  }

  #shiftIn() {
    this.#registers[CODE] = (this.#registers[CODE] << 8) | this.input[this.at++];
  }

  /**
   * Which side of `bound` the code is on. It takes no branch on that bit, which no processor can predict.
   * @param {number} bound
   * @param {number} above The width of the upper side.
   */
  #choose(bound, above) {
    const registers = this.#registers;
    const bit = +(registers[CODE] >>> 0 >= bound >>> 0);
    registers[CODE] -= bound & -bit;
    registers[RANGE] = bound ^ ((bound ^ above) & -bit);
    if (registers[RANGE] >>> 24 === 0) {
      registers[RANGE] <<= 8;
      this.#shiftIn();
    }
    return bit;
  }

  /** @type {(model: Uint16Array, index: number) => number} */
  bit(model, index) {
    const range = this.#registers[RANGE];
    const bound = Math.imul(range >>> 11, model[index]);
    const bit = this.#choose(bound, (range - bound) | 0);
    // The chance moves a 32nd of the way to 2048 or to 0. The 31 makes a negative step round towards zero.
    model[index] += (2048 - (2048 - 31) * bit - model[index]) >> 5;
    return bit;
  }

  /** @type {(count: number) => number} */
  evenBits(count) {
    let value = 0;
    while (count-- > 0) {
      const half = this.#registers[RANGE] >>> 1;
      value = 2 * value + this.#choose(half, half);
    }
    return value;
  }

  /** @type {(model: Uint16Array, root: number, count: number) => number} */
  highestFirst(model, root, count) {
    let node = 1;
    while (node >> count === 0) node = 2 * node + this.bit(model, root + node);
    return node - (1 << count);
  }

  /** @type {(model: Uint16Array, root: number, count: number) => number} */
  lowestFirst(model, root, count) {
    let value = 0;
    for (let place = 0, node = 1; place < count; place++) {
      const bit = this.bit(model, root + node);
      node = 2 * node + bit;
      value |= bit << place;
    }
    return value;
  }
}

class LzmaDecoder {
  bits = new RangeDecoder();
  output = new Uint8Array();
  written = 0;
  #state = 0;
  /** The last four distances, less one, latest first. */
  #recent = new Int32Array(4);
  #isMatch = chances(12);
  #isRepeat = chances(12);
  #isOlder = chances(3 * 12);
  #isLong = chances(12);
  #literals = chances(0x300 << CONTEXT_BITS);
  #newLengths = chances(2 + 8 + 8 + 256);
  #repeatLengths = chances(2 + 8 + 8 + 256);
  #slots = chances(4 * 64);
  #nearBits = chances(128);
  #farBits = chances(16);

  /** Decodes all but the last `spare` bytes of the input. @param {number} spare */
  advance(spare) {
    const { bits, output } = this;
    while (this.written < output.length && bits.at + spare <= bits.input.length) {
      if (!bits.bit(this.#isMatch, this.#state)) this.#literal();
      else this.#copy(bits.bit(this.#isRepeat, this.#state) ? this.#repeatedMatch() : this.#newMatch());
    }
  }

  #literal() {
    const { bits, output, written } = this;
    const root = written === 0 ? 0 : 0x300 * (output[written - 1] >> (8 - CONTEXT_BITS));
    let node = 1;
    if (this.#state >= AFTER_MATCH) {
      // The byte that would have continued the match predicts this one, until a bit differs.
      const predicted = output[written - this.#recent[0] - 1];
      for (let place = 7; place >= 0; place--) {
        const expected = (predicted >> place) & 1;
        node = 2 * node + bits.bit(this.#literals, root + 0x100 * (1 + expected) + node);
        if ((node & 1) !== expected) break;
      }
    }
    while (node < 0x100) node = 2 * node + bits.bit(this.#literals, root + node);
    output[this.written++] = node;
    this.#state = Math.max(0, this.#state - (this.#state < 10 ? 3 : 6));
  }

  #newMatch() {
    const length = this.#length(this.#newLengths);
    this.#makeLatest(3, this.#distance(length));
    this.#state = this.#state < AFTER_MATCH ? 7 : 10;
    return length;
  }

  #repeatedMatch() {
    let age = 0;
    while (age < 3 && this.bits.bit(this.#isOlder, 12 * age + this.#state)) age++;
    const isOneByte = age === 0 && !this.bits.bit(this.#isLong, this.#state);
    this.#makeLatest(age, this.#recent[age]);
    this.#state = this.#state >= AFTER_MATCH ? 11 : isOneByte ? 9 : 8;
    return isOneByte ? 1 : this.#length(this.#repeatLengths);
  }

  /** @type {(dropped: number, distance: number) => void} */
  #makeLatest(dropped, distance) {
    for (let age = dropped; age > 0; age--) this.#recent[age] = this.#recent[age - 1];
    this.#recent[0] = distance;
  }

  /** @param {Uint16Array} model */
  #length(model) {
    const { bits } = this;
    if (!bits.bit(model, 0)) return 2 + bits.highestFirst(model, 2, 3);
    return bits.bit(model, 1) ? 18 + bits.highestFirst(model, 18, 8) : 10 + bits.highestFirst(model, 10, 3);
  }

  /** @param {number} length */
  #distance(length) {
    const { bits } = this;
    const slot = bits.highestFirst(this.#slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) << count;
    if (slot < 14) return base + bits.lowestFirst(this.#nearBits, base - slot, count);
    return base + 16 * bits.evenBits(count - 4) + bits.lowestFirst(this.#farBits, 0, 4);
  }

  /** @param {number} length */
  #copy(length) {
    const { output, written } = this;
    const back = this.#recent[0] + 1;
    for (let to = written; to < written + length; to++) output[to] = output[to - back];
    this.written += length;
  }
}

/**
 * @param {ReadableStream<Uint8Array>} stream
 * @throws If it is not such a file, or not all of one.
 */
export async function decompress(stream) {
  const [reader, decoder] = [stream.getReader(), new LzmaDecoder()];
  const { bits } = decoder;
  let begun = false;
  for (let ended = false; !ended; ) {
    const { value = new Uint8Array(), done } = await reader.read();
    ended = done;
    const unread = bits.input.subarray(bits.at);
    [bits.input, bits.at] = [new Uint8Array(unread.length + value.length), 0];
    bits.input.set(unread);
    bits.input.set(value, unread.length);
    if (!begun && bits.input.length >= HEADER_BYTES + 5) {
      if (bits.input[0] !== CONTEXT_BITS) throw new Error("This is not a packed module");
      decoder.output = new Uint8Array(new DataView(bits.input.buffer).getUint32(5, true));
      bits.at = HEADER_BYTES;
      bits.start();
      begun = true;
    }
    decoder.advance(ended ? 0 : LONGEST_PACKET);
  }
  if (!begun || bits.at > bits.input.length) throw new Error("The packed module is cut short");
  return decoder.output;
}
