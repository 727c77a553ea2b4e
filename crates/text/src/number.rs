//! Numbers as a reader expects them.

use serde::Serialize;

/// Enough for a sentence or a tooltip.
pub const USUAL_DIGITS: i32 = 4;

/// How a number is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    Number,
    /// Only whole values mean anything, so an axis has no ticks between them.
    Whole,
    /// From 0 to 1, shown as a percentage.
    Chance,
}

pub fn percentage(chance: f64, digits: i32) -> String {
    // A float holds no more than this of a chance next to certainty.
    if 1.0 - 1e-12 < chance && chance < 1.0 {
        return "> 99.9999999999%".to_owned();
    }
    if 0.0 < chance && chance < 1e-302 {
        return "< 10⁻³⁰⁰%".to_owned();
    }
    // Near 100%, it is the digits of the shortfall that matter.
    let shortfall = (1.0 - chance) * 100.0;
    let nines = if shortfall > 0.0 && shortfall < 1.0 { -magnitude(shortfall) } else { 0 };
    significant(chance * 100.0, digits + nines) + "%"
}

/// At least `digits` significant digits and every whole one, without trailing zeros.
pub fn significant(number: f64, digits: i32) -> String {
    if number == 0.0 {
        return "0".to_owned();
    }
    if !(1e-6..1e15).contains(&number.abs()) {
        return scientific(number, digits.min(USUAL_DIGITS));
    }
    let text = fixed(number, (digits - 1 - magnitude(number)).max(0) as usize);
    without_trailing_zeros(&text).to_owned()
}

/// Exactly `places` decimals, with the thousands grouped.
pub fn fixed(number: f64, places: usize) -> String {
    let digits = format!("{:.places$}", number.abs());
    let whole = digits.find('.').unwrap_or(digits.len());
    let is_zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    let mut text = String::from(if number < 0.0 && !is_zero { "−" } else { "" });
    for (index, digit) in digits.char_indices() {
        if (1..whole).contains(&index) && (whole - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// The power of ten of the leading digit.
pub fn magnitude(number: f64) -> i32 {
    libm::floor(libm::log10(number.abs())) as i32
}

fn scientific(number: f64, digits: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let text = format!("{number:.places$e}", places = digits as usize - 1);
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, ""));
    let exponent: String =
        exponent.chars().map(|digit| digit.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize])).collect();
    format!("{}×10{exponent}", without_trailing_zeros(mantissa).replace('-', "−"))
}

fn without_trailing_zeros(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}
