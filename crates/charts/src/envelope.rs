//! A dense zigzag as the area that it inks. A canvas fills that several times faster than it strokes the line.

use crate::geometry::{Point, length};

/// A line with fewer points, or shorter than this many times its span, is cheap to stroke.
const FEWEST_POINTS: usize = 150;
const LEAST_ROUGHNESS: f64 = 1.5;

/// The outline of a line `width` wide, to a pixel, if it is a dense zigzag from left to right.
pub fn envelope(path: &[Point], width: f64) -> Option<Vec<Point>> {
    let (left, right) = (path.first()?[0], path.last()?[0]);
    let runs_forward = path.windows(2).all(|pair| pair[0][0] <= pair[1][0]);
    if path.len() < FEWEST_POINTS
        || !runs_forward
        || right - left < 1.0
        || length(path) < LEAST_ROUGHNESS * (right - left)
    {
        return None;
    }
    let columns = (right - left).ceil() as usize;
    let (reach, mut first) = (width / 2.0, 0);
    let (mut tops, mut bottoms) = (Vec::new(), Vec::new());
    for x in (0..=columns).map(|column| (left + column as f64).min(right)) {
        // Every point of the line lies within half a pixel of some column.
        let (from, to) = (x - 0.5, x + 0.5);
        while path[first + 1][0] < from {
            first += 1;
        }
        let (mut top, mut bottom) = (f64::INFINITY, f64::NEG_INFINITY);
        for pair in path[first..].windows(2).take_while(|pair| pair[0][0] <= to) {
            let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
            let at = |x: f64| y0 + (y1 - y0) * (x - x0) / (x1 - x0);
            for y in [if x0 < from { at(from) } else { y0 }, if x1 > to { at(to) } else { y1 }] {
                (top, bottom) = (top.min(y), bottom.max(y));
            }
        }
        tops.push([x, top - reach]);
        bottoms.push([x, bottom + reach]);
    }
    tops.extend(bottoms.iter().rev());
    Some(tops)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(points: u32, y: impl Fn(u32) -> f64) -> Vec<Point> {
        (0..points).map(|index| [10.0 + f64::from(index) * 0.4, y(index)]).collect()
    }

    #[test]
    fn it_holds_every_point_and_keeps_close_to_the_line() {
        let path = line(500, |index| f64::from(index * index % 7) + if index == 300 { 90.0 } else { 0.0 });
        let outline = envelope(&path, 1.0).unwrap();
        let (tops, bottoms) = outline.split_at(outline.len() / 2);
        let columns: Vec<_> =
            tops.iter().zip(bottoms.iter().rev()).map(|(top, bottom)| (top[0], top[1], bottom[1])).collect();
        for [x, y] in path {
            assert!(columns.iter().any(|(at, top, bottom)| (at - x).abs() <= 0.5 && *top < y && y < *bottom), "{x}");
        }
        assert!(columns.iter().all(|(at, top, bottom)| *top >= -0.5 && (*bottom <= 4.5 || (at - 130.0).abs() < 1.0)));
    }

    #[test]
    fn a_smooth_short_or_looping_line_has_none() {
        assert_eq!(envelope(&line(500, |index| f64::from(index) * 0.1), 1.0), None);
        assert_eq!(envelope(&line(20, |index| f64::from(index % 2) * 9.0), 1.0), None);
        let mut looping = line(500, |index| f64::from(index % 2) * 9.0);
        looping.swap(100, 200);
        assert_eq!(envelope(&looping, 1.0), None);
    }
}
