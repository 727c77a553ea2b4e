//! A die, drawn as its faces side by side.

use crate::geometry::{Point, Rect};
use crate::lettering::{Font, STRONG};
use crate::look::Paint;
use crate::scene::{Align, Label, Scene, Shape};

/// The least side of a face that can be read.
pub const SMALLEST_SIDE: f64 = 12.0;
const SMALLEST_SIDE_FOR_PIPS: f64 = 16.0;
const GAP: f64 = 2.0;
/// Each has a twin across the middle. They come into use as a face's number rises by two.
const PIPS: [Point; 4] = [[1.0, -1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]];

/// How the dice of one picture are drawn.
#[derive(Clone, Copy)]
pub struct Tiling {
    side: f64,
    has_pips: bool,
}

impl Tiling {
    /// Where any number needs more than nine pips, all are written.
    pub fn new(dice: &[Vec<String>], side: f64) -> Self {
        let are_digits = dice.iter().flatten().all(|face| matches!(face.as_bytes(), [b'0'..=b'9']));
        Self { side, has_pips: are_digits && side >= SMALLEST_SIDE_FOR_PIPS }
    }

    fn font(self) -> Font {
        Font { size: (self.side * 0.52).max(8.5), ..STRONG }
    }

    /// The columns, and the step from one face to the next.
    fn grid(self, faces: &[String]) -> (usize, Point) {
        let columns = if faces.len() == 4 { 2 } else { faces.len().clamp(1, if faces.len() > 9 { 4 } else { 3 }) };
        (columns, [self.side.max(self.font().widest(faces) + 2.0) + GAP, self.side + GAP])
    }

    /// The room that the largest of the dice needs.
    pub fn size(self, dice: &[Vec<String>]) -> Point {
        dice.iter().fold([0.0; 2], |[width, height], faces| {
            let (columns, [across, down]) = self.grid(faces);
            [width.max(columns as f64 * across), height.max(faces.len().div_ceil(columns) as f64 * down)]
        })
    }

    /// Draws a die downward from the middle of its top edge.
    pub fn draw(self, scene: &mut Scene, faces: &[String], [x, top]: Point, hue: Paint) {
        let ((columns, [across, down]), theme) = (self.grid(faces), scene.theme);
        for (nth, face) in faces.iter().enumerate() {
            let column = (nth % columns) as f64 - (columns - 1) as f64 / 2.0;
            let at = [x + column * across, top + ((nth / columns) as f64 + 0.5) * down];
            let (tile, edge) = (Rect::around(at, across - GAP, self.side), (self.side * 0.06).max(1.0));
            scene.shapes.push(rounded(tile, hue));
            scene.shapes.push(rounded(tile.grown(-edge, -edge), theme.paper().towards(hue, 0.13)));
            if self.has_pips {
                self.draw_pips(scene, usize::from(face.as_bytes()[0] - b'0'), at);
            } else {
                // Faces don't overlap, so these need no search for room.
                scene
                    .labels
                    .extend((!scene.bare).then(|| Label::new(face, at, Align::Centre, self.font(), theme.ink())));
            }
        }
    }

    fn draw_pips(self, scene: &mut Scene, count: usize, [x, y]: Point) {
        let reach = self.side * 0.25;
        for sign in [reach, -reach] {
            for [across, down] in PIPS[..count / 2].iter().chain((count % 2 == 1 && sign > 0.0).then_some(&[0.0; 2])) {
                let at = [x + across * sign, y + down * sign];
                scene.shapes.push(Shape::Circle(at, self.side * 0.088, None, scene.theme.ink()));
            }
        }
    }
}

fn rounded(rect: Rect, paint: Paint) -> Shape {
    let (radius, [x, y]) = (rect.height() * 0.22, rect.centre());
    let corner = |nth: u32| {
        let (sine, cosine) = libm::sincos(f64::from(nth / 4 * 3 + nth % 4) * std::f64::consts::FRAC_PI_6);
        let [across, down] = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]][nth as usize / 4];
        [
            x + across * (rect.width() / 2.0 - radius) + cosine * radius,
            y + down * (rect.height() / 2.0 - radius) + sine * radius,
        ]
    };
    Shape::Polygon((0..16).map(corner).collect(), paint)
}
