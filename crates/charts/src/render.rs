//! Hands a scene to plotters.

use plotters::element::{Circle, PathElement, Polygon, Rectangle, Text};
use plotters::prelude::{DrawingBackend, IntoDrawingArea, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBAColor, ShapeStyle, TextStyle};

use crate::envelope::envelope;
use crate::geometry::{Point, Rect};
use crate::lettering::FAMILY;
use crate::look::{Look, Paint};
use crate::scene::{Align, Label, Scene, Shape};

/// plotters takes only whole coordinates, so an SVG has this many to a pixel.
const SVG_DENSITY: f64 = 4.0;
/// plotters' SVG backend divides every font size by this.
const SVG_FONT_DIVISOR: f64 = 1.24;

type Pixel = (i32, i32);

/// From a scene's units to a backend's.
struct Device {
    scale: f64,
    font_scale: f64,
    family: &'static str,
    /// Where the backend has pixels, how many of its units make one.
    subpixels: Option<u32>,
}

pub fn paint<B: DrawingBackend>(backend: B, scene: &Scene, look: &Look) {
    let scale = look.density * look.type_scale * f64::from(look.subpixels);
    paint_on(backend, scene, &Device { scale, font_scale: scale, family: FAMILY, subpixels: Some(look.subpixels) });
}

pub fn svg(scene: &Scene, look: &Look) -> String {
    let scale = SVG_DENSITY * look.type_scale;
    let [width, height] = scene.size.map(|side| (side * look.type_scale - 1e-6).ceil() as u32);
    let inner = (width * SVG_DENSITY as u32, height * SVG_DENSITY as u32);
    let mut svg = String::new();
    let device = Device { scale, font_scale: scale * SVG_FONT_DIVISOR, family: "inherit", subpixels: None };
    paint_on(SVGBackend::with_string(&mut svg, inner), scene, &device);
    // The backend has no way to set these, nor a size other than the viewBox's.
    let root = format!(r#"<svg width="{width}" height="{height}" font-family="{FAMILY}" stroke-linejoin="round" "#);
    svg.replace_range(..svg.find("viewBox").unwrap_or(0), &root);
    svg
}

/// A shape that a backend fails to draw is left out, as nothing better can be done about it.
fn paint_on<B: DrawingBackend>(backend: B, scene: &Scene, device: &Device) {
    let (width, height) = backend.get_size();
    let [right, bottom] = [width, height].map(|side| side as i32 * (device.unit() - 1));
    let area = backend.into_drawing_area().margin(0, -bottom, 0, -right);
    if let Some(paper) = scene.paper {
        let _ = area.fill(&colour(paper));
    }
    for shape in &scene.shapes {
        let _ = match shape {
            Shape::Box(rect, paint) => area.draw(&Rectangle::new(device.corners(*rect), device.style(*paint, None))),
            Shape::Path(path, width, paint) => match device.subpixels.and_then(|_| envelope(path, *width)) {
                Some(outline) => area.draw(&Polygon::new(device.path(&outline), device.style(*paint, None))),
                None => area.draw(&PathElement::new(device.path(path), device.style(*paint, Some(*width)))),
            },
            Shape::Polygon(path, paint) => area.draw(&Polygon::new(device.path(path), device.style(*paint, None))),
            Shape::Circle(centre, radius, outline, paint) => {
                area.draw(&Circle::new(device.pixel(*centre), device.length(*radius), device.style(*paint, *outline)))
            }
        };
    }
    for label in &scene.labels {
        // Both backends centre on the small letters, which sets digits and capitals a little high.
        let at = device.pixel([label.at[0], label.at[1] + 0.07 * label.font.size]);
        let _ = area.draw(&Text::new(label.text.as_str(), at, device.text_style(label)));
    }
    let _ = area.present();
}

fn colour(Paint { rgb: [red, green, blue], opacity }: Paint) -> RGBAColor {
    RGBAColor(red, green, blue, opacity)
}

impl Device {
    fn pixel(&self, point: Point) -> Pixel {
        point.map(|along| (along * self.scale).round() as i32).into()
    }

    fn length(&self, length: f64) -> i32 {
        ((length * self.scale).round() as i32).max(1)
    }

    fn unit(&self) -> i32 {
        self.subpixels.unwrap_or(1) as i32
    }

    /// A box lies on whole pixels. A thin one keeps its thickness wherever it falls, and never vanishes.
    fn corners(&self, rect: Rect) -> [Pixel; 2] {
        let whole = |along: f64| (along * self.scale / f64::from(self.unit())).round() as i32 * self.unit();
        let end = |near: f64, far: f64| {
            if far - near <= 2.0 { whole(near) + whole(far - near).max(self.unit()) } else { whole(far) }
        };
        [(whole(rect.left), whole(rect.top)), (end(rect.left, rect.right), end(rect.top, rect.bottom))]
    }

    fn path(&self, path: &[Point]) -> Vec<Pixel> {
        let mut pixels: Vec<Pixel> = path.iter().map(|point| self.pixel(*point)).collect();
        pixels.dedup();
        pixels
    }

    fn style(&self, paint: Paint, outline: Option<f64>) -> ShapeStyle {
        match outline {
            Some(width) => colour(paint).stroke_width(self.length(width) as u32),
            None => colour(paint).filled(),
        }
    }

    fn text_style(&self, label: &Label) -> TextStyle<'static> {
        let weight = if label.font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let side = match label.align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        TextStyle {
            font: FontDesc::new(FontFamily::Name(self.family), label.font.size * self.font_scale, weight),
            color: colour(label.paint).to_backend_color(),
            pos: Pos::new(side, VPos::Center),
        }
    }
}
