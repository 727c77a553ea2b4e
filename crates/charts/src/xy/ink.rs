//! Keeps labels off the series.

use crate::geometry::{Rect, between, distance};
use crate::scene::Shape;

/// The side of the squares in which ink is recorded.
const GRAIN: f64 = 4.0;

/// Roughly where the series lie, so that labels can keep off them.
pub struct Ink {
    columns: usize,
    inked: Vec<bool>,
}

impl Ink {
    pub fn new(size: [f64; 2], shapes: &[Shape]) -> Self {
        let [columns, rows] = size.map(|side| (side / GRAIN) as usize + 1);
        let mut ink = Self { columns, inked: vec![false; columns * rows] };
        for shape in shapes {
            match shape {
                Shape::Box(rect, _) => ink.cover(*rect),
                Shape::Circle(centre, radius, ..) => ink.cover(Rect::around(*centre, 2.0 * radius, 2.0 * radius)),
                Shape::Path(path, ..) | Shape::Polygon(path, _) => {
                    for pair in path.windows(2) {
                        let steps = (distance(pair[0], pair[1]) / GRAIN) as u32 + 1;
                        for step in 0..steps {
                            let at = between(pair[0], pair[1], f64::from(step) / f64::from(steps));
                            ink.cover(Rect::around(at, 0.0, 0.0));
                        }
                    }
                }
            }
        }
        ink
    }

    fn squares(columns: usize, rect: Rect) -> impl Iterator<Item = usize> {
        let [left, top, right, bottom] = [rect.left, rect.top, rect.right, rect.bottom].map(|at| (at / GRAIN) as usize);
        (top..=bottom).flat_map(move |row| (left..=right.min(columns - 1)).map(move |column| row * columns + column))
    }

    fn cover(&mut self, rect: Rect) {
        for square in Self::squares(self.columns, rect) {
            if let Some(inked) = self.inked.get_mut(square) {
                *inked = true;
            }
        }
    }

    pub fn under(&self, rect: Rect) -> usize {
        Self::squares(self.columns, rect).filter(|square| self.inked.get(*square) == Some(&true)).count()
    }
}
