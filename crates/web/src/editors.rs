//! Controls for the parameters that have a syntax of their own.

mod dice;

mod mix;
mod tiles;

use saikoro_core::Param;
use web_sys::Element;

/// A control that reports the reader's changes with [`crate::page::edit`].
///
/// It is dropped and made anew when the language changes. The field around it has the label, the
/// help (`help-NAME`) and the refusal (`refusal-NAME`), for `aria-describedby`.
pub trait Editor {
    /// Shows a value that came from elsewhere: as it was typed, or a link's text with a space after each comma.
    /// A repeated parameter has one line for each time that it is given.
    fn show(&mut self, text: &str);
}

/// Builds the editor that a parameter's syntax names, inside `host`.
pub fn open(name: &str, host: &Element, param: &'static Param) -> Option<Box<dyn Editor>> {
    match name {
        "dice" => Some(Box::new(dice::DiceEditor::new(host, param))),
        "faces" => Some(Box::new(tiles::TileEditor::new(tiles::Item::Face, host, param))),
        "stakes" => Some(Box::new(tiles::TileEditor::new(tiles::Item::Stake, host, param))),
        "mix" => Some(Box::new(mix::MixEditor::new(host, param))),
        _ => None,
    }
}
