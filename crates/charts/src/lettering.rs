//! How much room text takes, and how to fit it in less.
//!
//! An SVG file can't know its reader's fonts, so widths are estimates. They suit the widest of the usual system
//! fonts, DejaVu Sans, and so leave a little to spare in the others.

pub const FAMILY: &str = "system-ui, Hiragino Sans, Noto Sans CJK JP, Yu Gothic, sans-serif";

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
}

pub const SMALL: Font = Font { size: 11.0, bold: false };
pub const PLAIN: Font = Font { size: 12.0, bold: false };
pub const STRONG: Font = Font { size: 12.0, bold: true };

fn ems(letter: char) -> f64 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '’' | '|' | '/' => 0.32,
        'f' | 't' | 'r' | '(' | ')' | '[' | ']' | '-' | '!' | '¹' | '²' | '³' | '⁰'..='₉' => 0.41,
        'c' | 's' | 'z' | '–' | '“' | '”' => 0.54,
        'm' | 'M' | 'W' | '%' | '@' => 0.98,
        'w' | '+' | '<' | '=' | '>' | '#' | '&' | '~' | '^' | '−' | '×' | '≈' => 0.84,
        'A'..='Z' => 0.75,
        '\0'..='\u{7f}' => 0.635,
        '\u{80}'..='\u{10ff}' => 0.78,
        '\u{1f000}'..='\u{1faff}' | '\u{2600}'..='\u{27bf}' => 1.3,
        _ => 1.0,
    }
}

fn is_katakana(letter: char) -> bool {
    matches!(letter, 'ァ'..='ヺ' | 'ー')
}

/// Japanese may break between any two letters, but not inside a word in katakana, or before closing marks.
fn may_break(before: char, after: char) -> bool {
    let is_japanese = |letter| letter >= '\u{3000}';
    let clings = "、。）」』ー・：？！ゃゅょっャュョッァィェォ),".contains(after) || "（「『(".contains(before);
    let is_one_word = is_katakana(before) && is_katakana(after);
    before == ' ' || before == '&' || ((is_japanese(before) || is_japanese(after)) && !clings && !is_one_word)
}

impl Font {
    pub fn line_height(self) -> f64 {
        (self.size * 1.25).round()
    }

    fn advance(self, letter: char) -> f64 {
        ems(letter) * self.size * if self.bold && letter < '\u{3000}' { 1.14 } else { 1.0 }
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    pub fn widest(self, texts: &[String]) -> f64 {
        texts.iter().map(|text| self.width(text)).fold(0.0, f64::max)
    }

    /// How many bytes of the text fit.
    fn fitting(self, text: &str, room: f64) -> usize {
        let mut used = 0.0;
        let overflow = text.char_indices().find(|(_, letter)| {
            used += self.advance(*letter);
            used > room + 1e-6
        });
        overflow.map_or(text.len(), |(index, _)| index)
    }

    /// The text, cut short with an ellipsis if it must be.
    pub fn shortened(self, text: &str, room: f64) -> String {
        if self.fitting(text, room) == text.len() {
            return text.to_owned();
        }
        text[..self.fitting(text, room - self.advance('…'))].trim_end().to_owned() + "…"
    }

    /// At most `most` lines, of which the last may be cut short.
    pub fn wrapped(self, mut text: &str, room: f64, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        while !text.is_empty() {
            let Some(end) = (lines.len() + 1 < most).then(|| self.line_end(text, room)).flatten() else {
                lines.push(self.shortened(text, room));
                break;
            };
            lines.push(text[..end].trim_end().to_owned());
            text = text[end..].trim_start();
        }
        lines
    }

    /// As `wrapped`, but with no stray letter or word alone on a second line.
    pub fn balanced(self, text: &str, room: f64, most: usize) -> Vec<String> {
        let narrower = (self.width(text) * 0.7).min(room);
        let is_better = most > 1 && self.width(text) > room && self.wraps_whole(text, narrower, 2);
        self.wrapped(text, if is_better { narrower } else { room }, most)
    }

    /// Whether it wraps without losing a letter or splitting a word.
    pub fn wraps_whole(self, text: &str, room: f64, most: usize) -> bool {
        let ends_word = |letter| letter == ' ' || (letter >= '\u{3000}' && !is_katakana(letter));
        let words_fit = text.split(ends_word).all(|word| self.width(word) <= room);
        words_fit && !self.wrapped(text, room, most).last().is_some_and(|line| line.ends_with('…'))
    }

    fn line_end(self, text: &str, room: f64) -> Option<usize> {
        let fitting = self.fitting(text, room);
        if fitting == 0 || fitting == text.len() {
            return None;
        }
        let pairs = text.chars().zip(text.char_indices().skip(1)).take_while(|(_, (index, _))| *index <= fitting);
        let breaks = pairs.filter(|(before, (_, after))| *after == ' ' || may_break(*before, *after));
        Some(breaks.last().map_or(fitting, |(_, (index, _))| index))
    }
}

/// Without what XML forbids, and what would reorder the text around it.
pub fn printable(text: &str) -> String {
    let is_unfit =
        |letter: &char| matches!(letter, '\u{fffe}' | '\u{ffff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .filter(|letter| !is_unfit(letter))
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect()
}
