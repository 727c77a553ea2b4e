//! A figure, or a table's cell, in words.

use saikoro_core::report::{Cell, Unit};
use saikoro_core::{Figure, Message};

use crate::Text;
use crate::number::{fixed, magnitude, percentage, significant};

const THEORY_DIGITS: i32 = 6;

/// The parts of a figure that it has.
#[derive(Debug, PartialEq)]
pub struct FigureText {
    /// Where it says more than `value` does. It can run to hundreds of digits.
    pub fraction: Option<String>,
    pub value: Option<String>,
    /// With as many digits as its error leaves meaningful.
    pub estimate: Option<String>,
    pub interval: Option<String>,
}

impl Text {
    pub fn figure(&self, figure: &Figure) -> FigureText {
        let is_chance = figure.unit == Unit::Chance;
        let fraction = figure.exact.as_ref().filter(|exact| exact.contains('/'));
        let theory =
            |value| if is_chance { percentage(value, THEORY_DIGITS - 2) } else { significant(value, THEORY_DIGITS) };
        let value = figure.value.map(theory);
        let ends = figure.low.zip(figure.high);
        let rounded = |number: f64| {
            let (scale, sign) = if is_chance { (100.0, "%") } else { (1.0, "") };
            match ends.map(|(low, high)| (high - low) * scale).filter(|width| *width > 1e-12 && number.abs() < 1e15) {
                Some(width) => fixed(number * scale, (1 - magnitude(width)).max(0) as usize) + sign,
                None => self.in_unit(number, figure.unit),
            }
        };
        let estimate = figure.estimate.map(|estimate| match rounded(estimate) {
            shown if is_chance && looks_certain(&shown) => self.chance(estimate),
            shown => shown,
        });
        let interval = ends
            .map(|(low, high)| Message::new("figure.interval").text("low", &rounded(low)).text("high", &rounded(high)));
        FigureText {
            fraction: fraction.map(|fraction| fraction.replace('-', "−")),
            value,
            estimate,
            interval: interval.map(|interval| self.say(&interval)),
        }
    }

    /// A cell on one line.
    pub fn cell(&self, cell: &Cell) -> String {
        match cell {
            Cell::Empty => String::new(),
            Cell::Text(text) => text.clone(),
            Cell::Number(number) => self.number(*number),
            Cell::Chance(chance) => self.chance(*chance),
            Cell::Message(message) => self.say(message),
            Cell::Link(onward) => self.say(&onward.label),
            Cell::Figure(figure) => {
                let FigureText { value, estimate, interval, .. } = self.figure(figure);
                let estimate = estimate.map(|estimate| format!("≈ {estimate}"));
                let parts = [value, estimate, interval.map(|interval| format!("({interval})"))];
                parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
            }
        }
    }
}

fn looks_certain(percentage: &str) -> bool {
    matches!(percentage.trim_end_matches(['%', '0', '.']), "") || percentage.starts_with("100")
}

#[cfg(test)]
mod tests {
    use crate::{Language, Text};

    fn shown(link: &str, key: &str) -> super::FigureText {
        Text::new(Language::English).figure(saikoro_core::answer(link, 0).unwrap().figure(key).unwrap())
    }

    #[test]
    fn an_estimate_has_the_digits_that_its_interval_supports() {
        let text = shown("duel/#die=2&die=1&trials=100", "win.A.B");
        assert_eq!(text.estimate.as_deref(), Some("100%"));
        assert_eq!(text.interval.as_deref(), Some("96.3% – 100.0%"));
        assert_eq!(text.fraction, None);
    }

    #[test]
    fn a_chance_next_to_certainty_is_not_shown_as_certain() {
        let link = "duel/#die=0,1&die=0&rolls=100&trials=1";
        assert_eq!(shown(link, "win.A.B").value.as_deref(), Some("> 99.9999999999%"));
        assert_eq!(shown("duel/#die=0,0,0,1&die=1&rolls=100&trials=1", "win.A.B").value.as_deref(), Some("0%"));
        assert_eq!(shown(link, "draw.A.B").value.as_deref(), Some("7.889×10⁻²⁹%"));
    }
}
