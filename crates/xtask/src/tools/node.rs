//! Node.js, and the npm packages that lint the scripts and drive the browsers.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::environment::Tools;
use super::need::Need;
use super::source::Source;
use crate::{process, workspace};

impl Tools {
    /// Node.js, npm, and the packages of `tests/package-lock.json`.
    pub fn need_node(&mut self) -> Result<()> {
        self.meet(&Need {
            name: "node",
            is_met: &|tools| tools.version("node") >= vec![20, 19] && tools.find("npm").is_some(),
            sources: &[Source::Conda(&["nodejs=22"]), Source::Brew("node"), Source::Apt(&["nodejs", "npm"])],
            advice: "Node.js 20.19 or later, with npm, from https://nodejs.org",
        })?;

        let tests = workspace::root().join("tests");
        let wanted = workspace::read(&tests.join("package-lock.json"))?;
        let installed = tests.join("node_modules/.installed-lock.json");
        if fs::read(&installed).ok().as_ref() != Some(&wanted) {
            let install = ["ci", "--include=dev", "--loglevel=error"];
            process::run(self.command("npm").args(install).current_dir(&tests))?;
            fs::write(installed, wanted)?;
        }
        Ok(())
    }

    /// A program of one of the npm packages.
    pub fn node_command(&self, program: &str) -> Command {
        self.command(&format!("tests/node_modules/.bin/{program}"))
    }
}
