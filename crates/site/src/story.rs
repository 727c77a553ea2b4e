//! Turns a story's Markdown into the parts of a page, with its mathematics as MathML.

use anyhow::{Result, anyhow};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{RenderConfig, Storage, push_mathml};
use saikoro_text::Language;
use serde::Serialize;

/// The four `##` sections, in their fixed order.
#[derive(Serialize)]
pub struct Story {
    language: &'static str,
    steps: Section,
    explanation: Section,
    mathematics: Section,
    credit: Section,
}

/// Both parts are HTML.
#[derive(Debug, Default, Serialize)]
struct Section {
    heading: String,
    body: String,
    /// Each subsection's heading and body. In the explanation, the heading is the id of the chart explained.
    parts: Vec<(String, String)>,
}

impl Section {
    fn new(heading: String, html: &str) -> Self {
        let mut pieces = html.split("<h3>");
        let body = pieces.next().unwrap_or_default().to_owned();
        let parts = pieces.filter_map(|piece| piece.split_once("</h3>\n"));
        Self { heading, body, parts: parts.map(|(id, body)| (id.to_owned(), body.to_owned())).collect() }
    }
}

impl Story {
    /// `resolve` gives the address to write for each link's target.
    pub fn new(markdown: &str, language: Language, resolve: &dyn Fn(&str) -> Result<String>) -> Result<Self> {
        let mut sections = vec![Section::default()];
        let mut events = Vec::new();
        for event in Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES) {
            let last = sections.len() - 1;
            match event {
                Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) => {
                    html::push_html(&mut sections[last].body, events.drain(..));
                    sections.push(Section::default());
                }
                Event::End(TagEnd::Heading(HeadingLevel::H2)) => {
                    html::push_html(&mut sections[last].heading, events.drain(..))
                }
                Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                    events.push(Event::Start(Tag::Link { link_type, dest_url: resolve(&dest_url)?.into(), title, id }));
                }
                Event::InlineMath(latex) => events.push(Event::InlineHtml(mathml(&latex, DisplayMode::Inline)?.into())),
                Event::DisplayMath(latex) => events.push(Event::InlineHtml(mathml(&latex, DisplayMode::Block)?.into())),
                // Japanese has no spaces, so a wrapped line must not bring one.
                Event::SoftBreak if language == Language::Japanese => {}
                event => events.push(event),
            }
        }
        let last = sections.len() - 1;
        html::push_html(&mut sections[last].body, events.into_iter());
        sections.resize_with(sections.len().max(5), Section::default);
        let [_, steps, explanation, mathematics, credit] =
            sections.try_into().map_err(|found: Vec<_>| anyhow!("it has {} sections, not four", found.len() - 1))?;
        let explanation = Section::new(explanation.heading, &explanation.body);
        Ok(Self { language: language.tag(), steps, explanation, mathematics, credit })
    }
}

fn mathml(latex: &str, display_mode: DisplayMode) -> Result<String> {
    let storage = Storage::new();
    let events: Vec<_> = pulldown_latex::Parser::new(latex, &storage).collect();
    if let Some(error) = events.iter().find_map(|event| event.as_ref().err()) {
        return Err(anyhow!("${latex}$: {error}"));
    }
    let mut markup = String::new();
    push_mathml(&mut markup, events.into_iter(), RenderConfig { display_mode, ..RenderConfig::default() })?;
    // The Content-Security-Policy would block the writer's few `style` attributes.
    while let Some((before, rest)) = markup.split_once(" style=\"") {
        markup = format!("{before}{}", rest.split_once('"').map_or("", |(_, after)| after));
    }
    // A wide formula scrolls on a phone, and the keyboard must be able to scroll it too.
    Ok(if display_mode == DisplayMode::Block { markup.replacen("<math", "<math tabindex=\"0\"", 1) } else { markup })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn story(markdown: &str) -> Result<Story> {
        Story::new(markdown, Language::English, &|target| Ok(format!("{target}&v=1")))
    }

    #[test]
    fn sections_links_and_formulas_find_their_places() {
        let story =
            story("## Try\n[Go](#a=1)\n## Why\nAll.\n### path\nOne.\n## Sums\n$$\\frac{1}{2}$$\n## Credit\nThanks.")
                .unwrap();
        assert_eq!(story.explanation.body, "<p>All.</p>\n");
        assert_eq!(story.explanation.parts, [("path".to_owned(), "<p>One.</p>\n".to_owned())]);
        assert_eq!(story.steps.heading, "Try");
        assert!(story.steps.body.contains("href=\"#a=1&amp;v=1\""));
        assert!(story.mathematics.body.contains("<mfrac>"));
        assert_eq!(story.credit.body, "<p>Thanks.</p>\n");
    }

    #[test]
    fn a_broken_formula_or_a_missing_section_fails_the_build() {
        assert!(story("$\\nosuchcommand$\n## a\n## b\n## c\n## d").is_err());
        assert!(story("## a\n## b\n## c\n## d\n## e").is_err());
    }
}
