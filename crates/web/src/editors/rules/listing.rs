//! A program's lines in colour, with a mistake underlined.

use std::ops::Range;

use saikoro_language::limits::TEXT_BYTES;
use saikoro_language::{Highlight, tokens};
use web_sys::Element;

use crate::dom;

/// A stretch of a line: its text, its class, and whether it is underlined.
type Run = (String, &'static str, bool);

pub struct Listing {
    root: Element,
    /// Each line as it is shown, so that a keystroke redraws only its own.
    lines: Vec<(Vec<Run>, Element)>,
}

impl Listing {
    pub fn new(root: Element) -> Self {
        Self { root, lines: Vec::new() }
    }

    pub fn show(&mut self, text: &str, mistake: Option<Range<usize>>) {
        let lines = lines(text, mistake);
        self.lines.drain(lines.len().min(self.lines.len())..).for_each(|(_, element)| element.remove());
        for (index, runs) in lines.into_iter().enumerate() {
            if index == self.lines.len() {
                self.lines.push((Vec::new(), dom::add(&self.root, "div", "")));
            }
            let (shown, element) = &mut self.lines[index];
            if *shown == runs {
                continue;
            }
            dom::clear(element);
            dom::flag(element, "data-mistake", runs.iter().any(|(.., is_mistake)| *is_mistake));
            for (text, class, is_mistake) in &runs {
                dom::add_text(element, if *is_mistake { "mark" } else { "span" }, class, text);
            }
            *shown = runs;
        }
    }
}

/// A mistake with nothing in it, such as a missing colon, is an empty run.
fn lines(text: &str, mistake: Option<Range<usize>>) -> Vec<Vec<Run>> {
    // A text past the limit is refused, and an element for each of its words would hold up the page.
    if text.len() > TEXT_BYTES {
        return vec![vec![(format!("{text}\n"), "", false)]];
    }
    let mut classes = vec![""; text.len()];
    for (span, highlight) in tokens(text) {
        classes[span.start as usize..span.end as usize].fill(class(highlight));
    }
    let mistake = mistake.unwrap_or(usize::MAX..usize::MAX);
    let (mut lines, mut runs) = (Vec::new(), Vec::<Run>::new());
    for (offset, character) in text.char_indices().chain([(text.len(), '\n')]) {
        if offset == mistake.start && (mistake.is_empty() || character == '\n') {
            runs.push((String::new(), "", true));
        }
        if character == '\n' {
            lines.push(std::mem::take(&mut runs));
            continue;
        }
        let look = (classes[offset], mistake.contains(&offset));
        match runs.last_mut().filter(|(_, class, is_mistake)| (*class, *is_mistake) == look) {
            Some((run, ..)) => run.push(character),
            None => runs.push((character.to_string(), look.0, look.1)),
        }
    }
    lines
}

fn class(highlight: Highlight) -> &'static str {
    match highlight {
        Highlight::Comment => "comment",
        Highlight::Keyword => "keyword",
        Highlight::Function => "function",
        Highlight::Number | Highlight::Truth => "number",
        Highlight::Word => "word",
        Highlight::Dice => "dice",
        Highlight::Name | Highlight::Sign | Highlight::Unknown => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(text: &str, mistake: Option<Range<usize>>) -> Vec<String> {
        let run = |(text, class, is_mistake): &Run| format!("{}{class}<{text}>", if *is_mistake { "!" } else { "" });
        lines(text, mistake).iter().map(|runs| runs.iter().map(run).collect()).collect()
    }

    #[test]
    fn every_character_is_shown_in_its_colour() {
        assert_eq!(drawn("回 = 3d6 # 和\n\nshow", None), ["<回 = >dice<3d6>< >comment<# 和>", "", "keyword<show>"]);
    }

    #[test]
    fn a_mistake_is_marked_even_where_something_is_missing() {
        assert_eq!(drawn("if ab", Some(4..5)), ["keyword<if>< a>!<b>"]);
        assert_eq!(drawn("if a\n", Some(4..4)), ["keyword<if>< a>!<>", ""]);
    }
}
