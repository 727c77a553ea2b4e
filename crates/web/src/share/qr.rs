//! The link as a QR code.

use qrcodegen::{QrCode, QrCodeEcc};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::{canvas, dom};

/// The blank margin that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

/// One pixel to a module. The style sheet enlarges it without smoothing.
pub fn draw(url: &str) {
    let code = QrCode::encode_binary(url.as_bytes(), QrCodeEcc::Low).ok();
    dom::flag(&dom::by_id("qr"), "hidden", code.is_none());
    dom::flag(&dom::by_id("qr-too-long"), "hidden", code.is_some());
    let Some(code) = code else { return };
    let canvas: HtmlCanvasElement = dom::by_id("qr-code").unchecked_into();
    let side = code.size() + 2 * QUIET_ZONE;
    canvas.set_width(side as u32);
    canvas.set_height(side as u32);
    let context = canvas::context(&canvas);
    context.set_fill_style_str("#fff");
    context.fill_rect(0.0, 0.0, side.into(), side.into());
    context.set_fill_style_str("#000");
    for (x, y) in (0..side * side).map(|index| (index % side, index / side)) {
        if code.get_module(x - QUIET_ZONE, y - QUIET_ZONE) {
            context.fill_rect(x.into(), y.into(), 1.0, 1.0);
        }
    }
}
