//! Making a page's panics trap at once. Every check stays, but wasm-opt can then drop the code that
//! words a message. The whole module keeps its messages, so a second visit shows them.

use std::ops::Range;

use anyhow::Result;
use wasmparser::{DataKind, DataSectionReader, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

/// How the paths of the standard library's functions that only panic begin.
const PANICS: &[&str] = &[
    "core::panicking::panic",
    "core::panicking::assert_failed",
    "core::cell::panic_already_",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::result::unwrap_failed",
    "core::slice::index::slice_index_fail",
    "core::slice::copy_from_slice_impl::len_mismatch_fail",
    "core::str::slice_error_fail",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
];

/// Overwrites those functions in a module that still has its names.
pub fn silence(wasm: &mut [u8]) -> Result<()> {
    // By function index, which counts the imported ones first.
    let (mut bodies, mut panics, mut constants) = (Vec::new(), Vec::new(), None);
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    bodies.extend(matches!(import?.ty, TypeRef::Func(_)).then_some(0..0));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.range()),
            Payload::DataSection(segments) => constants = first_segment(segments)?,
            Payload::CustomSection(section) => panics.extend(named_panics(section.as_known())?),
            _ => {}
        }
    }
    for index in panics {
        // Zero is both a count of no locals and the opcode `unreachable`.
        if let [code @ .., _end] = &mut wasm[bodies[index].clone()] {
            code.fill(0);
        }
    }
    if let Some((address, bytes)) = constants {
        erase_locations(&mut wasm[bytes], address);
    }
    Ok(())
}

/// The address of the constants in memory, and their place in the file.
fn first_segment(segments: DataSectionReader) -> Result<Option<(usize, Range<usize>)>> {
    let Some(segment) = segments.into_iter().next().transpose()? else { return Ok(None) };
    let DataKind::Active { offset_expr, .. } = &segment.kind else { return Ok(None) };
    let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else { return Ok(None) };
    Ok(Some((value as usize, segment.range.end - segment.data.len()..segment.range.end)))
}

/// Zeroes each `core::panic::Location`, which only a message reads: the address and length of a source
/// file's name, then a line and a column. The name goes too.
fn erase_locations(constants: &mut [u8], address: usize) {
    let original = constants.to_vec();
    let words: Vec<usize> = original.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word) as usize).collect();
    for (place, location) in words.windows(4).enumerate() {
        let Some(start) = location[0].checked_sub(address) else { continue };
        let Some(name) = original.get(start..=start + location[1]) else { continue };
        if name.strip_suffix(b".rs\0").is_some_and(|path| path.iter().all(|byte| *byte >= b' ')) {
            constants[start..][..name.len()].fill(0);
            constants[4 * place..][..16].fill(0);
        }
    }
}

fn named_panics(section: KnownCustom) -> Result<Vec<usize>> {
    let mut indices = Vec::new();
    let KnownCustom::Name(subsections) = section else { return Ok(indices) };
    for subsection in subsections {
        let Name::Function(functions) = subsection? else { continue };
        for function in functions {
            let function = function?;
            indices.extend(is_panic(function.name).then_some(function.index as usize));
        }
    }
    Ok(indices)
}

/// A crate's name may carry a hash: `core[c5930c85]::panicking::panic`.
fn is_panic(name: &str) -> bool {
    let path: String = name.split(['[', ']']).step_by(2).collect();
    PANICS.iter().any(|start| path.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sized(bytes: &[u8]) -> Vec<u8> {
        [&[bytes.len() as u8], bytes].concat()
    }

    /// It imports one function, and has two of its own: a panic with the given body, and another.
    fn module(panic: &[u8]) -> Vec<u8> {
        let names = [&[2, 1][..], &sized(b"core[c59]::panicking::panic_fmt"), &[2], &sized(b"ours::panic")].concat();
        let sections = [
            (1, vec![1, 0x60, 0, 0]),
            (2, vec![1, 1, b'a', 1, b'b', 0, 0]),
            (3, vec![2, 0, 0]),
            (10, [&[2][..], &sized(panic), &sized(&[0, 0x10, 1, 0x0b])].concat()),
            (0, [sized(b"name"), vec![1], sized(&names)].concat()),
        ];
        let sections = sections.map(|(id, contents)| [vec![id], sized(&contents)].concat());
        [b"\0asm\x01\0\0\0".to_vec(), sections.concat()].concat()
    }

    #[test]
    fn a_location_is_erased_and_a_text_beside_it_is_kept() {
        let words = |words: [u32; 4]| words.map(u32::to_le_bytes).concat();
        let (location, text) = (words([1000, 7, 12, 5]), words([1008, 4, 1000, 3]));
        let mut constants = [&b"src/.rs\0a.rs"[..], &location, &text].concat();
        erase_locations(&mut constants, 1000);
        assert_eq!(constants, [&[0; 8][..], b"a.rs", &[0; 16], &text].concat());
    }

    #[test]
    fn a_panic_becomes_a_trap_and_nothing_else_changes() {
        let mut wasm = module(&[1, 1, 0x7f, 0x10, 0, 0x0b]);
        silence(&mut wasm).unwrap();
        assert_eq!(wasm, module(&[0, 0, 0, 0, 0, 0x0b]));
    }
}
