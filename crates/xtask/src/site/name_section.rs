//! The section of a wasm module that names its functions.

use anyhow::{Context, Result};

const HEADER_LENGTH: usize = 8;
const CUSTOM_SECTION: u8 = 0;
const TITLE: &[u8] = b"\x04name";
const FUNCTION_NAMES: u8 = 1;

/// The module without it.
pub fn strip(module: &[u8]) -> Result<Vec<u8>> {
    let (header, mut rest) = module.split_at_checked(HEADER_LENGTH).context("the wasm has no header")?;
    let mut stripped = header.to_vec();
    while let [kind, after_kind @ ..] = rest {
        let mut reader = after_kind;
        let length = leb128::read::unsigned(&mut reader)? as usize;
        let (contents, after) = reader.split_at_checked(length).context("the wasm is cut short")?;
        if *kind != CUSTOM_SECTION || !contents.starts_with(TITLE) {
            stripped.extend(&rest[..rest.len() - after.len()]);
        }
        rest = after;
    }
    Ok(stripped)
}

/// One that names each of so many functions by its index, to go at a module's end.
pub fn numbering(functions: usize) -> Vec<u8> {
    let mut names = number(functions);
    for index in 0..functions {
        names.extend(number(index));
        names.extend(sized(index.to_string().as_bytes()));
    }
    [vec![CUSTOM_SECTION], sized(&[TITLE, &[FUNCTION_NAMES], &sized(&names)].concat())].concat()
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
}
