//! The rules as a parameter, and the parameters that they declare.

use saikoro_language::{Control, Number, Rules, Slider};

use super::mistake::refusal;
use super::packing::{pack, unpack};
use crate::fraction::canonical;
use crate::input::{Source, fold};
use crate::param::{Bounds, Kind, Program};
use crate::{Param, Refusal};

pub static LANGUAGE: Program = Program {
    tidy: |text| read(text).map(|_| saikoro_language::tidy(text)),
    prefix: PREFIX,
    params: |text| Rules::read(text).map_or(Vec::new(), |rules| rules.sliders.iter().map(param).collect()),
    title: |text| Rules::read(text).ok()?.title,
    packed_key: "packed",
    pack,
    unpack,
};
const PREFIX: &str = "set.";

pub fn read(text: &str) -> Result<Rules, Refusal> {
    Rules::read(text).map_err(|mistake| refusal(&mistake, text))
}

/// A slider's key in a link.
pub fn key(slider: &Slider) -> String {
    format!("{PREFIX}{}", slider.name)
}

fn param(slider: &Slider) -> Param {
    let (kind, default) = match &slider.control {
        Control::Menu(options) => {
            (Kind::Menu(options.iter().map(|option| slider.write(option)).collect()), slider.write(&slider.default))
        }
        Control::Range { least, most, step, percent } => {
            let step = step.as_ref().map(Number::to_ratio);
            let bounds = Bounds { min: least.to_ratio(), max: most.to_ratio(), step, percent: *percent };
            let default = slider.default.number().expect("a range's default is a number");
            (Kind::Bounded(bounds), canonical(&default.to_ratio()))
        }
    };
    Param::declared(key(slider), kind, default)
}

/// A result's name. Any will do, as the rules may be edited until they no longer show it.
pub fn tidy_name(text: &str, _: Source) -> Result<String, Refusal> {
    Ok(fold(text).replace('\n', " "))
}
