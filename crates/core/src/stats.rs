//! Estimates and their 95% intervals, from integer tallies.

use dashu_int::IBig;
use serde::{Deserialize, Serialize};

use crate::fraction::{Fraction, to_float};

/// The normal law's 97.5% point.
pub const Z_95: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// Absent where the sample is too small to tell.
    pub spread: Option<Spread>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub stderr: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A chance, with Wilson's interval, which keeps its width at 0 and 1.
    pub fn of_chance(hits: u64, trials: u64) -> Option<Self> {
        (trials > 0).then(|| Self::of_share(hits as f64 / trials as f64, trials as f64))
    }

    /// The same for a share of `n` independent trials, which may be an effective number.
    pub fn of_share(share: f64, n: f64) -> Self {
        let z2 = Z_95 * Z_95;
        let variance = share * (1.0 - share) / n;
        let centre = (share + z2 / (2.0 * n)) / (1.0 + z2 / n);
        let reach = Z_95 * libm::sqrt(variance + z2 / (4.0 * n * n)) / (1.0 + z2 / n);
        let low = if share == 0.0 { 0.0 } else { centre - reach };
        let high = if share == 1.0 { 1.0 } else { centre + reach };
        Self { value: share, spread: Some(Spread { stderr: libm::sqrt(variance), low, high }) }
    }

    /// A value whose standard error was itself estimated from `samples` values: Student's interval.
    pub fn with_stderr(value: f64, stderr: f64, samples: u64) -> Self {
        let spread = (samples > 1).then(|| {
            let reach = student_95(samples - 1) * stderr;
            Spread { stderr, low: value - reach, high: value + reach }
        });
        Self { value, spread }
    }

    /// The same estimate in a unit `divisor` times as large.
    pub fn divided_by(self, divisor: f64) -> Self {
        let spread = self.spread.map(|Spread { stderr, low, high }| Spread {
            stderr: stderr / divisor,
            low: low / divisor,
            high: high / divisor,
        });
        Self { value: self.value / divisor, spread }
    }

    /// Cuts the interval to the values that the quantity can take.
    pub fn within(self, least: f64, most: f64) -> Self {
        let cut = |spread: Spread| Spread { low: spread.low.max(least), high: spread.high.min(most), ..spread };
        Self { spread: self.spread.map(cut), ..self }
    }
}

/// The 97.5% point of Student's law.
pub fn student_95(freedom: u64) -> f64 {
    const FEW: [f64; 8] = [12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912, 2.364_624, 2.306_004];
    // Fisher's expansion in 1/freedom (Abramowitz and Stegun 26.7.5), evaluated at Z_95.
    const SERIES: [f64; 4] = [2.372_271, 2.822_499, 2.555_850, 1.589_534];
    match freedom {
        1..=8 => FEW[freedom as usize - 1],
        _ => Z_95 + SERIES.iter().rev().fold(0.0, |higher, term| (higher + term) / freedom as f64),
    }
}

/// Exact sums of the first four powers of a sample, so that blocks merge alike in any order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    count: u64,
    sums: [IBig; 4],
}

impl Moments {
    /// Records that `value` came up `times` times. This is too slow to call once a trial.
    pub fn add(&mut self, value: impl Into<IBig>, times: u64) {
        let value = value.into();
        let mut term = IBig::from(times);
        for sum in &mut self.sums {
            term *= &value;
            *sum += &term;
        }
        self.count += times;
    }

    /// The moments of `count` whole numbers, from the sums of the powers of their distances from `centre`.
    pub fn around(centre: u64, count: u64, distances: [f64; 4]) -> Self {
        let mut sums = vec![IBig::from(count)];
        sums.extend(distances.map(|sum| IBig::try_from(sum).expect("sums of whole floats are whole")));
        // Each pass multiplies by one more factor of (distance + centre), as in Pascal's triangle.
        for pass in 1..sums.len() {
            for power in (pass..sums.len()).rev() {
                let lower = &sums[power - 1] * IBig::from(centre);
                sums[power] += lower;
            }
        }
        Self { count, sums: std::array::from_fn(|index| sums[index + 1].clone()) }
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        for (sum, more) in self.sums.iter_mut().zip(&other.sums) {
            *sum += more;
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> Option<Estimate> {
        let [mean, second, _] = self.central()?;
        let stderr = libm::sqrt(second / (self.count - 1).max(1) as f64);
        Some(Estimate::with_stderr(mean, stderr, self.count))
    }

    /// The unbiased variance, whose own error comes from the fourth moment.
    pub fn variance(&self) -> Option<Estimate> {
        let [_, second, fourth] = self.central().filter(|_| self.count > 1)?;
        let n = self.count as f64;
        let variance = second * n / (n - 1.0);
        let error = (fourth - variance * variance * (n - 3.0) / (n - 1.0)) / n;
        Some(Estimate::with_stderr(variance, libm::sqrt(error.max(0.0)), self.count).within(0.0, f64::MAX))
    }

    /// The mean, and the second and fourth moments about it, cancelled exactly before rounding.
    fn central(&self) -> Option<[f64; 3]> {
        if self.count == 0 {
            return None;
        }
        let [m1, m2, m3, m4] = self.sums.clone().map(|sum| Fraction::from_parts(sum, self.count.into()));
        let times = |factor: u8| Fraction::from(factor);
        let square = &m1 * &m1;
        let fourth = m4 - times(4) * &m1 * m3 + times(6) * &square * &m2 - times(3) * &square * &square;
        Some([to_float(&m1), to_float(&(m2 - square)), to_float(&fourth)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    /// The published values have four places.
    const SLACK: f64 = 5e-5;

    #[test]
    fn wilson_matches_newcombes_worked_examples() {
        for (hits, trials, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)] {
            let spread = Estimate::of_chance(hits, trials).unwrap().spread.unwrap();
            assert_near(spread.low, low, SLACK);
            assert_near(spread.high, high, SLACK);
        }
        assert_near(Estimate::of_chance(20, 100).unwrap().spread.unwrap().stderr, 0.04, SLACK);
        assert_eq!(Estimate::of_chance(7, 7).unwrap().spread.unwrap().high, 1.0);
        assert_eq!(Estimate::of_chance(0, 0), None);
    }

    #[test]
    fn student_matches_the_tables() {
        for (freedom, point) in [(1, 12.7062), (8, 2.3060), (9, 2.26216), (19, 2.09302), (120, 1.97993)] {
            assert_near(student_95(freedom), point, SLACK);
        }
    }

    #[test]
    fn moments_survive_a_huge_offset() {
        let offset = 10i128.pow(25);
        let (mut moments, mut rest) = (Moments::default(), Moments::default());
        moments.add(offset + 1, 3);
        rest.add(offset + 6, 2);
        moments.merge(&rest);
        assert_near(moments.mean().unwrap().spread.unwrap().stderr, 1.5f64.sqrt(), SLACK);
        let variance = moments.variance().unwrap();
        assert_near(variance.value, 7.5, SLACK);
        assert_near(variance.spread.unwrap().stderr, ((42.0 - 7.5 * 7.5 / 2.0) / 5.0f64).sqrt(), SLACK);
        assert_near(variance.spread.unwrap().low, 2.8749, SLACK);
    }

    #[test]
    fn a_variance_has_no_interval_below_zero() {
        let mut moments = Moments::default();
        moments.add(0, 4);
        moments.add(9, 1);
        assert_eq!(moments.variance().unwrap().spread.unwrap().low, 0.0);
    }

    #[test]
    fn moments_around_a_centre_are_those_of_the_values() {
        let mut moments = Moments::default();
        moments.add(1002, 2);
        moments.add(997, 1);
        assert_eq!(Moments::around(1000, 3, [1.0, 17.0, -11.0, 113.0]), moments);
    }

    #[test]
    fn one_value_has_a_mean_and_nothing_else() {
        let mut moments = Moments::default();
        assert_eq!(moments.mean(), None);
        moments.add(4, 1);
        assert_eq!(moments.mean(), Some(Estimate { value: 4.0, spread: None }));
        assert_eq!(moments.variance(), None);
    }

    #[test]
    fn an_interval_is_cut_to_what_is_possible() {
        let spread = Estimate::with_stderr(0.5, 1.0, 100).within(0.0, 1.0).spread.unwrap();
        assert_eq!([spread.low, spread.high, spread.stderr], [0.0, 1.0, 1.0]);
    }
}
