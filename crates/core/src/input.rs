//! Reads values as people type and paste them.

pub mod list;
pub mod number;
pub mod word;

/// The most bytes in a link, and in any one field or paste.
pub const LONGEST_TEXT: usize = 300_000;

/// Where a text comes from, which decides whether a comma or point can be in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A person wrote it: `1,500` may be one number or two.
    Typed,
    /// A link with `v` holds it: a comma separates and a point is decimal.
    Shared,
}

/// Maps what Japanese keyboards, word processors and spreadsheets produce onto ASCII, and trims.
pub fn fold(text: &str) -> String {
    let folded: String = text.chars().filter_map(fold_char).collect();
    folded.trim().to_owned()
}

/// Full Unicode normalisation would add its tables to the download; these are the forms people bring.
fn fold_char(character: char) -> Option<char> {
    Some(match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => return None,
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0)?,
        '−' | '‐'..='―' => '-',
        '、' | '､' => ',',
        '。' | '｡' => '.',
        '･' | '·' => '・',
        '〜' => '~',
        '￥' => '¥',
        '✕' | '✖' => '×',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\r' => '\n',
        '\n' | '\t' => character,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
