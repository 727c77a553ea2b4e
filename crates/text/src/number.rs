//! Numbers as a reader expects them.

use saikoro_core::report::Unit;

use crate::{Language, Text};

/// Enough for a sentence or a tooltip.
const USUAL_DIGITS: i32 = 4;

impl Text {
    /// A whole number in full, and any other to four significant digits.
    pub fn number(&self, number: f64) -> String {
        significant(number, USUAL_DIGITS)
    }

    /// A percentage that is never rounded to 0% or 100%.
    pub fn chance(&self, chance: f64) -> String {
        percentage(chance, USUAL_DIGITS - 1)
    }

    pub fn in_unit(&self, number: f64, unit: Unit) -> String {
        if unit == Unit::Chance { self.chance(number) } else { self.number(number) }
    }

    /// As short as it can be without rounding: `1M`, `100万`, `2.5%`.
    pub fn tick(&self, number: f64, unit: Unit) -> String {
        // Enough to tell ticks apart deep in a zoom, and few enough to hide a float's dust.
        const DIGITS: i32 = 12;
        if unit == Unit::Chance {
            return significant(number * 100.0, DIGITS) + "%";
        }
        let words: &[(f64, &str)] = match self.language {
            Language::English => &[(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")],
            Language::Japanese => &[(1e12, "兆"), (1e8, "億"), (1e4, "万")],
        };
        let plain = significant(number, DIGITS);
        let word = words.iter().find(|(size, _)| (size.max(1e4)..1e15).contains(&number.abs()));
        let short = word.map(|(size, word)| significant(number / size, DIGITS).replace(',', "") + word);
        short.filter(|short| short.chars().count() < plain.chars().count()).unwrap_or(plain)
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_whole_digits() {
        let text = Text::new(Language::English);
        for (number, shown) in [(1234567.8, "1,234,568"), (-0.012345, "−0.01235"), (100.0, "100"), (1e-30, "1×10⁻³⁰")]
        {
            assert_eq!(text.number(number), shown);
        }
    }

    #[test]
    fn a_chance_is_not_rounded_to_certainty() {
        let text = Text::new(Language::English);
        for (chance, shown) in [(5.0 / 9.0, "55.6%"), (0.999_999_9, "99.99999%"), (1e-30, "1×10⁻²⁸%"), (1.0, "100%")]
        {
            assert_eq!(text.chance(chance), shown);
        }
    }

    #[test]
    fn ticks_are_short_in_each_language() {
        let [english, japanese] = Language::ALL.map(Text::new);
        for (number, in_english, in_japanese) in [
            (1e6, "1M", "100万"),
            (25e3, "25k", "2.5万"),
            (2e7, "20M", "2000万"),
            (5000.0, "5,000", "5,000"),
            (1_000_002.0, "1,000,002", "1,000,002"),
            (0.1 + 0.2, "0.3", "0.3"),
        ] {
            assert_eq!(english.tick(number, Unit::Number), in_english);
            assert_eq!(japanese.tick(number, Unit::Number), in_japanese);
        }
    }
}
