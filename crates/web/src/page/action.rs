//! What can happen to the page, and the queue that brings it there.

use std::cell::RefCell;
use std::collections::VecDeque;

use saikoro_core::input::Source;

use super::Page;
use super::crew::Reply;

/// Whether the reader is still at a control.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Changing,
    Done,
}

pub enum Action {
    /// A control's new texts for its parameter: none, one, or one for each `versus`.
    Edit(&'static str, Vec<String>, Stage),
    /// Sets parameters from outside their controls. An empty text restores the default.
    Set(Vec<(&'static str, String)>, Source),
    /// The address has changed.
    Navigate,
    /// Opens a fragment, as a new entry in the history.
    Follow(String),
    /// A button with this `data-action` was pressed.
    Press(String),
    /// A worker, by its number, has something to say.
    Reply(u32, Reply),
    /// The language or the theme has changed.
    Restyle,
    Resize,
    /// Time for whatever was put off: a drawing, a held question, a worker that won't let go.
    Tick,
    ShowRefusals,
    WriteAddress,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
    static QUEUE: RefCell<VecDeque<Action>> = const { RefCell::new(VecDeque::new()) };
}

/// Makes `page` the one that actions go to.
pub(super) fn install(page: Page) {
    PAGE.set(Some(page));
}

/// Changing the DOM can fire events at once, so an action sent during another waits its turn.
pub fn send(action: Action) {
    QUEUE.with_borrow_mut(|queue| queue.push_back(action));
    PAGE.with(|page| {
        let Ok(mut page) = page.try_borrow_mut() else { return };
        while let (Some(page), Some(action)) = (page.as_mut(), QUEUE.with_borrow_mut(VecDeque::pop_front)) {
            page.act(action);
        }
    });
}

/// Reports what a control now holds, as it was typed.
pub fn edit(name: &'static str, text: &str, stage: Stage) {
    send(Action::Edit(name, vec![text.to_owned()], stage));
}

/// Sets parameters to canonical texts, as when part of a chart is picked.
pub fn set(settings: Vec<(&'static str, String)>) {
    send(Action::Set(settings, Source::Shared));
}
