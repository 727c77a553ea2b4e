//! Estimates and their 95% intervals, and how large a sample those take.

#[cfg(test)]
mod calibration;
mod estimate;
mod moments;
mod shape;

pub use self::estimate::{Estimate, Spread, Z_95, student_95};
pub use self::moments::Moments;
pub use self::shape::Shape;
