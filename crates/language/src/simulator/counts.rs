//! How often a result took each value.

use serde::{Deserialize, Serialize};

use crate::{Number, Value, limits};

/// The exponents of 2 that a bin's width may have. The widest leaves two bins, either side of 0.
const BIN_EXPONENTS: std::ops::Range<i32> = -128..limits::NUMBER_BITS as i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Truth,
    Word,
}

/// It comes out the same however its plays were split, and in whatever order the parts were merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    values: Vec<(Value, u64)>,
    /// The least exponent that leaves few enough bins, if there are too many values.
    bins: Option<i32>,
    power_sums: [Number; 4],
    extremes: Option<(Number, Number)>,
}

impl Kind {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Number(_) => Self::Number,
            Value::Truth(_) => Self::Truth,
            _ => Self::Word,
        }
    }
}

impl Default for Counts {
    fn default() -> Self {
        Self { values: Vec::new(), bins: None, power_sums: [Number::ZERO; 4], extremes: None }
    }
}

impl Counts {
    /// `None` until a play has been counted.
    pub fn kind(&self) -> Option<Kind> {
        self.values.first().map(|(value, _)| Kind::of(value))
    }

    pub fn total(&self) -> u64 {
        self.values.iter().map(|(_, count)| count).sum()
    }

    /// Sorted. Where there is a [`bin_width`](Self::bin_width), each stands for the numbers from it up to that much more.
    pub fn values(&self) -> &[(Value, u64)] {
        &self.values
    }

    /// A power of 2, once there are more than [`limits::DISTINCT_VALUES`] numbers.
    pub fn bin_width(&self) -> Option<Number> {
        self.bins.map(power_of_two)
    }

    /// The least and the greatest value, whatever the bins.
    pub fn extremes(&self) -> Option<(Number, Number)> {
        self.extremes.clone()
    }

    /// The sums of the values, their squares, their cubes and their fourth powers, whatever the bins. They are exact, except
    /// that a value whose denominator is over 1,000 is first cut to 64 significant bits.
    pub fn power_sums(&self) -> [Number; 4] {
        self.power_sums.clone()
    }

    /// Adds sorted, distinct values.
    pub(super) fn add(&mut self, values: Vec<(Value, u64)>) {
        let mut more = Self::default();
        for (value, count) in &values {
            let Ok(number) = value.number() else { continue };
            let base = with_small_or_binary_denominator(&number);
            let mut term = Number::whole(*count as i64);
            for sum in &mut more.power_sums {
                term = &term * &base;
                *sum = &*sum + &term;
            }
            more.extremes = Some((more.extremes.map_or(number.clone(), |(least, _)| least), number));
        }
        self.merge(Self { values, ..more });
    }

    pub(super) fn merge(&mut self, mut other: Self) {
        for (sum, more) in self.power_sums.iter_mut().zip(&other.power_sums) {
            *sum = &*sum + more;
        }
        self.extremes = match (self.extremes.take(), other.extremes.take()) {
            (Some((a, b)), Some((c, d))) => Some((a.min(c), b.max(d))),
            (one, other) => one.or(other),
        };
        if let Some(exponent) = self.bins.max(other.bins) {
            self.widen(exponent);
            other.widen(exponent);
        }
        let mut others = other.values.into_iter().peekable();
        for entry in std::mem::take(&mut self.values) {
            while let Some(before) = others.next_if(|other| other.0 <= entry.0) {
                append(&mut self.values, before);
            }
            append(&mut self.values, entry);
        }
        others.for_each(|after| self.values.push(after));
        if self.values.len() > limits::DISTINCT_VALUES && self.kind() == Some(Kind::Number) {
            self.widen(self.narrowest_bins());
        }
    }

    /// Wider bins are never more, so the search can halve.
    fn narrowest_bins(&self) -> i32 {
        let (mut least, mut most) = (self.bins.map_or(BIN_EXPONENTS.start, |exponent| exponent + 1), BIN_EXPONENTS.end);
        // Whole numbers are as many in any bins up to 1 wide.
        if self.values.iter().all(|(value, _)| matches!(value, Value::Number(number) if number.is_whole())) {
            least = least.max(1);
        }
        let mut reach = 0;
        while least < most {
            let middle = (least + reach).min(least + (most - least) / 2);
            if binned(&self.values, middle).len() <= limits::DISTINCT_VALUES {
                most = middle;
            } else {
                (least, reach) = (middle + 1, 2 * reach + 1);
            }
        }
        least
    }

    fn widen(&mut self, exponent: i32) {
        if self.bins.replace(exponent) != Some(exponent) {
            self.values = binned(&self.values, exponent);
        }
    }
}

fn append(values: &mut Vec<(Value, u64)>, entry: (Value, u64)) {
    match values.last_mut() {
        Some((last, count)) if *last == entry.0 => *count += entry.1,
        _ => values.push(entry),
    }
}

fn binned(values: &[(Value, u64)], exponent: i32) -> Vec<(Value, u64)> {
    let (width, per_unit) = (power_of_two(exponent), power_of_two(-exponent));
    let mut bins = Vec::new();
    for (value, count) in values {
        let start = if let Value::Number(number) = value {
            (&(number * &per_unit).floor() * &width).into()
        } else {
            value.clone()
        };
        append(&mut bins, (start, *count));
    }
    bins
}

fn power_of_two(exponent: i32) -> Number {
    let (power, one) = (dashu_int::UBig::ONE << exponent.unsigned_abs() as usize, dashu_int::UBig::ONE);
    let (above, below) = if exponent < 0 { (one, power) } else { (power, one) };
    dashu_ratio::RBig::from_parts(above.into(), below).into()
}

/// Sums over ever more denominators would grow without bound.
fn with_small_or_binary_denominator(number: &Number) -> Number {
    if number.is_whole() {
        return number.clone();
    }
    let (above, below) = number.abs().to_ratio().into_parts();
    if below <= 1000u16.into() {
        return number.clone();
    }
    let exponent = dashu_base::BitTest::bit_len(&above) as i32 - dashu_base::BitTest::bit_len(&below) as i32 - 64;
    &(number * &power_of_two(-exponent)).floor() * &power_of_two(exponent)
}
