//! Reads and edits the two sections of a wasm module that hold its functions' code and names.

use anyhow::{Context, Result};

const HEADER_LENGTH: usize = 8;
const CUSTOM_SECTION: u8 = 0;
const CODE_SECTION: u8 = 10;
const TITLE: &[u8] = b"\x04name";
const FUNCTION_NAMES: u8 = 1;
/// No locals, `unreachable`, `end`.
const TRAP: &[u8] = &[0, 0, 0x0b];

/// The module without its names.
pub fn strip(module: &[u8]) -> Result<Vec<u8>> {
    let mut sections = sections(module)?;
    sections.retain(|(kind, contents)| *kind != CUSTOM_SECTION || !contents.starts_with(TITLE));
    Ok(joined(module, &sections))
}

/// The code of each function that is not imported. These have the last indices.
pub fn bodies(module: &[u8]) -> Result<Vec<&[u8]>> {
    let code = sections(module)?.into_iter().find(|(kind, _)| *kind == CODE_SECTION);
    let mut rest = code.context("the wasm has no code")?.1;
    (0..leb128::read::unsigned(&mut rest)?).map(|_| take_sized(&mut rest)).collect()
}

/// The module with a trap in place of each of its [`bodies`] that is not wanted.
pub fn hollow(module: &[u8], is_wanted: impl Fn(usize) -> bool) -> Result<Vec<u8>> {
    let bodies = bodies(module)?;
    let mut code = number(bodies.len());
    for (index, body) in bodies.into_iter().enumerate() {
        code.extend(sized(if is_wanted(index) { body } else { TRAP }));
    }
    let mut sections = sections(module)?;
    sections.iter_mut().filter(|(kind, _)| *kind == CODE_SECTION).for_each(|(_, contents)| *contents = &code);
    Ok(joined(module, &sections))
}

/// A section that names each of so many functions by its index, to go at a module's end.
pub fn numbering(functions: usize) -> Vec<u8> {
    let mut names = number(functions);
    for index in 0..functions {
        names.extend(number(index));
        names.extend(sized(index.to_string().as_bytes()));
    }
    [vec![CUSTOM_SECTION], sized(&[TITLE, &[FUNCTION_NAMES], &sized(&names)].concat())].concat()
}

fn sections(module: &[u8]) -> Result<Vec<(u8, &[u8])>> {
    let mut rest = module.get(HEADER_LENGTH..).context("the wasm has no header")?;
    let mut sections = Vec::new();
    while let Some(kind) = rest.split_off_first() {
        sections.push((*kind, take_sized(&mut rest)?));
    }
    Ok(sections)
}

fn joined(module: &[u8], sections: &[(u8, &[u8])]) -> Vec<u8> {
    let sections = sections.iter().flat_map(|(kind, contents)| [vec![*kind], sized(contents)].concat());
    module[..HEADER_LENGTH].iter().copied().chain(sections).collect()
}

fn take_sized<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let length = leb128::read::unsigned(rest)? as usize;
    rest.split_off(..length).context("the wasm is cut short")
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    [&number(bytes.len()), bytes].concat()
}

fn number(value: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    leb128::write::unsigned(&mut bytes, value as u64).expect("a vector has room");
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_and_go_and_other_sections_stay() {
        let module = b"\0asm\x01\0\0\0\x01\x01\0\0\x03\x02ab";
        assert_eq!(numbering(2), b"\0\x0e\x04name\x01\x07\x02\0\x010\x01\x011");
        assert_eq!(strip(&[&module[..], &numbering(200)].concat()).unwrap(), module);
        assert!(strip(&module[..module.len() - 1]).is_err());
    }

    #[test]
    fn an_unwanted_function_becomes_a_trap() {
        let module = b"\0asm\x01\0\0\0\x0a\x0a\x02\x02ab\x05cdefg\x0b\x01z";
        assert_eq!(bodies(module).unwrap(), [&b"ab"[..], b"cdefg"]);
        let hollowed = hollow(module, |index| index == 0).unwrap();
        assert_eq!(hollowed, b"\0asm\x01\0\0\0\x0a\x08\x02\x02ab\x03\0\0\x0b\x0b\x01z");
    }
}
