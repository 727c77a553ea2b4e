//! Undoes `crates/xtask/src/site/packing.rs`, which describes the layout, while the file downloads.

use lzma_rust2::{Action, LzmaStream, Status};
use wasm_bindgen::prelude::*;

const STREAMS: usize = 9;
const NO_OPERAND: u8 = 0xff;
const MEMORY_LIMIT_KB: u32 = 64 << 10;

/// Takes a packed module piece by piece.
#[wasm_bindgen]
pub struct Unpacker {
    lzma: LzmaStream,
    streams: Vec<u8>,
}

/// An unpacker that has had nothing yet.
#[wasm_bindgen]
pub fn unpacker() -> Unpacker {
    Unpacker { lzma: LzmaStream::new_mem_limit(MEMORY_LIMIT_KB, None), streams: Vec::new() }
}

#[wasm_bindgen]
impl Unpacker {
    /// Takes the file's next bytes.
    pub fn push(&mut self, mut piece: &[u8]) -> Result<(), JsError> {
        let mut buffer = [0; 1 << 14];
        loop {
            // The stream ends by itself at its last byte. `Action::Finish` would sometimes do without that byte.
            let step = self.lzma.process(piece, &mut buffer, Action::Run).map_err(|_| damaged())?;
            piece = &piece[step.bytes_consumed..];
            self.streams.extend_from_slice(&buffer[..step.bytes_produced]);
            if step.status == Status::StreamEnd || step.bytes_consumed + step.bytes_produced == 0 {
                return Ok(());
            }
        }
    }

    /// The wasm, once the file has ended.
    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        self.lzma.is_finished().then(|| interleave(&self.streams)).flatten().ok_or_else(damaged)
    }
}

fn damaged() -> JsError {
    JsError::new("This is not a packed module, or is cut short")
}

fn interleave(bytes: &[u8]) -> Option<Vec<u8>> {
    let (table, rest) = bytes.split_at_checked(2 * 256)?;
    let (starts, streams) = rest.split_at_checked(4 * STREAMS)?;
    let mut next: Vec<_> = starts.as_chunks::<4>().0.iter().map(|start| u32::from_le_bytes(*start) as usize).collect();
    let (mut wasm, opcodes_end) = (Vec::with_capacity(streams.len()), next[1]);
    while next[0] < opcodes_end {
        let opcode = *streams.get(next[0])?;
        next[0] += 1;
        wasm.push(opcode);
        for &stream in table[2 * usize::from(opcode)..][..2].iter().filter(|&&stream| stream != NO_OPERAND) {
            let at = next.get_mut(usize::from(stream))?;
            loop {
                let byte = *streams.get(*at)?;
                *at += 1;
                wasm.push(byte);
                if byte < 0x80 {
                    break;
                }
            }
        }
    }
    wasm.extend_from_slice(streams.get(next[STREAMS - 1]..)?);
    Some(wasm)
}
