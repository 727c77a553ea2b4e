//! Draws on a canvas at the screen's own pixel density, which plotters knows nothing of.

use std::cell::Cell;

use plotters_canvas::CanvasBackend;
use saikoro_charts::{Look, Theme};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement};

use crate::dom;

const SUBPIXELS: u32 = 4;

thread_local! {
    static LAYOUTS: Cell<u32> = const { Cell::new(1) };
}

/// Measuring an element makes the browser lay the page out, so sizes are kept until this is called.
pub fn forget_sizes() {
    LAYOUTS.set(LAYOUTS.get() + 1);
}

/// Changes whenever a kept size may have.
pub fn layout_number() -> u32 {
    LAYOUTS.get()
}

/// How charts look on this screen, in the reader's theme.
pub fn look() -> Look {
    let is = |attribute, value| dom::root().get_attribute(attribute).as_deref() == Some(value);
    Look {
        density: dom::window().device_pixel_ratio().max(1.0),
        subpixels: SUBPIXELS,
        type_scale: if is("data-view", "large") { 1.5 } else { 1.0 },
        ..Look::new(if is("data-theme", "dark") { Theme::Dark } else { Theme::Light })
    }
}

/// Gives a canvas a size in CSS pixels, and returns a backend that draws in the subpixels of [`look`].
pub fn backend(canvas: &Element, (width, height): (f64, f64), density: f64) -> CanvasBackend {
    let canvas: &HtmlCanvasElement = canvas.unchecked_ref();
    let size = [width, height].map(|length| (length * density).round() as u32);
    if size != [canvas.width(), canvas.height()] {
        canvas.set_width(size[0]);
        canvas.set_height(size[1]);
    }
    let (context, shrink) = (context(canvas), f64::from(SUBPIXELS).recip());
    context.set_transform(shrink, 0.0, 0.0, shrink, 0.0, 0.0).unwrap_throw();
    // Mitred corners would put spikes on a noisy line, and round ones are slow to paint.
    context.set_line_join("bevel");
    CanvasBackend::with_canvas_object(canvas.clone()).unwrap_throw()
}

pub fn context(canvas: &HtmlCanvasElement) -> CanvasRenderingContext2d {
    canvas.get_context("2d").ok().flatten().unwrap_throw().unchecked_into()
}
