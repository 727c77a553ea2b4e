//! The link as a QR code.

use qrcodegen::{QrCode, QrCodeEcc};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::{canvas, dom};

/// The blank margin that scanners need, in modules.
const QUIET_ZONE: i32 = 4;
/// In CSS pixels: a long link has more modules, and a camera across a room needs each to be this large.
const MODULE: f64 = 6.0;
const LEAST_SIDE: f64 = 280.0;

/// Each module is a whole number of the screen's own pixels, as uneven ones don't scan.
pub fn draw(url: &str) {
    let code = QrCode::encode_binary(url.as_bytes(), QrCodeEcc::Low).ok();
    dom::flag(&dom::by_id("qr"), "hidden", code.is_none());
    dom::flag(&dom::by_id("qr-too-long"), "hidden", code.is_some());
    let Some(code) = code else { return };
    let canvas: HtmlCanvasElement = dom::by_id("qr-code").unchecked_into();
    let side = code.size() + 2 * QUIET_ZONE;
    let (density, room) = (canvas::look().density, f64::from(dom::by_id("qr").client_width()));
    let wanted = (MODULE * f64::from(side)).max(LEAST_SIDE).min(room);
    let module = (wanted * density / f64::from(side)).floor().max(1.0);
    let pixels = module as u32 * side as u32;
    canvas.set_width(pixels);
    canvas.set_height(pixels);
    dom::style(&canvas, "width", &format!("{}px", f64::from(pixels) / density));
    let context = canvas::context(&canvas);
    context.scale(module, module).unwrap_throw();
    context.set_fill_style_str("#fff");
    context.fill_rect(0.0, 0.0, side.into(), side.into());
    context.set_fill_style_str("#000");
    for (x, y) in (0..side * side).map(|index| (index % side, index / side)) {
        if code.get_module(x - QUIET_ZONE, y - QUIET_ZONE) {
            context.fill_rect(x.into(), y.into(), 1.0, 1.0);
        }
    }
}
