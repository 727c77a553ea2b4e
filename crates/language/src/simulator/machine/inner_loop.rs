//! The machine's quick and frequent operations.
//!
//! The site's wasm is compiled for size, so the loop spells out what must be inlined and uses no iterators.

use super::{Progress, fits, is_die, item};
use crate::limits;
use crate::simulator::code::{Cells, Kind, LESS, Op, ROOM, UNSET};
use crate::simulator::walker::ITEMS_PER_STEP;

/// Why the inner loop stopped, at the operation before [`Progress::next`].
pub enum Exit {
    /// The operation is not one of its own.
    Other,
    TooLong,
    GaveUp,
}

#[inline(always)]
fn in_order(mask: u8, a: i32, b: i32) -> bool {
    (mask as u32 >> ((a >= b) as u32 + (a > b) as u32)) & 1 != 0
}

/// It calls nothing, so that its few variables stay in registers.
#[inline(never)]
pub(super) fn run(ops: &[Op], memory: &mut Cells, progress: &mut Progress) -> Exit {
    let Progress { mut next, mut steps, mut stream, most_steps } = *progress;
    macro_rules! at {
        ($address:expr) => {
            memory[$address as usize]
        };
    }
    let exit = loop {
        if next >= ops.len() {
            break Exit::GaveUp;
        }
        let op = &ops[next];
        next += 1;
        steps += op.cost as u32;
        let (a, b) = (at!(op.a), at!(op.b));
        macro_rules! require {
            ($condition:expr) => {
                if !$condition {
                    std::hint::cold_path();
                    break Exit::GaveUp;
                }
            };
        }
        macro_rules! checked {
            ($number:expr) => {{
                let number: i64 = $number;
                require!(fits(number));
                at!(op.to) = number as i32;
            }};
        }
        macro_rules! check_steps {
            () => {
                if steps > most_steps {
                    std::hint::cold_path();
                    break Exit::TooLong;
                }
            };
        }
        macro_rules! jump_if {
            ($condition:expr) => {
                if $condition {
                    // This keeps it a branch. A conditional move would hold up every operation after it.
                    std::hint::black_box(());
                    next = op.jump as usize;
                }
            };
        }
        match op.kind {
            Kind::Move => at!(op.to) = a,
            Kind::Check => require!(a != UNSET),
            Kind::Add => checked!(a as i64 + b as i64),
            Kind::Subtract => checked!(a as i64 - b as i64),
            Kind::Multiply => checked!(a as i64 * b as i64),
            Kind::FloorDivide | Kind::Remainder => {
                require!(b != 0 && a != UNSET);
                let (quotient, rest) = (a / b, a % b);
                let short = rest != 0 && (rest < 0) != (b < 0);
                at!(op.to) =
                    if matches!(op.kind, Kind::Remainder) { rest + b * short as i32 } else { quotient - short as i32 };
            }
            Kind::Min => at!(op.to) = if a < b { a } else { b },
            Kind::Max => at!(op.to) = if a > b { a } else { b },
            Kind::Abs => at!(op.to) = a.wrapping_abs(),
            Kind::Compare => at!(op.to) = in_order(op.mask, a, b) as i32,
            Kind::Die => {
                require!(is_die(b));
                steps += 1;
                at!(op.to) = stream.below(b as u32) as i32 + 1;
            }
            Kind::Dice => {
                require!(is_die(b) && a as u32 <= limits::DICE);
                steps += a as u32;
                let (mut total, mut left) = (a as i64, a);
                while left > 0 {
                    total += stream.below(b as u32) as i64;
                    left -= 1;
                }
                checked!(total);
            }
            Kind::Chance => {
                require!(b > 0 && a as u32 <= b as u32);
                at!(op.to) = stream.fraction(a as u32, b as u32) as i32;
            }
            Kind::Jump => next = op.jump as usize,
            Kind::JumpIf => jump_if!(in_order(op.mask, a, b)),
            Kind::JumpByChance => {
                let word = stream.word();
                require!(word != op.extra);
                jump_if!((word < op.extra) as u8 == op.mask);
            }
            Kind::Wait => {
                let (turn, mut word) = (&ops[next], stream.word());
                let (count, end) = (at!(turn.a), at!(turn.b));
                if at!(turn.to) == 1 && turn.mask & LESS != 0 && count < end && steps <= most_steps {
                    let cost = op.cost as u32 + turn.cost as u32 + turn.extra;
                    let (before_end, before_limit) = (end.wrapping_sub(count) as u32 - 1, (most_steps - steps) / cost);
                    let most = if before_end < before_limit { before_end } else { before_limit };
                    let (threshold, mut turns) = (op.extra, 0);
                    while word > threshold && turns < most {
                        (word, turns) = (stream.word(), turns + 1);
                    }
                    at!(turn.a) = count + turns as i32;
                    steps += turns * cost;
                }
                require!(word != op.extra);
                jump_if!(word < op.extra);
            }
            Kind::Loop => {
                check_steps!();
                steps += op.extra;
                jump_if!(in_order(op.mask, a, b));
            }
            Kind::CountAndLoop => {
                let counted = a as i64 + at!(op.to) as i64;
                require!(fits(counted));
                at!(op.a) = counted as i32;
                check_steps!();
                steps += op.extra;
                jump_if!(in_order(op.mask, counted as i32, b));
            }
            Kind::Begin => {
                at!(op.to) = 0;
                next = op.jump as usize;
            }
            Kind::Next => {
                if b < a {
                    steps += 1;
                    check_steps!();
                    at!(op.to) = at!(item(op.a, b));
                    at!(op.b) = b + 1;
                    next = op.jump as usize;
                }
            }
            Kind::Index => {
                require!(b >= 1 && b <= a);
                at!(op.to) = at!(item(op.a, b - 1));
            }
            Kind::SetItem => {
                require!(a >= 1 && a <= at!(op.to));
                steps += at!(op.to) as u32 / ITEMS_PER_STEP as u32;
                at!(item(op.to, a - 1)) = b;
            }
            Kind::Push => {
                let length = at!(op.to);
                require!(length < ROOM);
                at!(item(op.to, length)) = a;
                at!(op.to) = length + 1;
            }
            Kind::Sum => {
                steps += a as u32;
                let (mut total, mut position) = (0, 0);
                while position < a {
                    total += at!(item(op.a, position)) as i64;
                    position += 1;
                }
                checked!(total);
            }
            Kind::Count => {
                steps += a as u32;
                let (mut count, mut position) = (0, 0);
                while position < a {
                    count += (at!(item(op.a, position)) == b) as i32;
                    position += 1;
                }
                at!(op.to) = count;
            }
            _ => break Exit::Other,
        }
    };
    *progress = Progress { next, steps, most_steps, stream };
    exit
}
