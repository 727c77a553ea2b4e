//! The programs that the tasks run. One on the PATH is used if it fits; otherwise it is fetched.

mod browsers;
mod node;
mod python;
mod rust;
mod source;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};

use crate::{process, workspace};
use source::Source;

/// The search path and settings that commands run with. Each `need_` method adds to them.
pub struct Tools {
    path: Vec<PathBuf>,
    settings: Vec<(&'static str, OsString)>,
    cache: PathBuf,
}

/// Something that a task can't do without.
struct Need<'a> {
    /// Its folder in the cache.
    name: &'a str,
    is_met: &'a dyn Fn(&Tools) -> bool,
    /// Tried in order.
    sources: &'a [Source<'a>],
    /// What a person should install when no source works.
    advice: &'a str,
}

impl Tools {
    /// The machine as it is.
    pub fn new() -> Self {
        let user_cache = env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .or_else(|| env::home_dir().map(|home| home.join(".cache")))
            .unwrap_or_else(workspace::target);
        Self {
            path: env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
            settings: Vec::new(),
            cache: env::var_os("SAIKORO_TOOLS")
                .map_or_else(|| user_cache.join("saikoro"), |folder| workspace::root().join(folder)),
        }
    }

    /// A command that runs at the top of the checkout and sees every tool found so far.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.find(program).unwrap_or_else(|| program.into()));
        command
            .current_dir(workspace::root())
            .env("PATH", self.search_path())
            .envs(self.settings.iter().cloned())
            // It names the cargo that started this program, which may lack the wasm target.
            .env_remove("CARGO");
        command
    }

    /// Builds `saikoro` or `saikoro-site` in the dev profile, and gives its path.
    pub fn build_program(&self, name: &str) -> Result<PathBuf> {
        // With the workspace and its examples selected, every library has the features that it has
        // in `cargo test --workspace`, and so is compiled only once.
        let build = ["build", "--workspace", "--examples", "--bin", name];
        process::run(self.command("cargo").args(build))?;
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        Ok(workspace::target().join("debug").join(file))
    }

    fn search_path(&self) -> OsString {
        env::join_paths(&self.path).unwrap_or_default()
    }

    fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(self.search_path()), workspace::root()).ok()
    }

    /// The numbers in a program's `--version`, or none if it doesn't run.
    fn version(&self, program: &str) -> Vec<u32> {
        let text = process::output(self.command(program).arg("--version"));
        version_in(&text.unwrap_or_default())
    }

    fn meet(&mut self, need: &Need) -> Result<()> {
        if (need.is_met)(self) {
            return Ok(());
        }
        let folder = self.cache.join(need.name);
        self.path.insert(0, folder.join("bin"));
        if (need.is_met)(self) {
            return Ok(());
        }
        eprintln!("Fetching {}", need.name);
        for source in need.sources {
            match source.install(self, &folder) {
                Ok(()) if (need.is_met)(self) => return Ok(()),
                Ok(()) => eprintln!("  that gave no {} that fits", need.name),
                Err(error) => eprintln!("  {error:#}"),
            }
        }
        bail!("can't fetch {}. Install {}", need.name, need.advice)
    }
}

fn version_in(text: &str) -> Vec<u32> {
    text.trim_start_matches(|letter: char| !letter.is_ascii_digit())
        .split(|letter: char| !letter.is_ascii_digit() && letter != '.')
        .take(1)
        .flat_map(|version| version.split('.'))
        .map_while(|number| number.parse().ok())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_versions_as_the_tools_print_them() {
        assert_eq!(version_in("trunk 0.21.14"), [0, 21, 14]);
        assert_eq!(version_in("v20.20.2"), [20, 20, 2]);
        assert_eq!(version_in("wasm-opt version 121 (version_121)"), [121]);
        assert_eq!(version_in("Mozilla Firefox 153.9.0esr"), [153, 9, 0]);
        assert!(version_in("").is_empty());
    }

    #[test]
    fn a_machine_with_no_way_to_fetch_is_told_what_to_install() {
        let cache = tempfile::tempdir().unwrap();
        let mut bare = Tools { path: Vec::new(), settings: Vec::new(), cache: cache.path().into() };
        let advice = bare.need_wasm_target().unwrap_err().to_string();
        assert!(advice.contains("rustup target add wasm32-unknown-unknown"));
        let advice = bare.need_node().unwrap_err().to_string();
        assert!(advice.contains("Install Node.js 20.19"));
    }
}
