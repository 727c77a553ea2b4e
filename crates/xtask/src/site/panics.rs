//! Making a page's panics trap at once. Every check stays, but wasm-opt can then drop the code that
//! words a message. The whole module keeps its messages, so a second visit shows them.

use anyhow::Result;
use wasmparser::{KnownCustom, Name, Parser, Payload, TypeRef};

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
    let (mut bodies, mut panics) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    bodies.extend(matches!(import?.ty, TypeRef::Func(_)).then_some(0..0));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.range()),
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
    Ok(())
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
    fn a_panic_becomes_a_trap_and_nothing_else_changes() {
        let mut wasm = module(&[1, 1, 0x7f, 0x10, 0, 0x0b]);
        silence(&mut wasm).unwrap();
        assert_eq!(wasm, module(&[0, 0, 0, 0, 0, 0x0b]));
    }
}
