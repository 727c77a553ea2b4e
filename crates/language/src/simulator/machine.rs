//! Runs typed code.
//!
//! The site's wasm is compiled for size, so the loop here spells out what must be inlined and uses no iterators.

mod dice;
mod lists;

use super::code::{Address, Cells, Code, Home, Kind, Op, ROOM, UNSET};
use super::stream::Stream;
use super::walker::{ITEMS_PER_STEP, Stop, Walker};
use crate::{Value, limits};

pub struct Machine {
    pub code: Code,
}

#[derive(Clone, Copy)]
pub enum Outcome {
    Finished,
    Discarded,
    /// It passed the limit of steps at this step of the program.
    TooLong(u32),
    GaveUp,
}

struct Memory<'a>(&'a mut Cells);

/// What a play carries from one operation to the next.
#[derive(Clone, Copy)]
struct Progress {
    next: usize,
    steps: u32,
    most_steps: u32,
    stream: Stream,
}

/// Why the inner loop stopped, at the operation before [`Progress::next`].
enum Exit {
    /// The operation is not one of its own.
    Other,
    TooLong,
    GaveUp,
}

impl Machine {
    pub fn new(code: Code) -> Self {
        Self { code }
    }

    pub fn walked_steps(&self) -> usize {
        self.code.walks.len()
    }

    #[inline(always)]
    pub fn cell(&self, address: Address) -> i32 {
        self.code.memory[address as usize]
    }

    pub fn value(&self, home: Home) -> Option<Value> {
        let cell = self.cell(home.address);
        if !home.list || cell == UNSET {
            return home.item.value(cell, &self.code.words);
        }
        let items =
            (0..cell).map(|position| home.item.value(self.cell(item(home.address, position)), &self.code.words));
        Value::list(items.collect::<Option<_>>()?).ok()
    }

    /// The outcome, and the steps that it took.
    #[inline(always)]
    pub fn play(&mut self, stream: Stream, walker: &mut Walker) -> (Outcome, u32) {
        if !self.code.walks.is_empty() {
            walker.slots.fill(None);
        }
        let mut progress = Progress { next: 0, steps: 0, most_steps: walker.most_steps as u32, stream };
        loop {
            let exit = run(&self.code.ops, &mut self.code.memory, &mut progress);
            let at = progress.next - 1;
            let op = &self.code.ops[at];
            let outcome = match (exit, op.kind) {
                (Exit::GaveUp, _) => Outcome::GaveUp,
                (Exit::TooLong, _) => Outcome::TooLong(self.code.origins[at]),
                (_, Kind::Finish) => Outcome::Finished,
                (_, Kind::Discard) => Outcome::Discarded,
                (_, Kind::Walk | Kind::Choose) => match self.consult(at, &mut progress, walker) {
                    Some(outcome) => outcome,
                    None => continue,
                },
                _ => match Memory(&mut self.code.memory).operate(op, &self.code.modifiers, &mut progress) {
                    Some(()) => continue,
                    None => Outcome::GaveUp,
                },
            };
            return (outcome, progress.steps);
        }
    }

    /// Takes an operation that needs the walker or its policy. There is an outcome if that ends the play.
    #[inline(never)]
    fn consult(&mut self, at: usize, progress: &mut Progress, walker: &mut Walker) -> Option<Outcome> {
        let (op, step) = (self.code.ops[at], self.code.origins[at] as usize);
        if op.kind == Kind::Choose {
            let read =
                |slot: usize| self.code.homes[slot].map_or_else(|| walker.slots[slot].clone(), |home| self.value(home));
            let options = self.cell(op.a) as u32;
            let position = if walker.guesses {
                Some(progress.stream.below(options) as usize)
            } else {
                walker.policy.choice(step, &read)
            };
            let Some(position) = position.filter(|position| *position < options as usize) else {
                return Some(Outcome::GaveUp);
            };
            self.code.memory[op.to as usize] = self.cell(item(op.a, position as i32));
            return None;
        }
        for &slot in &self.code.walks[op.extra as usize] {
            if let Some(home) = self.code.homes[slot] {
                walker.slots[slot] = self.value(home);
            }
        }
        (walker.at, walker.steps, walker.stream) = (step, progress.steps.into(), progress.stream);
        let next = walker.act(&walker.program.clone().steps[step].action);
        (progress.steps, progress.stream) = (walker.steps as u32, walker.stream);
        match next {
            _ if walker.steps > 2 * limits::STEPS => return Some(Outcome::GaveUp),
            Ok(next) if next != step + 1 => progress.next = op.jump.into(),
            Ok(_) => {}
            Err(Stop::Discarded) => return Some(Outcome::Discarded),
            Err(Stop::TooLong) => return Some(Outcome::TooLong(step as u32)),
            Err(_) => return Some(Outcome::GaveUp),
        }
        None
    }
}

/// The address of a list's item, the first of which is at 0.
#[inline(always)]
fn item(list: Address, position: i32) -> Address {
    list.wrapping_add(position as Address).wrapping_add(1)
}

#[inline(always)]
fn fits(number: i64) -> bool {
    number.wrapping_add(i32::MAX as i64) as u64 <= 2 * i32::MAX as u64
}

#[inline(always)]
fn in_order(mask: u8, a: i32, b: i32) -> bool {
    (mask as u32 >> ((a >= b) as u32 + (a > b) as u32)) & 1 != 0
}

#[inline(always)]
fn is_die(sides: i32) -> bool {
    (sides as u32).wrapping_sub(1) < limits::SIDES
}

/// The operations that are quick and frequent. It calls nothing, so that its few variables stay in registers.
#[inline(never)]
fn run(ops: &[Op], memory: &mut Cells, progress: &mut Progress) -> Exit {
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
                let turn = &ops[next];
                let (mut count, by, end) = (at!(turn.a) as i64, at!(turn.to) as i64, at!(turn.b));
                let cost = op.cost as u32 + turn.cost as u32 + turn.extra;
                let mut word = stream.word();
                while word > op.extra
                    && fits(count + by)
                    && in_order(turn.mask, (count + by) as i32, end)
                    && steps + cost <= most_steps
                {
                    (count, steps, word) = (count + by, steps + cost, stream.word());
                }
                at!(turn.a) = count as i32;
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
