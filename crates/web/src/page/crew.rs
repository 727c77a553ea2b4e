//! The web workers.

use std::collections::VecDeque;

use gloo_events::EventListener;
use js_sys::{Array, Function, Uint8Array};
use saikoro_core::run::Parcel;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use super::running::Running;
use super::{Action, send};
use crate::dom;

/// Each has a wasm memory of its own, and more would crowd a phone.
const MOST_WORKERS: usize = 8;
/// A second task waits behind the first, so that no worker idles while the page draws.
const TASKS_EACH: usize = 2;
/// A worker hears nothing while it computes. One that is slower to finish unwanted work is replaced.
const GRACE_MS: f64 = 50.0;

pub enum Reply {
    Ready,
    Outcome(Parcel),
    Failed,
}

/// What a reply means for the present run.
pub enum Heard {
    Nothing,
    Outcome(Parcel),
    /// A worker died, or never loaded, with these tasks undone.
    Lost(Vec<Parcel>),
}

pub struct Crew {
    spawn: Function,
    size: usize,
    members: Vec<Member>,
    hired: u32,
}

struct Member {
    number: u32,
    worker: Worker,
    ready: bool,
    /// The present run's tasks that it holds, oldest first.
    tasks: VecDeque<Parcel>,
    /// How many outcomes of recalled tasks are still to come, and since when.
    unwanted: (usize, f64),
    _listeners: [EventListener; 2],
}

impl Crew {
    pub fn new(spawn: Function) -> Self {
        let cores = dom::window().navigator().hardware_concurrency() as usize;
        // With two, a long exact solution never holds up the chart.
        Self { spawn, size: cores.clamp(2, MOST_WORKERS), members: Vec::new(), hired: 0 }
    }

    /// Hands out what tasks it can, and returns when it should be called again at the latest.
    pub fn feed(&mut self, running: &mut Running) -> f64 {
        let now = dom::now();
        self.members.retain(|member| member.unwanted.0 == 0 || now < member.unwanted.1 + GRACE_MS);
        while running.wants_workers() && self.members.len() < self.size {
            match self.hire() {
                Some(member) => self.members.push(member),
                None => running.take(Heard::Lost(Vec::new())),
            }
        }
        while let Some(member) = self.least_busy()
            && let Some(task) = running.next_task()
        {
            let message = Array::of2(running.link(), &Uint8Array::from(task.as_slice()));
            member.worker.post_message(&message).unwrap_throw();
            member.tasks.push_back(task);
        }
        let slow = self.members.iter().filter(|member| member.unwanted.0 > 0);
        slow.map(|member| member.unwanted.1 + GRACE_MS).fold(f64::INFINITY, f64::min)
    }

    /// Takes back every task that is out. Their outcomes will be dropped.
    pub fn recall(&mut self) -> Vec<Parcel> {
        let mut recalled = Vec::new();
        for member in self.members.iter_mut().filter(|member| !member.tasks.is_empty()) {
            member.unwanted = (member.tasks.len(), dom::now());
            recalled.extend(member.tasks.drain(..));
        }
        recalled
    }

    pub fn hear(&mut self, number: u32, reply: Reply) -> Heard {
        let Some(index) = self.members.iter().position(|member| member.number == number) else {
            return Heard::Nothing;
        };
        let member = &mut self.members[index];
        match reply {
            Reply::Ready => member.ready = true,
            Reply::Outcome(_) if member.unwanted.0 > 0 => member.unwanted.0 -= 1,
            Reply::Outcome(outcome) => {
                member.tasks.pop_front();
                return Heard::Outcome(outcome);
            }
            Reply::Failed => return Heard::Lost(self.members.remove(index).tasks.drain(..).collect()),
        }
        Heard::Nothing
    }

    fn least_busy(&mut self) -> Option<&mut Member> {
        let free = |member: &&mut Member| member.ready && member.unwanted.0 == 0 && member.tasks.len() < TASKS_EACH;
        self.members.iter_mut().filter(free).min_by_key(|member| member.tasks.len())
    }

    fn hire(&mut self) -> Option<Member> {
        let worker: Worker = self.spawn.call0(&JsValue::NULL).ok()?.unchecked_into();
        self.hired += 1;
        let number = self.hired;
        let on_message = dom::listen(&worker, "message", move |event| {
            let data = event.unchecked_ref::<MessageEvent>().data();
            let reply = match data.as_string().as_deref() {
                Some("ready") => Reply::Ready,
                Some(_) => Reply::Failed,
                None => Reply::Outcome(data.unchecked_into::<Uint8Array>().to_vec()),
            };
            send(Action::Reply(number, reply));
        });
        let on_error = dom::listen(&worker, "error", move |_| send(Action::Reply(number, Reply::Failed)));
        let _listeners = [on_message, on_error];
        Some(Member { number, worker, ready: false, tasks: VecDeque::new(), unwanted: (0, 0.0), _listeners })
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
