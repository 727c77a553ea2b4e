// Undoes `split` of crates/xtask/src/site/packing.rs, which describes the layout.

const STREAMS = 9;
const NO_OPERAND = 0xff;
const TABLE_BYTES = 2 * 256;

/**
 * The wasm whose opcodes and operands `bytes` holds in separate streams.
 * @param {Uint8Array} bytes
 */
export function interleave(bytes) {
  const start = TABLE_BYTES + 4 * STREAMS;
  const starts = new DataView(bytes.buffer, TABLE_BYTES);
  const next = Int32Array.from({ length: STREAMS }, (_, stream) => start + starts.getUint32(4 * stream, true));
  const wasm = new Uint8Array(bytes.length - start);
  let written = 0;
  for (const end = next[1]; next[0] < end; ) {
    const opcode = (wasm[written++] = bytes[next[0]++]);
    for (let operand = 0; operand < 2; operand++) {
      const stream = bytes[2 * opcode + operand];
      if (stream === NO_OPERAND) break;
      do wasm[written] = bytes[next[stream]++];
      while (wasm[written++] >= 0x80);
    }
  }
  wasm.set(bytes.subarray(next[STREAMS - 1]), written);
  return wasm;
}
