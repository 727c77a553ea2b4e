//! Why a question can't be asked.

use crate::Message;

/// Bad input: where it is, what is wrong, and what may have been meant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refusal {
    /// The parameter at fault, or `link` where it is the link as a whole.
    pub field: String,
    /// What is wrong.
    pub cause: Message,
    /// What the field takes.
    pub allowed: Option<Message>,
    /// Texts for the field that may have been meant.
    pub offers: Vec<String>,
}

impl Refusal {
    /// A value's reader doesn't know its field: the caller names it with [`Refusal::at`].
    pub(crate) fn new(cause: Message) -> Self {
        Self { field: "link".to_owned(), cause, allowed: None, offers: Vec::new() }
    }

    /// A refusal whose message quotes the offending `{text}`.
    pub(crate) fn quoting(key: &str, text: &str) -> Self {
        Self::new(Message::new(key).excerpt("text", text))
    }

    pub(crate) fn at(mut self, field: &str) -> Self {
        field.clone_into(&mut self.field);
        self
    }

    pub(crate) fn allowing(mut self, allowed: Message) -> Self {
        self.allowed.get_or_insert(allowed);
        self
    }

    pub(crate) fn offering(mut self, text: &str) -> Self {
        self.offers.push(text.to_owned());
        self
    }
}
