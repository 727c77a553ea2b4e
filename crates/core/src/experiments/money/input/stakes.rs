//! Reads a list of stakes, in which a comma may part two stakes or group one's thousands.

use super::paste;
use crate::fraction::{Fraction, canonical};
use crate::input::{Source, list};
use crate::param::Range;
use crate::{Message, Refusal};

/// The range of savings, target and each stake, in yen.
pub const YEN: Range = Range::amount(0, 1_000_000_000_000);
const MOST_STAKES: usize = 60;
const WORDS: paste::Words =
    paste::Words { headings: &["stake", "amount", "yen", "元手", "金額", "資金", "円"], items: &[] };

/// What the digits around a comma say about it.
#[derive(Clone, Copy, PartialEq)]
enum Comma {
    /// `2000,1000`
    Parts,
    /// `2,000`: no stake starts with a zero.
    Groups,
    /// `1,500`
    LikelyGroups,
    /// `500,500`
    Either,
}

pub fn tidy(text: &str, source: Source) -> Result<String, Refusal> {
    read(text, source).map(|stakes| write(&stakes, ","))
}

pub fn read(text: &str, source: Source) -> Result<Vec<Fraction>, Refusal> {
    let stakes = match source {
        Source::Shared => amounts(&WORDS.body(text), source),
        Source::Typed => typed(text),
    };
    let allowed = Message::new("money.allowed.stakes").count("most", MOST_STAKES as u64).count("max", YEN.max);
    stakes.map_err(|refusal| refusal.allowing(allowed))
}

fn write(stakes: &[Fraction], separator: &str) -> String {
    // Typed back, `1.125` could be thousands. A fourth place settles it.
    let plain = |stake| match canonical(stake) {
        text if YEN.read(&text, Source::Typed).is_err() && text.contains('.') => text + "0",
        text => text,
    };
    stakes.iter().map(plain).collect::<Vec<_>>().join(separator)
}

fn typed(text: &str) -> Result<Vec<Fraction>, Refusal> {
    let body = WORDS.body(&with_plain_commas(text));
    let [grouped, parted] = readings(&body).map(|reading| amounts(&reading, Source::Typed));
    match (grouped, parted) {
        (Ok(grouped), Ok(parted)) if grouped != parted => Err(Refusal::quoting("money.ambiguous-stakes", text)
            .offering(&write(&grouped, ", "))
            .offering(&write(&parted, ", "))),
        (Ok(stakes), _) | (_, Ok(stakes)) => Ok(stakes),
        (_, Err(refusal)) => Err(refusal),
    }
}

/// `、` parts a list, but a Japanese keyboard also types it for the comma of `2,000`. A spreadsheet's
/// no-break space groups thousands as well. Each becomes a comma only where it looks like one.
fn with_plain_commas(text: &str) -> String {
    let narrow = |wide: char| if ('０'..='９').contains(&wide) { (wide as u32 - 0xfee0) as u8 as char } else { wide };
    let text: String = text.chars().map(narrow).collect();
    let plain = |(at, mark): (usize, char)| match mark {
        '、' | '､' | '\u{a0}' | '\u{2009}' | '\u{202f}' => match comma(&text[..at], &text[at + mark.len_utf8()..]) {
            Comma::Groups | Comma::LikelyGroups => ',',
            Comma::Either if mark.is_whitespace() => ',',
            Comma::Either | Comma::Parts => ' ',
        },
        _ => mark,
    };
    text.char_indices().map(plain).collect()
}

/// The list with its doubtful commas taken as thousands, and as separators. The rest of the list often settles them.
fn readings(body: &str) -> [String; 2] {
    let is_digit = |character: char| character.is_ascii_digit();
    let kind = |at: usize| comma(&body[..at], &body[at + 1..]);
    let commas = || body.match_indices(',').map(|(at, _)| at);
    let between_digits = |at: &usize| body[..*at].ends_with(is_digit) && body[at + 1..].starts_with(is_digit);
    let some_part = commas().filter(between_digits).any(|at| kind(at) == Comma::Parts);
    let some_group = commas().any(|at| kind(at) == Comma::Groups);
    let is_spaced = body.split(|c| c != ',' && list::is_separator(c)).filter(|run| paste::has_digit(run)).count() > 1;
    let has_currency = body.contains(['円', '¥', '$', 'y']);
    let mut readings = [String::new(), String::new()];
    for (at, character) in body.char_indices() {
        let groups = match character {
            ',' => match kind(at) {
                Comma::Parts => [false; 2],
                Comma::Groups => [true; 2],
                _ if some_part => [some_group, false],
                Comma::LikelyGroups => [true, some_group || is_spaced || has_currency],
                Comma::Either => [true, some_group && is_spaced],
            },
            // A space always separates, but `2 000` is hardly 2 and 0.
            ' ' => [kind(at) == Comma::Groups, false],
            _ => [false; 2],
        };
        for (reading, groups) in readings.iter_mut().zip(groups) {
            reading.push(if groups { '_' } else { character });
        }
    }
    readings
}

fn comma(before: &str, after: &str) -> Comma {
    let lead = before.bytes().rev().take(4).take_while(u8::is_ascii_digit).count();
    let (rest, lead) = before.split_at(before.len() - lead);
    if lead.is_empty() || rest.ends_with('.') || after.bytes().take(4).take_while(u8::is_ascii_digit).count() != 3 {
        return Comma::Parts;
    }
    match lead.len() {
        _ if after.starts_with('0') => Comma::Groups,
        1 | 2 if !lead.starts_with('0') => Comma::LikelyGroups,
        3 => Comma::Either,
        _ => Comma::Parts,
    }
}

/// The stakes of a list in which every comma separates, and `_` groups thousands.
fn amounts(body: &str, source: Source) -> Result<Vec<Fraction>, Refusal> {
    let items: Vec<&str> = list::items(body).filter(|item| !paste::is_loose_unit(item)).collect();
    paste::check_count(items.len(), MOST_STAKES)?;
    items.iter().map(|item| YEN.read(&item.replace('_', ","), source).map_err(paste::of_item)).collect()
}
