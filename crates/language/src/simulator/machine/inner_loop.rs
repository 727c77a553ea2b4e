//! The machine's quick and frequent operations.
//!
//! The site's wasm is compiled for size, so the loop spells out what must be inlined and uses no iterators.

use super::dice::roll_few;
use super::memory::{Progress, fits, is_die, item};
use crate::limits;
use crate::simulator::code::{Cells, EQUAL, GREATER, Kind, LESS, MINUS_B, MINUS_C, Op, ROOM, UNSET};
use crate::simulator::walker::ITEMS_PER_STEP;

/// Why the inner loop stopped, at the operation before [`Progress::next`].
pub enum Exit {
    /// The operation is not one of its own, or is a case that it leaves alone.
    Other,
    TooLong,
    GaveUp,
}

#[inline(always)]
fn in_order(mask: u8, a: i32, b: i32) -> bool {
    let unless_less = if a > b { GREATER } else { EQUAL };
    mask & if a < b { LESS } else { unless_less } != 0
}

#[inline(always)]
fn add_three(mask: u8, a: i32, b: i32, c: i32) -> i64 {
    let (b, c) = (b as i64, c as i64);
    a as i64 + if mask & MINUS_B == 0 { b } else { -b } + if mask & MINUS_C == 0 { c } else { -c }
}

/// It calls nothing, so that its few variables stay in registers.
#[inline(never)]
pub(super) fn run(ops: &[Op], memory: &mut Cells, progress: &mut Progress) -> Exit {
    let Progress { mut next, mut steps, most_steps, .. } = *progress;
    // In a variable, the stream would be put on the stack and fetched again by every operation.
    let stream = &mut progress.stream;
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
        macro_rules! push {
            ($item:expr) => {{
                let length = at!(op.to);
                require!(length < ROOM);
                at!(item(op.to, length)) = $item;
                at!(op.to) = length + 1;
            }};
        }
        match op.kind {
            Kind::Move => at!(op.to) = a,
            Kind::Check => require!(a != UNSET),
            Kind::Add => checked!(a as i64 + b as i64),
            Kind::Subtract => checked!(a as i64 - b as i64),
            Kind::AddAndJump => {
                let sum = a as i64 + if op.extra == 0 { b as i64 } else { -(b as i64) };
                checked!(sum);
                next += 1;
                jump_if!(in_order(op.mask, sum as i32, at!(op.c)));
            }
            Kind::AddThree => checked!(add_three(op.mask, a, b, at!(op.c))),
            Kind::Distance => checked!(add_three(op.mask, a, b, at!(op.c)).abs()),
            Kind::Multiply => checked!(a as i64 * b as i64),
            Kind::FloorDivide | Kind::Remainder => {
                require!(b != 0 && a != UNSET);
                let (quotient, rest) = (a / b, a % b);
                let short = rest != 0 && (rest < 0) != (b < 0);
                at!(op.to) =
                    if matches!(op.kind, Kind::Remainder) { rest + b * short as i32 } else { quotient - short as i32 };
            }
            Kind::Min => {
                let (least, c) = (if a < b { a } else { b }, at!(op.c));
                at!(op.to) = if least < c { least } else { c };
            }
            Kind::Max => {
                let (most, c) = (if a > b { a } else { b }, at!(op.c));
                at!(op.to) = if most > c { most } else { c };
            }
            Kind::Compare => at!(op.to) = in_order(op.mask, a, b) as i32,
            Kind::CompareItems => {
                let (first, second) = (at!(op.c).wrapping_sub(1), at!(op.extra).wrapping_sub(1));
                require!((first as u32) < a as u32 && (second as u32) < b as u32);
                at!(op.to) = in_order(op.mask, at!(item(op.a, first)), at!(item(op.b, second))) as i32;
            }
            Kind::Die => {
                let mut ahead = *stream;
                let (side, stands) = ahead.try_below(b as u32);
                if !(stands && is_die(b)) {
                    break Exit::Other;
                }
                (*stream, steps) = (ahead, steps + 1);
                at!(op.to) = side as i32 + 1;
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
            Kind::Roll => {
                let kept = at!(op.c);
                if roll_few(memory, op, [a, b, kept], stream).is_none() {
                    break Exit::Other;
                }
                steps += (a + (a + kept) * op.extra as i32) as u32;
            }
            Kind::Chance => {
                require!(b > 0 && a as u32 <= b as u32);
                at!(op.to) = stream.fraction(a as u32, b as u32) as i32;
            }
            Kind::Jump => next = op.jump as usize,
            Kind::JumpIf => jump_if!(in_order(op.mask, a, b)),
            Kind::JumpByChance => {
                let word = stream.word();
                require!(word != a as u32);
                jump_if!((word < a as u32) as u8 == op.mask);
            }
            Kind::Wait => {
                let (turn, mut word) = (&ops[next], stream.word());
                let (count, end) = (at!(turn.a), at!(turn.b));
                if at!(turn.to) == 1 && turn.mask & LESS != 0 && count < end && steps <= most_steps {
                    let cost = op.cost as u32 + turn.cost as u32 + turn.extra as u32;
                    let (before_end, before_limit) = (end.wrapping_sub(count) as u32 - 1, (most_steps - steps) / cost);
                    let most = if before_end < before_limit { before_end } else { before_limit };
                    let (threshold, mut turns) = (a as u32, 0);
                    while word > threshold && turns < most {
                        (word, turns) = (stream.word(), turns + 1);
                    }
                    at!(turn.a) = count + turns as i32;
                    steps += turns * cost;
                }
                require!(word != a as u32);
                jump_if!(word < a as u32);
            }
            Kind::Loop => {
                check_steps!();
                steps += op.extra as u32;
                jump_if!(in_order(op.mask, a, b));
            }
            Kind::CountAndLoop => {
                let counted = a as i64 + at!(op.to) as i64;
                require!(fits(counted));
                at!(op.a) = counted as i32;
                check_steps!();
                steps += op.extra as u32;
                jump_if!(in_order(op.mask, counted as i32, b));
            }
            Kind::Begin => {
                at!(op.c) = 0;
                if a <= b {
                    let more = b.wrapping_sub(a) as u32;
                    require!(more < limits::LIST_SIZE as u32);
                    steps += 1 + (more + 1) * op.mask as u32;
                    check_steps!();
                    at!(op.to) = a;
                } else {
                    next = op.jump as usize;
                }
            }
            Kind::Next => {
                if op.mask == 1 {
                    push!(at!(op.c));
                }
                if a < b {
                    steps += 1;
                    check_steps!();
                    at!(op.a) = a + 1;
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
            Kind::Push => push!(a),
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
    (progress.next, progress.steps) = (next, steps);
    exit
}
