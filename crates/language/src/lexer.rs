//! Cuts text into tokens. It never fails: what it can't read is a token too.

mod characters;
mod dice_term;

use self::characters::{is_in_name, narrow, plain_text, prose};
pub use self::characters::{is_invisible, width};
pub use self::dice_term::{DiceTerm, Sides, digits, modifiers};
use crate::{Number, Problem, Span};

pub const KEYWORDS: &str = "if elif else while for in repeat break continue def return and or not true false \
    slider show given plot maximize minimize maximise minimise";

/// Longest first. Those of other languages are here so that they can be answered whole.
const LONG_SIGNS: &str = "**= //= === !== ... ** // .. == != <= >= += -= *= /= %= && || => =< <> :=";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Keyword,
    /// With its `%`, if it has one.
    Number,
    /// With its quotes.
    Word,
    Dice,
    /// What follows the brackets of `d(n)` or `d[…]`.
    Modifiers,
    Sign,
    Comment,
    Space,
    Newline,
    UnclosedWord,
    /// Starts as a number or as dice, and is neither.
    Garbled,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    /// Its clean spelling.
    pub text: String,
}

impl Token {
    /// Whether it is this sign, keyword or name.
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// Whether it is any of some texts with spaces between them.
    pub fn is_any(&self, texts: &str) -> bool {
        is_among(&self.text, texts)
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Newline | Kind::Comment)
    }

    pub fn touches(&self, next: &Self) -> bool {
        self.span.end == next.span.start
    }
}

pub fn is_among(text: &str, texts: &str) -> bool {
    // Splitting bytes is several times quicker than splitting a string.
    texts.as_bytes().split(|byte| *byte == b' ').any(|other| other == text.as_bytes())
}

pub fn lex(typed: &str) -> Vec<Token> {
    let (plain, places) = plain_text(typed);
    let mut tokens: Vec<Token> = Vec::new();
    // For each open bracket, whether it holds the sides of dice.
    let mut brackets = Vec::new();
    let mut after_sides = false;
    let mut start = 0;
    while start < plain.len() {
        let rest = &plain[start..];
        let (kind, length) =
            after_sides.then(|| trailing_modifiers(rest)).flatten().unwrap_or_else(|| first_token(rest));
        let inside = |from: usize, to: usize| prose(&typed[places[start + from] as usize..places[start + to] as usize]);
        let text = &rest[..length];
        let (kind, text) = match kind {
            Kind::Comment => (kind, ["#", inside(1, length).trim_end()].concat()),
            Kind::UnclosedWord => (kind, [&text[..1], inside(1, length).trim_end()].concat()),
            Kind::Word => {
                let word = inside(1, length - 1);
                let quote = if word.chars().any(|character| narrow(character) == '"') { "'" } else { "\"" };
                (kind, [quote, &word, quote].concat())
            }
            Kind::Dice | Kind::Modifiers => (
                kind,
                text.chars()
                    .map(|letter| if letter == 'f' || letter == 'F' { 'F' } else { letter.to_ascii_lowercase() })
                    .collect(),
            ),
            Kind::Name if is_among(text, "True False TRUE FALSE") => (Kind::Keyword, text.to_ascii_lowercase()),
            Kind::Name if is_among(text, KEYWORDS) => (Kind::Keyword, text.to_owned()),
            Kind::Newline => (kind, "\n".to_owned()),
            _ => (kind, text.to_owned()),
        };
        after_sides = matches!(&*text, ")" | "]" | "}") && brackets.pop() == Some(true);
        if matches!(&*text, "(" | "[" | "{") {
            brackets.push(tokens.last().is_some_and(|last| last.kind == Kind::Dice && last.text.ends_with('d')));
        }
        tokens.push(Token { kind, span: Span { start: places[start], end: places[start + length] }, text });
        start += length;
    }
    tokens
}

fn first_token(text: &str) -> (Kind, usize) {
    let line = || text.bytes().take_while(|byte| !matches!(byte, b'\r' | b'\n'));
    match text.as_bytes() {
        [b'\r', b'\n', ..] => (Kind::Newline, 2),
        [b'\r' | b'\n', ..] => (Kind::Newline, 1),
        [b' ', ..] => (Kind::Space, text.bytes().take_while(|byte| *byte == b' ').count()),
        [b'#', ..] => (Kind::Comment, line().count()),
        [quote @ (b'"' | b'\''), ..] => match line().skip(1).position(|byte| byte == *quote) {
            Some(length) => (Kind::Word, length + 2),
            None => (Kind::UnclosedWord, line().count()),
        },
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => dice(text).unwrap_or_else(|| number(text)),
        _ if name_length(text) > 0 => dice(text).unwrap_or((Kind::Name, name_length(text))),
        [b'!'..=b'~', ..] => {
            (Kind::Sign, LONG_SIGNS.split(' ').find(|sign| text.starts_with(sign)).map_or(1, str::len))
        }
        _ => (Kind::Unknown, text.chars().next().map_or(1, char::len_utf8)),
    }
}

fn name_length(text: &str) -> usize {
    text.chars().take_while(|character| is_in_name(*character)).map(char::len_utf8).sum()
}

fn dice(text: &str) -> Option<(Kind, usize)> {
    let DiceTerm { length, .. } = DiceTerm::starting(text)?;
    match name_length(&text[length..]) {
        0 => Some((Kind::Dice, length)),
        _ if name_length(text) > length => None,
        more => Some((Kind::Garbled, length + more)),
    }
}

fn trailing_modifiers(text: &str) -> Option<(Kind, usize)> {
    let length = text.len() - modifiers(text).1.len();
    let more = name_length(&text[length..]);
    (length > 0).then_some((if more == 0 { Kind::Modifiers } else { Kind::Garbled }, length + more))
}

fn number(text: &str) -> (Kind, usize) {
    let (whole, mut rest) = digits(text);
    if let [b'.', b'0'..=b'9', ..] = rest.as_bytes() {
        rest = digits(&rest[1..]).1;
    }
    let length = text.len() - rest.len();
    match name_length(rest) {
        // Most often the end of `1,000`.
        0 if whole.len() > 1 && whole.starts_with('0') => (Kind::Garbled, length),
        0 => (Kind::Number, length + usize::from(rest.starts_with('%'))),
        more => (Kind::Garbled, length + more),
    }
}

/// The value of a [`Kind::Number`], or of the digits in dice.
pub fn number_in(text: &str) -> Result<Number, Problem> {
    let ten = Number::whole(10);
    let (mut number, mut unit, mut past_point) = (Number::ZERO, Number::ONE, false);
    for byte in text.bytes() {
        match byte {
            b'.' => past_point = true,
            b'%' => unit = &unit * &Number::fraction(1, 100),
            _ => {
                number = (&(&number * &ten) + &Number::whole((byte - b'0').into())).within_limit()?;
                if past_point {
                    unit = (&unit * &Number::fraction(1, 10)).within_limit()?;
                }
            }
        }
    }
    (&number * &unit).within_limit()
}
