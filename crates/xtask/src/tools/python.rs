//! Python, and the packages that the benchmark's baselines and their linters need.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::environment::Tools;
use super::need::Need;
use super::source::Source;
use crate::{process, workspace};

const REQUIREMENTS: &str = "tests/bench/python/requirements.txt";
const PIP_INSTALL: [&str; 6] = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r"];
const ENVIRONMENT: &str = "python-packages";

impl Tools {
    /// A virtual environment in the cache, with the benchmark's requirements.
    pub fn need_python(&mut self) -> Result<()> {
        let wanted = workspace::read(&workspace::root().join(REQUIREMENTS))?;
        let folder = self.cache.join(ENVIRONMENT);
        let installed = folder.join("installed.txt");
        if fs::read(&installed).ok().as_ref() == Some(&wanted) && process::output(self.python().arg("-V")).is_ok() {
            return Ok(());
        }
        self.meet(&Need {
            name: "python",
            // Debian's Python can't make an environment until a further package adds `ensurepip`.
            is_met: &|tools| {
                tools.version("python3") >= vec![3, 11]
                    && process::output(tools.command("python3").args(["-c", "import ensurepip"])).is_ok()
            },
            sources: &[Source::Conda(&["python=3.12"]), Source::Brew("python"), Source::Apt(&["python3-venv"])],
            advice: "Python 3.11 or later, as python3 and with venv, from https://www.python.org",
        })?;
        process::run(self.command("python3").args(["-m", "venv", "--clear"]).arg(&folder))?;
        process::run(self.python().args(PIP_INSTALL).arg(REQUIREMENTS))?;
        Ok(fs::write(installed, wanted)?)
    }

    /// The same with Storm, which is large and which only the benchmark runs.
    pub fn need_python_with_storm(&mut self) -> Result<()> {
        self.need_python()?;
        process::run(self.python().args(PIP_INSTALL).arg("tests/bench/python/storm.txt"))
    }

    /// The Python of that environment.
    pub fn python(&self) -> Command {
        let program = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
        self.command(&self.cache.join(ENVIRONMENT).join(program).to_string_lossy())
    }
}
