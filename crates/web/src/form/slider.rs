//! A slider beside its number box.

use gloo_events::EventListener;
use saikoro_core::fraction::to_float;
use saikoro_core::input::Source;
use saikoro_core::input::number::{self, Quantity};
use saikoro_core::param::Slider;
use saikoro_core::report::Unit;
use web_sys::Element;

use super::field::Field;
use crate::dom;
use crate::page::{self, Stage};

/// The round numbers that a logarithmic slider stops at in each decade, in tenths.
const DECADE: [f64; 10] = [10.0, 12.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, 80.0];

pub struct SliderControl {
    input: Element,
    /// Says `1M` or `100万` beside a long row of zeros.
    readout: Element,
    stops: Vec<f64>,
    _listeners: [EventListener; 2],
}

impl SliderControl {
    pub fn new(field: &Field, number_box: &Element, slider: Slider, quantity: Quantity) -> Self {
        let stops = stops(slider, quantity);
        let readout = dom::add(&field.body, "span", "readout");
        dom::set(&readout, "aria-hidden", "true");
        let input = dom::add(&field.body, "input", "");
        let last = (stops.len() - 1).to_string();
        dom::set_all(&input, &[("type", "range"), ("max", &last), ("data-slider", field.name)]);
        dom::set(&input, "aria-labelledby", &field.label.id());
        let _listeners = [("input", Stage::Changing), ("change", Stage::Done)].map(|(kind, stage)| {
            let (name, slider, number_box, stops) = (field.name, input.clone(), number_box.clone(), stops.clone());
            dom::listen(&input, kind, move |_| {
                let text = stops[dom::value(&slider).parse().unwrap_or(0)].to_string();
                dom::set_value(&number_box, &text);
                page::edit(name, &text, stage);
            })
        });
        Self { input, readout, stops, _listeners }
    }

    /// A word such as `unlimited` puts the slider at its far end.
    pub fn reflect(&self, canonical: &str) {
        let number = number::read(canonical, Quantity::Amount, Source::Shared).ok().map(|number| to_float(&number));
        let last = self.stops.len() - 1;
        let position = number.map_or(last, |number| self.stops.partition_point(|stop| *stop < number).min(last));
        dom::set_value(&self.input, &position.to_string());
        dom::set(&self.input, "aria-valuetext", canonical);
        dom::style(&self.input, "--filled", &format!("{}%", position * 100 / last.max(1)));
        let long = number.filter(|number| *number >= 10_000.0);
        dom::write(&self.readout, &long.map(|number| dom::text().tick(number, Unit::Number)).unwrap_or_default());
    }
}

/// Every value that the slider can give, ascending, each of which prints as a short decimal.
pub fn stops(slider: Slider, quantity: Quantity) -> Vec<f64> {
    let tidy = |number: f64| (number * 1e6).round() / 1e6;
    match slider {
        Slider::Linear { min, max, step } => {
            (0..=((max - min) / step).round() as u32).map(|index| tidy(min + step * f64::from(index))).collect()
        }
        Slider::Log { min, max } => {
            let mut stops = vec![min];
            let mut tenth = if quantity == Quantity::Count { 0.1 } else { 1e-4 };
            while tenth * 10.0 < max {
                let small_counts = (1..10).map(|count| f64::from(count) * 10.0);
                let is_first = quantity == Quantity::Count && tenth < 1.0;
                let decade: Vec<f64> = if is_first { small_counts.collect() } else { DECADE.to_vec() };
                stops
                    .extend(decade.iter().map(|tenths| tidy(tenths * tenth)).filter(|stop| min < *stop && *stop < max));
                tenth = tidy(tenth * 10.0);
            }
            stops.push(max);
            stops
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(slider: Slider, quantity: Quantity) -> String {
        stops(slider, quantity).iter().map(f64::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn stops_are_round_numbers() {
        assert_eq!(written(Slider::Log { min: 2.0, max: 30.0 }, Quantity::Count), "2 3 4 5 6 7 8 9 10 12 15 20 25 30");
        assert_eq!(written(Slider::Log { min: 0.05, max: 0.15 }, Quantity::Share), "0.05 0.06 0.08 0.1 0.12 0.15");
        assert_eq!(written(Slider::Linear { min: 0.0, max: 0.4, step: 0.1 }, Quantity::Share), "0 0.1 0.2 0.3 0.4");
        assert!(written(Slider::Log { min: 1.0, max: 1e10 }, Quantity::Count).ends_with(" 8000000000 10000000000"));
    }
}
