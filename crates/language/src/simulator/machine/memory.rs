//! The machine's cells, and what fits in them.

use std::ops::{Index, IndexMut};

use crate::limits;
use crate::simulator::code::{Address, Cells};
use crate::simulator::stream::Stream;

pub struct Memory<'a>(pub &'a mut Cells);

/// What a play carries from one operation to the next.
#[derive(Clone, Copy)]
pub struct Progress {
    pub next: usize,
    pub steps: u32,
    pub most_steps: u32,
    pub stream: Stream,
}

impl Index<Address> for Memory<'_> {
    type Output = i32;

    #[inline(always)]
    fn index(&self, address: Address) -> &i32 {
        &self.0[address as usize]
    }
}

impl IndexMut<Address> for Memory<'_> {
    #[inline(always)]
    fn index_mut(&mut self, address: Address) -> &mut i32 {
        &mut self.0[address as usize]
    }
}

#[inline(always)]
pub fn require(condition: bool) -> Option<()> {
    if condition { Some(()) } else { None }
}

/// The address of a list's item, the first of which is at 0.
#[inline(always)]
pub fn item(list: Address, position: i32) -> Address {
    list.wrapping_add(position as Address).wrapping_add(1)
}

#[inline(always)]
pub fn fits(number: i64) -> bool {
    number.wrapping_add(i32::MAX as i64) as u64 <= 2 * i32::MAX as u64
}

#[inline(always)]
pub fn is_die(sides: i32) -> bool {
    (sides as u32).wrapping_sub(1) < limits::SIDES
}
