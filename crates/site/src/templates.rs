//! The templates in `www/templates`, and the few functions that they may call.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value, context, path_loader};
use saikoro_text::{Language, Text};
use sha2::{Digest, Sha256};

pub struct Templates {
    environment: Environment<'static>,
    shared: Value,
}

impl Templates {
    /// Every template can read what is in `shared`.
    pub fn new(www: &Path, shared: Value) -> Result<Self> {
        let mut environment = Environment::new();
        environment.set_loader(path_loader(www.join("templates")));
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        environment.add_function("text", text);
        // The not-found page can't know where the site's files are, so its one script is inline.
        let script = as_parsed(&fs::read_to_string(www.join("find-root.js"))?);
        environment
            .add_global("find_root_hash", Value::from_safe_string(BASE64_STANDARD.encode(Sha256::digest(&script))));
        environment.add_global("find_root", Value::from_safe_string(script));
        Ok(Self { environment, shared })
    }

    pub fn render(&self, template: &str, own: Value) -> Result<String> {
        let rendered = self
            .environment
            .get_template(template)
            .and_then(|template| template.render(context! { ..own, ..self.shared.clone() }));
        rendered.map_err(|error| anyhow!("{error:#}"))
    }
}

/// A browser hashes an inline script after it has made every line end in a line feed alone.
fn as_parsed(script: &str) -> String {
    script.replace("\r\n", "\n").replace('\r', "\n")
}

/// A missing key fails the build.
fn text(key: &str, language: &str) -> Result<String, Error> {
    let text = Text::new(Language::from_tag(language));
    text.has(key)
        .then(|| text.get(key))
        .ok_or_else(|| Error::new(ErrorKind::InvalidOperation, format!("no text for {key}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inline_script_has_line_feeds_whatever_its_file_has() {
        assert_eq!(as_parsed("a;\r\nb;\rc;\n"), "a;\nb;\nc;\n");
    }
}
