//! Runs typed code.

mod dice;
mod inner_loop;
mod lists;
mod memory;

use self::inner_loop::{Exit, run};
use self::memory::{Memory, Progress, item};
use super::code::{Address, Code, Home, Kind, UNSET};
use super::stream::Stream;
use super::walker::{Stop, Walker};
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
