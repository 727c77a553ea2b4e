//! Packing a page's wasm a quarter smaller than a host's gzip would. `crates/unpack` unpacks it.

use std::io::Write;

use anyhow::{Context, Result};
use lzma_rust2::{LzmaOptions, LzmaWriter};

/// Every host serves this as plain bytes, and some refuse an extension that they don't know.
pub const EXTENSION: &str = "bin";

const STREAMS: usize = 9;
const OPCODES: u8 = 0;
const NO_OPERAND: u8 = 0xff;
/// The magic number and the version.
const PREAMBLE_BYTES: usize = 8;
const CODE_SECTION: u8 = 10;

pub fn pack(wasm: &[u8]) -> Result<Vec<u8>> {
    let streams = split(wasm).context("the wasm is cut short, or has no code")?;
    let nice_len = LzmaOptions::NICE_LEN_MAX;
    let options = LzmaOptions { lc: 2, lp: 0, pb: 0, nice_len, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(streams.len() as u64))?;
    writer.write_all(&streams)?;
    Ok(writer.finish()?)
}

/// The streams for an opcode's first two operands.
fn operand_streams(opcode: u8) -> [u8; 2] {
    match opcode {
        // Blocks, calls, globals and the prefixes of longer opcodes.
        0x02..=0x04 | 0x10 | 0x11 | 0x23 | 0x24 | 0xfc | 0xfd => [OPCODES, NO_OPERAND],
        0x0c | 0x0d => [1, NO_OPERAND], // br, br_if
        0x20 => [2, NO_OPERAND],        // local.get
        0x21 | 0x22 => [3, NO_OPERAND], // local.set, local.tee
        0x28..=0x35 => [OPCODES, 4],    // a load's alignment and offset
        0x36..=0x3e => [OPCODES, 5],    // a store's
        0x41 => [6, NO_OPERAND],        // i32.const
        0x42 => [7, NO_OPERAND],        // i64.const
        _ => [NO_OPERAND; 2],
    }
}

/// Sorts operands into streams by kind, since code repeats itself far more without them. A byte that is
/// mistaken for an opcode only costs compression. The last stream is all that follows the code.
///
/// The result is the table of [`operand_streams`], each stream's start as a `u32`, and the streams.
fn split(wasm: &[u8]) -> Option<Vec<u8>> {
    let mut streams = [const { Vec::new() }; STREAMS];
    let (mut rest, after_code) = (wasm, bytes_after_code(wasm)?);
    while rest.len() > after_code {
        let opcode = *rest.split_off_first()?;
        streams[usize::from(OPCODES)].push(opcode);
        for stream in operand_streams(opcode).into_iter().filter(|&stream| stream != NO_OPERAND) {
            streams[usize::from(stream)].extend(take_number(&mut rest)?);
        }
    }
    streams[STREAMS - 1].extend(rest);

    let table = (0..=u8::MAX).flat_map(operand_streams);
    let starts = (0..STREAMS).map(|stream| streams[..stream].iter().map(Vec::len).sum::<usize>() as u32);
    Some(table.chain(starts.flat_map(u32::to_le_bytes)).chain(streams.concat()).collect())
}

fn bytes_after_code(wasm: &[u8]) -> Option<usize> {
    let mut rest = wasm.get(PREAMBLE_BYTES..)?;
    loop {
        let section = *rest.split_off_first()?;
        let length = take_number(&mut rest)?.iter().rfold(0, |high, byte| high << 7 | usize::from(byte & 0x7f));
        rest = rest.get(length..)?;
        if section == CODE_SECTION {
            return Some(rest.len());
        }
    }
}

/// The bytes of one LEB128 number.
fn take_number<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    rest.split_off(..=rest.iter().position(|byte| *byte < 0x80)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PREAMBLE: &[u8] = b"\0asm\x01\0\0\0";

    #[test]
    fn operands_leave_the_code_and_what_follows_it_stays_whole() {
        // local.get 5, i32.load offset=300, local.set 6, end
        let code = [CODE_SECTION, 9, 0x20, 5, 0x28, 2, 0xac, 0x02, 0x21, 6, 0x0b];
        let data = [11, 2, 0x20, 0x41];
        let split = split(&[PREAMBLE, &code, &data].concat()).unwrap();
        let opcodes = [CODE_SECTION, 9, 0x20, 0x28, 2, 0x21, 0x0b];
        assert_eq!(split[512 + 4 * STREAMS..], [PREAMBLE, &opcodes, &[5], &[6], &[0xac, 0x02], &data].concat());
    }

    #[test]
    fn a_module_that_is_cut_short_is_refused() {
        assert!(pack(&[PREAMBLE, &[CODE_SECTION, 9, 0x20]].concat()).is_err());
    }
}
