//! Making sure of a tool: on the PATH, in the cache, or else from the first source that has it.

use anyhow::{Result, bail};

use super::environment::Tools;
use super::source::Source;

/// Something that a task can't do without.
pub struct Need<'a> {
    /// Its folder in the cache.
    pub name: &'a str,
    pub is_met: &'a dyn Fn(&Tools) -> bool,
    /// Tried in order.
    pub sources: &'a [Source<'a>],
    /// What a person should install when no source works.
    pub advice: &'a str,
}

impl Tools {
    pub(super) fn meet(&mut self, need: &Need) -> Result<()> {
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
            // What the last source left there could stop this one.
            if folder.exists() {
                std::fs::remove_dir_all(&folder)?;
            }
            match source.install(self, &folder) {
                Ok(()) if (need.is_met)(self) => return Ok(()),
                Ok(()) => eprintln!("  that gave no {} that fits", need.name),
                Err(error) => eprintln!("  {error:#}"),
            }
        }
        bail!("can't fetch {}. Install {}", need.name, need.advice)
    }
}
