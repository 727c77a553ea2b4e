//! Dice from a pasted table, one to a row.

use super::set::MOST_DICE;
use super::spelling::Spelling;
use crate::fraction::canonical;
use crate::input::number::{self, Quantity};
use crate::input::{LONGEST_TEXT, Source, fold};

/// A line for each row that holds a die, from a spreadsheet, CSV, Markdown, a wiki or plain lines.
///
/// Titles, headers and blank rows are left out. A row that looks like a die but is none stays, to
/// be refused where the reader can mend it, and so does everything past the limits.
pub fn read_pasted(text: &str) -> Vec<String> {
    if text.len() > LONGEST_TEXT {
        return vec![text.to_owned()];
    }
    let text = without_wiki_markup(&with_quotes_on_one_line(&fold(text)));
    // A stray mark in one name must not outvote the commas of every row.
    let rows_parted_by = |mark: char| text.lines().filter(|row| cells(row, mark).len() > 1).count();
    let fewest_rows = rows_parted_by(',').div_ceil(2).max(1);
    let delimiter = ['\t', '|', ';'].into_iter().find(|mark| rows_parted_by(*mark) >= fewest_rows);
    let mut lines = Vec::new();
    for row in text.lines() {
        let is_first = lines.is_empty();
        lines.extend(if lines.len() > 2 * MOST_DICE { Some(row.to_owned()) } else { line(row, delimiter, is_first) });
    }
    lines
}

fn line(row: &str, delimiter: Option<char>, is_first: bool) -> Option<String> {
    let mut parted = cells(row, delimiter.unwrap_or(','));
    if (parted.len() < 2 || (delimiter.is_none() && !row.contains('"')))
        && let Ok(die) = Spelling::read(&parted.join(","), Source::Shared)
    {
        return Some(die.write());
    }
    let is_prose = parted.len() < 2;
    if is_prose {
        parted = cells(parted.first()?, ' ');
    }
    if let [name, faces] = &parted[..]
        && face(name).is_none()
        && let Ok(die) = Spelling::read(&Spelling::join(name, faces), Source::Typed)
    {
        // `Table 1` is a title.
        return (!is_prose || face(faces).is_none()).then(|| die.write());
    }
    let faces: Vec<Option<String>> = parted.iter().map(|cell| face(cell)).collect();
    let numbers = faces.iter().flatten().count();
    if numbers == 0 || (is_first && 2 * numbers < faces.len()) {
        return None;
    }
    let name = if faces[0].is_none() { parted[0].trim_end_matches([':', '=']).to_owned() } else { String::new() };
    let cells = faces.into_iter().zip(parted).skip(usize::from(!name.is_empty()));
    let faces = cells.map(|(face, cell)| face.unwrap_or(cell)).collect::<Vec<_>>().join(",");
    Some(
        Spelling::read(&Spelling::join(&name, &faces), Source::Typed)
            .map_or_else(|_| format!("{name}:{faces}"), |die| die.write()),
    )
}

/// In a cell of its own, a comma groups thousands or starts decimals.
fn face(cell: &str) -> Option<String> {
    let read = |quantity| number::read(cell, quantity, Source::Shared).ok();
    read(Quantity::Amount).or_else(|| read(Quantity::Share)).map(|face| canonical(&face))
}

/// The cells that hold anything, without their quotes and emphasis.
fn cells(row: &str, delimiter: char) -> Vec<String> {
    let mut is_quoted = false;
    let parts = row.split(|character| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    });
    let bare = |cell: &str| {
        let cell = cell.trim();
        let unquoted = cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
        let cell = unquoted.map_or_else(|| cell.to_owned(), |inner| inner.replace("\"\"", "\""));
        cell.replace("'''", "").trim_matches(['*', '`', ' ']).to_owned()
    };
    parts.map(bare).filter(|cell| !cell.is_empty()).collect()
}

/// A quoted cell may hold line breaks and tabs. A quote within a cell, as in `2" cube`, opens nothing.
fn with_quotes_on_one_line(text: &str) -> String {
    let mut joined = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('"') {
        joined += before;
        let opens_a_cell = joined.is_empty() || joined.ends_with(['\n', '\t', ',', ';', '"']);
        joined.push('"');
        rest = after;
        if let Some((quoted, after)) = after.split_once('"').filter(|_| opens_a_cell) {
            joined += &quoted.replace(['\n', '\t'], " ");
            joined.push('"');
            rest = after;
        }
    }
    joined + rest
}

/// MediaWiki may give each cell a line, and ends a row with `|-`.
fn without_wiki_markup(text: &str) -> String {
    if !text.lines().any(|line| line.starts_with("{|")) {
        return text.to_owned();
    }
    let mut table = String::new();
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with("|+")) {
        match line.strip_prefix(['|', '!']) {
            Some(rest) if rest.starts_with(['-', '}']) && face(rest).is_none() => table.push('\n'),
            Some(rest) => {
                // What comes before a cell's single bar is its styling.
                for cell in rest.replace("!!", "||").split("||") {
                    table += &format!("|{}", cell.rsplit('|').next().unwrap_or(cell));
                }
            }
            None => {}
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_table_gives_its_dice() {
        for text in [
            "\u{feff}My 2 dice\r\n\r\nName\tFace 1\tFace 2\tFace 3\r\nRed\t4\t4\t9\r\n\t\t\t\r\nBlue\t-2\t0.5\t\r\n",
            "Table 1,,,\rname,a,b,c\r\"Red\",\"4\",4,9\rBlue,-2,0.5,\rEnd of table,,,",
            "sep=;\nRed;4;4;9\nBlue;-2;0,5;",
            "Red,\"4,4,9\"\nBlue,\"-2, 0.5\"",
            "| Die | Faces |\n|:--|--:|\n| **Red** | 4, 4, 9 |\n| Blue | −2 0.5 |",
            "{| class=\"wikitable\"\n|+ 2 dice\n! Die !! x\n|-\n! style=\"a:b\" | '''Red'''\n| 4 || 4 || 9\n|-\n|Blue\n|-2\n|0.5\n|}",
            "Red: 4,4,9\nBlue = [-2, 0.5],",
            "Ｒｅｄ　４　４　９\nBlue  -2  .5",
        ] {
            assert_eq!(read_pasted(text), ["Red:4,4,9", "Blue:-2,0.5"], "{text}");
        }
        assert_eq!(read_pasted("2d6\n{3:2,5}\nD1\t1,000\t2"), ["2d6", "3,3,5", "D1:1000,2"]);
    }

    #[test]
    fn a_mark_inside_a_name_parts_nothing() {
        assert_eq!(read_pasted("\"Big\r\nred\",4,9\n\"Sky\tblue\",2,7"), ["Big red:4,9", "Sky blue:2,7"]);
        assert_eq!(read_pasted("a;b,4,9\nc,2,7\nd,1,8"), ["a;b:4,9", "c:2,7", "d:1,8"]);
    }

    #[test]
    fn a_header_of_numbers_and_a_mistyped_row_are_shown_back() {
        assert_eq!(read_pasted("Die\t1\t2\nRed\t4\tx\t9\nBlue\t2\t7"), ["Die:1,2", "Red:4,x,9", "Blue:2,7"]);
        assert_eq!(read_pasted(&"d1000\n".repeat(10_000)).len(), 10_000);
        assert_eq!(read_pasted(&"d6\n".repeat(LONGEST_TEXT / 3 + 1)).len(), 1, "too long a paste stays whole");
    }
}
