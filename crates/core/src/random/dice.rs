//! Eight dice thrown at once, two from each random word.

use super::{Lanes, Stream};
use wide::{bytemuck::cast, u16x8};

// Words are cut into halves as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"));

/// Eight dice, each with its own number of sides.
#[derive(Clone, Copy)]
pub(super) struct Dice {
    sides: u16x8,
    /// How many of the 2¹⁶ half-words are left over when each side has had an equal share.
    surplus: u16x8,
}

impl Dice {
    pub(super) fn new(sides: [u16; 8]) -> Self {
        Self { sides: u16x8::from_array(sides), surplus: u16x8::from_array(sides.map(|n| n.wrapping_neg() % n)) }
    }

    fn alike(sides: u16) -> Self {
        Self { sides: u16x8::splat(sides), surplus: u16x8::splat(sides.wrapping_neg() % sides) }
    }

    /// Lemire's multiplication in each lane; a die that drew a surplus half-word is thrown again.
    #[inline(always)]
    pub(super) fn throw(self, lanes: &mut Lanes) -> [u16; 8] {
        let mut halves: u16x8 = cast(lanes.next());
        loop {
            let unfair = (halves * self.sides).simd_lt(self.surplus);
            if !unfair.any() {
                return halves.mul_keep_high(self.sides).to_array();
            }
            halves = unfair.select(cast(lanes.next()), halves);
        }
    }
}

impl Stream {
    /// Fills `faces` with throws of a fair die numbered `0..sides`. `sides` must be positive.
    /// Pays off from 8 throws, and is at full speed from about 256.
    pub(crate) fn rolls(&mut self, sides: u16, faces: &mut [u16]) {
        let dice = Dice::alike(sides);
        let mut lanes = self.lanes;
        let (eights, rest) = faces.as_chunks_mut();
        for eight in eights {
            *eight = dice.throw(&mut lanes);
        }
        if !rest.is_empty() {
            rest.copy_from_slice(&dice.throw(&mut lanes)[..rest.len()]);
        }
        self.lanes = lanes;
    }
}
