//! Finds a list of numbers in what was typed or pasted.

use crate::input::{fold, list};
use crate::{Message, Refusal};

/// A sign or unit that a space has parted from its number, as in `2000 円`.
const LOOSE_UNITS: [&str; 8] = ["円", "yen", "jpy", "倍", "¥", "$", "€", "£"];

/// The folded list in lower case, without the headings above it, a label before it, brackets or quotes.
pub fn body(text: &str, is_heading: fn(&str) -> bool) -> String {
    let folded = fold(text).to_ascii_lowercase();
    let mut rest = folded.as_str();
    while let Some((_, below)) = rest.split_once('\n').filter(|(line, _)| !has_digit(line) && is_heading(line)) {
        rest = below;
    }
    let unlabelled = rest.split_once([':', '=']).filter(|(label, _)| !has_digit(label)).map_or(rest, |(_, list)| list);
    list::unwrapped(unlabelled.trim()).replace('"', " ")
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

pub fn is_loose_unit(item: &str) -> bool {
    LOOSE_UNITS.contains(&item)
}

/// Refuses an empty list, and one with more than `most` items.
pub fn check_count(count: usize, most: usize) -> Result<(), Refusal> {
    match count {
        0 => Err(Refusal::new(Message::new("input.empty"))),
        _ if count > most => Err(Refusal::new(Message::new("money.too-many").count("count", count as u64))),
        _ => Ok(()),
    }
}

/// A refusal of one item. Its offers would replace the whole list, so they go.
pub fn of_item(refusal: Refusal) -> Refusal {
    Refusal { allowed: None, offers: Vec::new(), ..refusal }
}
