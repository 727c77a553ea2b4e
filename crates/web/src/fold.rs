//! A fold whose contents are built only when someone looks.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use web_sys::Element;

use crate::dom;

type Build = Box<dyn FnOnce(&Element)>;

pub struct Fold {
    root: Element,
    title: Element,
    body: Element,
    unbuilt: Rc<Cell<Option<Build>>>,
    _listener: EventListener,
}

impl Fold {
    pub fn new(parent: &Element, open: bool) -> Self {
        let root = dom::add(parent, "details", "fold");
        dom::flag(&root, "open", open);
        let (title, body) = (dom::add(&root, "summary", ""), dom::add(&root, "div", ""));
        let unbuilt: Rc<Cell<Option<Build>>> = Rc::default();
        let (waiting, host) = (unbuilt.clone(), body.clone());
        let _listener = dom::listen(&root, "toggle", move |_| {
            if let Some(build) = waiting.take() {
                build(&host);
            }
        });
        Self { root, title, body, unbuilt, _listener }
    }

    pub fn root(&self) -> &Element {
        &self.root
    }

    /// `eagerly` builds it even while it is closed, so that the browser's search finds it.
    pub fn show(&self, title: &str, eagerly: bool, build: impl FnOnce(&Element) + 'static) {
        dom::write(&self.title, title);
        dom::clear(&self.body);
        if eagerly || self.root.has_attribute("open") {
            self.unbuilt.set(None);
            build(&self.body);
        } else {
            self.unbuilt.set(Some(Box::new(build)));
        }
    }
}
