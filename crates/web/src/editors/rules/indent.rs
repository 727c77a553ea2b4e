//! What a key does to a program's indentation. Offsets are bytes.

use std::ops::Range;

const LEVEL: usize = 4;

/// Replaces `bytes` with `text`.
#[derive(Debug, PartialEq)]
pub struct Change {
    pub bytes: Range<usize>,
    pub text: String,
}

/// A line break that keeps the indentation, goes in after a colon, and out after a jump.
pub fn new_line(text: &str, selection: Range<usize>) -> Change {
    let line = &text[line_start(text, selection.start)..selection.start];
    let code = code_of(line);
    let jumps = matches!(code.split_whitespace().next(), Some("break" | "continue" | "return"));
    let depth = match depth(line) {
        depth if code.ends_with([':', '：']) => depth + LEVEL,
        depth if jumps => depth.saturating_sub(LEVEL),
        depth => depth,
    };
    Change { bytes: selection, text: format!("\n{}", " ".repeat(depth)) }
}

/// Backspace among a line's leading spaces goes back a whole level.
pub fn back_a_level(text: &str, caret: usize) -> Option<Change> {
    let before = &text[line_start(text, caret)..caret];
    let is_indentation = !before.is_empty() && before.bytes().all(|byte| byte == b' ');
    is_indentation.then(|| Change { bytes: caret - ((before.len() - 1) % LEVEL + 1)..caret, text: String::new() })
}

/// Once its colon is typed, an `else` or `elif` that still stands within its block moves out of it.
pub fn align_else(text: &str, caret: usize) -> Option<Change> {
    let start = line_start(text, caret);
    let line = &text[start..caret];
    let is_else = line.trim_start() == "else:" || (line.trim_start().starts_with("elif ") && line.ends_with(':'));
    let above = text[..start].lines().rev().find(|line| !code_of(line).is_empty())?;
    let is_within = depth(line) > 0 && depth(line) == depth(above) && !code_of(above).contains(':');
    (is_else && is_within)
        .then(|| Change { bytes: start..caret, text: at_depth(line, depth(line).saturating_sub(LEVEL)) })
}

/// Moves every line that the selection touches in or out by a level.
pub fn shift(text: &str, selection: Range<usize>, inwards: bool) -> Change {
    let last = if text[selection.clone()].ends_with('\n') { selection.end - 1 } else { selection.end };
    let bytes = line_start(text, selection.start)..text[last..].find('\n').map_or(text.len(), |end| last + end);
    let moved = |line: &str| {
        let level = if inwards { depth(line) / LEVEL + 1 } else { depth(line).saturating_sub(1) / LEVEL };
        at_depth(line, level * LEVEL)
    };
    Change { text: text[bytes.clone()].split('\n').map(moved).collect::<Vec<_>>().join("\n"), bytes }
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

fn depth(line: &str) -> usize {
    let width = |space| match space {
        '\t' => LEVEL,
        '\u{3000}' => 2,
        _ => 1,
    };
    line.chars().take_while(|next| next.is_whitespace()).map(width).sum()
}

fn at_depth(line: &str, depth: usize) -> String {
    " ".repeat(depth) + line.trim_start()
}

/// The line without its comment.
fn code_of(line: &str) -> &str {
    let tokens = saikoro_language::tokens(line);
    let comment = tokens.iter().find(|(_, kind)| *kind == saikoro_language::Highlight::Comment);
    line[..comment.map_or(line.len(), |(span, _)| span.start as usize)].trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text after a key, pressed with the selection that one or two `|` mark.
    fn after(marked: &str, key: impl Fn(&str, Range<usize>) -> Option<Change>) -> String {
        let mut text = marked.replace('|', "");
        let (start, end) = (marked.find('|').unwrap(), marked.rfind('|').unwrap());
        if let Some(change) = key(&text, start..end - usize::from(end > start)) {
            text.replace_range(change.bytes, &change.text);
        }
        text
    }

    #[test]
    fn a_new_line_follows_the_block() {
        for (before, text) in [
            ("x = 1|", "x = 1\n"),
            ("if x:|", "if x:\n    "),
            ("  while 回数 < 3： # why|", "  while 回数 < 3： # why\n      "),
            ("    x = 1 # so:|", "    x = 1 # so:\n    "),
            ("        break|", "        break\n    "),
            ("    breaks = 1|", "    breaks = 1\n    "),
        ] {
            assert_eq!(after(before, |text, selection| Some(new_line(text, selection))), text);
        }
    }

    #[test]
    fn backspace_takes_a_level_and_only_of_indentation() {
        for (before, text) in
            [("a\n        |b", "a\n    b"), ("      |", "    "), ("a    |", "a    "), ("a\n|b", "a\nb")]
        {
            assert_eq!(after(before, |text, selection| back_a_level(text, selection.start)), text);
        }
    }

    #[test]
    fn an_else_moves_out_once() {
        for (before, text) in [
            ("if a:\n    b\n    else:|", "if a:\n    b\nelse:"),
            ("if a:\n    if c:\n        b\n    elif e:|", "if a:\n    if c:\n        b\n    elif e:"),
            ("if a:\n    b\n    if c:|", "if a:\n    b\n    if c:"),
        ] {
            assert_eq!(after(before, |text, selection| align_else(text, selection.start)), text);
        }
    }

    #[test]
    fn the_selected_lines_shift_together() {
        assert_eq!(
            after("a\nb|b\n  c\n|e", |text, selection| Some(shift(text, selection, true))),
            "a\n    bb\n    c\ne"
        );
        assert_eq!(after("|a\n      b\n\tc|", |text, selection| Some(shift(text, selection, false))), "a\n    b\nc");
    }
}
