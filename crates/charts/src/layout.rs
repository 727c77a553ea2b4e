//! Where things were drawn, for the pointer and the arrow keys.

use crate::geometry::{Point, Rect, distance};
use crate::scale::Scale;

/// How far outside the plot a pointer still finds a stop.
const REACH: f64 = 16.0;

/// What a stop stands for, by its place in the chart.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// Every series at this x.
    Column(f64),
    Point {
        series: usize,
        index: usize,
    },
    Cell {
        row: usize,
        column: usize,
    },
    Edge(usize),
}

pub(crate) struct Stop {
    pub at: Point,
    pub target: Target,
}

pub struct Layout {
    pub(crate) plot: Rect,
    pub(crate) stops: Vec<Stop>,
    pub(crate) x: Option<Scale>,
    /// The indices of the series that are switched on.
    pub(crate) shown: Vec<usize>,
    /// CSS pixels to a unit of the scene.
    pub(crate) magnification: f64,
}

impl Layout {
    pub(crate) fn new(plot: Rect, stops: Vec<Stop>) -> Self {
        Self { plot, stops, x: None, shown: Vec::new(), magnification: 1.0 }
    }

    pub(crate) fn magnified(self, magnification: f64) -> Self {
        Self { magnification, ..self }
    }

    /// How many places have values to show. They are numbered in reading order.
    pub fn stops(&self) -> usize {
        self.stops.len()
    }

    /// The stop that a pointer means, unless it is well outside the plot.
    pub fn nearest(&self, x: f64, y: f64) -> Option<usize> {
        let pointer = [x / self.magnification, y / self.magnification];
        if !self.plot.grown(REACH, REACH).contains(pointer) {
            return None;
        }
        let distances = self.stops.iter().map(|stop| match stop.target {
            Target::Column(_) => (stop.at[0] - pointer[0]).abs(),
            _ => distance(stop.at, pointer),
        });
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Left, top, width and height.
    pub fn plot_area(&self) -> [f64; 4] {
        [self.plot.left, self.plot.top, self.plot.width(), self.plot.height()].map(|length| length * self.magnification)
    }

    /// The x under a pixel, or the nearer end of the axis. None without an x axis.
    pub fn x_at(&self, pixel: f64) -> Option<f64> {
        Some(self.x?.value(pixel / self.magnification))
    }

    /// None for an x that is off the axis.
    pub fn pixel_at(&self, x: f64) -> Option<f64> {
        Some(self.x?.pixel(x)? * self.magnification)
    }
}
