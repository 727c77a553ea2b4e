//! Finds a list of numbers in what was typed or pasted.

use crate::input::{fold, list};
use crate::{Message, Refusal};

/// A sign or unit that a space has parted from its number, as in `2000 円`.
const LOOSE_UNITS: [&str; 8] = ["円", "yen", "jpy", "倍", "¥", "$", "€", "£"];

/// Stand where a spreadsheet has no number. They must be refused, not taken for a heading.
const NO_NUMBER: [&str; 7] = ["nan", "inf", "infinity", "n/a", "na", "null", "none"];

/// The words that go with one kind of list, in lower case.
pub struct Words {
    /// Parts of a heading that names the list.
    pub headings: &'static [&'static str],
    /// Items that are not numbers. Where there are any, an unknown word on top may be one misspelt.
    pub items: &'static [&'static str],
}

impl Words {
    /// The folded list in lower case, without headings, labels, brackets or quotes.
    pub fn body(&self, text: &str) -> String {
        let folded = fold(text).to_ascii_lowercase();
        let lines: Vec<&str> =
            folded.lines().map(|line| line.trim_matches(' ')).filter(|line| !is_markup(line)).collect();
        let (above, rows) = lines.split_at(self.headings_in(&lines));
        let list = self.column(above.last().copied().unwrap_or_default(), rows).unwrap_or_else(|| rows.join("\n"));
        let label = list.split_once([':', '=']).filter(|(label, _)| !self.has_item(label));
        list::unwrapped(label.map_or(&*list, |(_, items)| items).trim()).replace('"', " ")
    }

    fn has_item(&self, text: &str) -> bool {
        has_digit(text) || self.items.iter().any(|item| text.contains(item))
    }

    fn is_heading(&self, text: &str) -> bool {
        !self.has_item(text) && self.headings.iter().any(|heading| text.contains(heading))
    }

    /// How many lines stand above the list. Below a heading that names it, every line counts.
    fn headings_in(&self, lines: &[&str]) -> usize {
        let starts_list = |line: &&str| list::items(line).next().is_some_and(|first| self.has_item(first));
        let above = &lines[..lines.iter().position(starts_list).unwrap_or(lines.len().saturating_sub(1))];
        let is_title = |line: &&str| {
            self.items.is_empty() && !has_digit(line) && !line.starts_with('#') && !NO_NUMBER.contains(line)
        };
        let named = above.iter().rposition(|line| self.is_heading(line));
        named.map_or(usize::from(above.first().is_some_and(is_title)), |index| index + 1)
    }

    /// Of a table, the column that the heading names, or else the only one that holds items.
    fn column(&self, heading: &str, rows: &[&str]) -> Option<String> {
        let first = rows.first().filter(|_| rows.len() > 1)?;
        let delimiter = ['\t', '|', ';', ','].into_iter().find(|delimiter| first.contains(*delimiter))?;
        let (titles, rows) = (cells(heading, delimiter), rows.iter().map(|row| cells(row, delimiter)));
        let rows: Vec<Vec<&str>> = rows.collect();
        let width = Some(rows[0].len()).filter(|width| rows.iter().all(|row| row.len() == *width))?;
        let named = titles.iter().rposition(|title| self.is_heading(title)).filter(|_| titles.len() == width);
        let mut filled = (0..width).filter(|column| rows.iter().any(|row| self.has_item(row[*column])));
        let column = named.or(filled.next().filter(|_| filled.next().is_none()))?;
        // A row whose cell is empty may hold a misspelt item elsewhere.
        let items: Vec<&str> = rows.iter().filter(|row| !is_total(row)).map(|row| row[column].trim()).collect();
        (named.is_some() || !items.contains(&"")).then(|| items.join("\n"))
    }
}

/// An empty row, a rule or fence of Markdown, or Excel's line that names the delimiter.
fn is_markup(line: &str) -> bool {
    let is_rule = line.contains("--") && line.trim_matches(['-', '|', ':', ' ']).is_empty();
    is_rule || line.starts_with("```") || line.starts_with("sep=") || line.chars().all(list::is_separator)
}

fn is_total(row: &[&str]) -> bool {
    row.iter().any(|cell| ["total", "sum", "合計", "計"].contains(&cell.trim_matches([' ', '"', ':', '*'])))
}

fn cells(row: &str, delimiter: char) -> Vec<&str> {
    let mut is_quoted = false;
    let parts = |character| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    };
    row.split(parts).collect()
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
