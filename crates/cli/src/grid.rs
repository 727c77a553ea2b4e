//! Rows in aligned columns.

use unicode_width::UnicodeWidthStr;

use crate::terminal::inert;

const GAP: &str = "  ";

/// Indented lines, one a row. A column is set flush right where `numeric` says so, and left out if it is empty.
pub fn align(rows: &[Vec<String>], numeric: &[bool]) -> String {
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| inert(cell)).collect()).collect();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..columns).map(|column| widest(column).unwrap_or(0)).collect();
    let mut lines = String::new();
    for row in &rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate().filter(|(column, _)| widths[*column] > 0) {
            let padding = " ".repeat(widths[column] - cell.width());
            line.extend(if numeric.get(column) == Some(&true) { [GAP, &padding, cell] } else { [GAP, cell, &padding] });
        }
        lines.extend([line.trim_end(), "\n"]);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_take_two_cells_and_controls_are_disarmed() {
        let rows = [["赤い", "", "5"], ["r\u{1b}\t", "", "100"]].map(|row| row.map(str::to_owned).to_vec());
        assert_eq!(align(&rows, &[false, false, true]), "  赤い    5\n  r\u{fffd}    100\n");
    }
}
