//! One die as people write it, and as a link does.

use crate::fraction::{Fraction, canonical};
use crate::input::number::{self, Quantity};
use crate::input::{Source, fold, list};
use crate::{Message, Refusal};

/// The most faces on a die, and the most totals that a sum of dice may show.
pub const MOST_FACES: usize = 1_000;
/// In characters.
pub const LONGEST_NAME: usize = 40;
/// The most dice in a sum such as `8d6`.
const MOST_PARTS: usize = 100;
/// A run of whole numbers longer than this is written `d8`, not face by face.
const LONGEST_LISTED_RUN: usize = 6;

/// A die, however it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// Empty where it has none.
    pub name: String,
    /// A roll adds up one face of each part. Where there are several, each counts up in ones.
    pub parts: Vec<Vec<Fraction>>,
}

impl Spelling {
    /// Reads `3,3,5`, `{3:2,5}`, `1..6` or `2d6+1`, with or without `Name:` before it.
    pub fn read(line: &str) -> Result<Self, Refusal> {
        let line = fold(line);
        let (name, faces) = Self::split(&line);
        Self::named(name, faces)
    }

    /// A line's name, which may be empty, and its faces. It need not be a good line.
    pub fn split(line: &str) -> (&str, &str) {
        // The colons of `{3:2,5:2}` end no name.
        let is_bracketed = line.trim_end_matches(list::is_separator).ends_with(['}', ']', ')']);
        let bracket = line.rfind(['{', '[', '(']).filter(|_| is_bracketed);
        let mark = line[..bracket.unwrap_or(line.len())].rfind([':', '=']);
        mark.map_or(("", line), |mark| (&line[..mark], &line[mark + 1..]))
    }

    /// Reads a name and faces that were given apart.
    pub fn named(name: &str, faces: &str) -> Result<Self, Refusal> {
        let faces = fold(faces).to_ascii_lowercase();
        let faces = faces.trim_end_matches(list::is_separator);
        let is_sum = faces.trim_start_matches(|first: char| first.is_ascii_digit() || "+-. ".contains(first));
        let is_sum = is_sum.starts_with('d') && !is_sum.starts_with("d{");
        let parts = if is_sum { summed(faces)? } else { vec![listed(faces)?] };
        Ok(Self { name: tidy_name(name)?, parts })
    }

    /// The canonical line.
    pub fn write(&self) -> String {
        if self.name.is_empty() { self.faces() } else { format!("{}:{}", self.name, self.faces()) }
    }

    /// The canonical line without the name.
    pub fn faces(&self) -> String {
        if let [faces] = &self.parts[..] {
            let is_run = || faces[0].is_int() && faces.windows(2).all(|pair| &pair[1] - &pair[0] == Fraction::ONE);
            if faces.len() <= LONGEST_LISTED_RUN || !is_run() {
                return faces.iter().map(canonical).collect::<Vec<_>>().join(",");
            }
        }
        let term = |same: &[Vec<Fraction>]| match same.len() {
            1 => format!("d{}", same[0].len()),
            count => format!("{count}d{}", same[0].len()),
        };
        let terms: Vec<String> = self.parts.chunk_by(|one, next| one.len() == next.len()).map(term).collect();
        let bonus = &self.parts[0][0] - Fraction::ONE;
        let bonus = match canonical(&bonus) {
            _ if bonus.is_zero() => String::new(),
            text if text.starts_with('-') => text,
            text => format!("+{text}"),
        };
        terms.join("+") + &bonus
    }
}

fn tidy_name(name: &str) -> Result<String, Refusal> {
    let spaced = fold(name).replace(',', ", ");
    let words = spaced.split(|gap: char| gap.is_whitespace() || gap.is_control()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join(" ");
    if name.chars().count() > LONGEST_NAME {
        let cause = Message::new("dice.long-name").excerpt("text", &name).count("most", LONGEST_NAME as u64);
        return Err(Refusal::new(cause));
    }
    // `3:2,5:2` without its braces, or two dice run together, must not pass as one die with an odd name.
    let numbers = list::items(&name).filter(|item| item.starts_with(|first: char| first.is_ascii_digit())).count();
    if numbers > 1 && name.contains([':', '=', ',']) {
        return Err(Refusal::quoting("dice.not-a-name", &name));
    }
    Ok(name)
}

/// `3,3,5`, in which an item may be a range, `1..6`, or have a count, `3:2`.
fn listed(text: &str) -> Result<Vec<Fraction>, Refusal> {
    // Spaces may stand around a range's mark and a count's colon, but `1 -6` is two faces.
    let mut text = text.replace(" - ", "~");
    for mark in ["..", "~", ":"] {
        text = text.split(mark).map(str::trim).collect::<Vec<_>>().join(mark);
    }
    let mut faces = Vec::new();
    for item in list::items(&text) {
        let (value, copies) = item.split_once(':').unwrap_or((item, "1"));
        let copies: usize = copies.parse().map_err(|_| Refusal::quoting("input.not-a-number", item))?;
        let values = match list::range_ends(value) {
            Some((from, to)) => {
                let (from, to) = (face(from)?, face(to)?);
                let gap = &to - &from;
                if !gap.is_int() || gap < Fraction::ZERO {
                    return Err(Refusal::quoting("dice.bad-range", value));
                }
                run(from, usize::try_from(gap.numerator()).map_or(usize::MAX, |gap| gap.saturating_add(1)))?
            }
            None => vec![face(value)?],
        };
        if values.len().saturating_mul(copies) > MOST_FACES - faces.len() {
            return Err(too_many_faces());
        }
        for value in values {
            faces.resize(faces.len() + copies, value);
        }
    }
    if faces.is_empty() { Err(Refusal::new(Message::new("dice.no-faces"))) } else { Ok(faces) }
}

/// `2d6+d4-1`. A die that is taken away is the same die added, with a lower bonus.
fn summed(text: &str) -> Result<Vec<Vec<Fraction>>, Refusal> {
    let unreadable = || Refusal::quoting("dice.bad-sum", text);
    let (mut all_sides, mut lowest, mut totals) = (Vec::new(), Fraction::ZERO, 1);
    for term in text.strip_prefix('+').unwrap_or(text).replace('-', "+-").trim_start_matches('+').split('+') {
        let term = term.trim();
        let (negative, term) = term.strip_prefix('-').map_or((false, term), |term| (true, term.trim()));
        let Some((count, sides)) = term.split_once('d') else {
            let bonus = face(term).map_err(|_| unreadable())?;
            lowest += if negative { -bonus } else { bonus };
            continue;
        };
        let whole = |digits: &str| digits.trim().parse::<u32>().ok().filter(|whole| *whole > 0).ok_or_else(unreadable);
        let count = if count.is_empty() { 1 } else { whole(count)? };
        let (first, sides) = match sides {
            "f" => (-1, 3),
            "%" => (1, 100),
            _ => (1, whole(sides)?),
        };
        if count as usize > MOST_PARTS - all_sides.len() {
            return Err(Refusal::new(Message::new("dice.long-sum").count("most", MOST_PARTS as u64)));
        }
        totals += u64::from(count) * u64::from(sides - 1);
        if totals > MOST_FACES as u64 {
            return Err(too_many_faces());
        }
        lowest += Fraction::from(i64::from(count) * if negative { 1 - first - i64::from(sides) } else { first });
        all_sides.resize(all_sides.len() + count as usize, sides as usize);
    }
    // The first part carries the whole bonus, which must read back as a number.
    let first = face(&canonical(&(lowest - Fraction::from(all_sides.len()))))? + Fraction::ONE;
    let starts = [first].into_iter().chain(std::iter::repeat(Fraction::ONE));
    starts.zip(all_sides).map(|(from, sides)| run(from, sides)).collect()
}

fn run(from: Fraction, count: usize) -> Result<Vec<Fraction>, Refusal> {
    if count > MOST_FACES {
        return Err(too_many_faces());
    }
    let faces: Vec<Fraction> = (0..count).map(|step| &from + Fraction::from(step)).collect();
    face(&canonical(&faces[count - 1]))?;
    Ok(faces)
}

/// Commas part the faces, so a point is never in doubt.
fn face(text: &str) -> Result<Fraction, Refusal> {
    number::read(text, Quantity::Amount, Source::Shared)
}

fn too_many_faces() -> Refusal {
    Refusal::new(Message::new("dice.many-faces").count("most", MOST_FACES as u64))
}
