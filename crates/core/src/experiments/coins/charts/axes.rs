//! The axes that several charts have.

use crate::Message;
use crate::experiments::coins::setup::Setup;
use crate::experiments::coins::zoom::Window;
use crate::report::{Axis, Unit};

pub fn trial_axis(window: Window) -> Axis {
    Axis::new(Message::new("coins.axis.trial"), Unit::Whole).including(&[window.from as f64, window.to as f64])
}

pub fn balance_axis(setup: &Setup) -> Axis {
    Axis::new(Message::new("coins.axis.balance"), if setup.rules.coin() == 1 { Unit::Whole } else { Unit::Number })
}
