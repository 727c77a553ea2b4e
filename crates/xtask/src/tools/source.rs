//! The places that a missing tool can come from.

use std::env::consts::EXE_EXTENSION;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;

use super::environment::Tools;
use crate::process;

/// One way to install something.
pub enum Source<'a> {
    /// `rustup`, with these arguments.
    Rustup(&'a [&'a str]),
    /// These conda-forge packages, into the cache.
    Conda(&'a [&'a str]),
    /// A crate's program, compiled into the cache with these arguments to `cargo install`.
    Cargo(&'a [&'a str]),
    /// These Debian packages, if this is root. A task never asks for a password.
    Apt(&'a [&'a str]),
    /// This Homebrew formula.
    Brew(&'a str),
    /// A browser from its maker, into the cache, by the name that Puppeteer has for it.
    Browser(&'a str),
    /// Its makers' `.tar.gz`, into the cache. `programs` is the folder in it that holds the programs.
    Archive { url: &'a str, programs: &'a str },
}

impl Source<'_> {
    /// Installs it; what goes into the cache has its programs in `folder/bin`.
    pub fn install(&self, tools: &Tools, folder: &Path) -> Result<()> {
        let present = |program: &str| {
            ensure!(tools.find(program).is_some(), "there is no {program} here");
            Ok(tools.command(program))
        };
        match *self {
            Self::Rustup(arguments) => process::run(present("rustup")?.args(arguments)),
            Self::Conda(packages) => {
                let mut conda = ["micromamba", "mamba", "conda"]
                    .into_iter()
                    .find_map(|program| present(program).ok())
                    .context("there is no micromamba, mamba or conda here")?;
                conda.args(["create", "--yes", "--quiet", "--override-channels"]);
                conda.args(["--channel", "conda-forge", "--prefix"]);
                process::run(conda.arg(folder).args(packages))
            }
            Self::Cargo(arguments) => {
                let install = |lock: &[&str]| {
                    let mut cargo = present("cargo")?;
                    cargo.args(["install", "--force", "--root"]).arg(folder);
                    process::run(cargo.args(lock).args(arguments))
                };
                // A mirror may lack one of the versions that the crate's own lock file names.
                install(&["--locked"]).or_else(|_| install(&[]))
            }
            Self::Apt(packages) => {
                let mut apt = present("apt-get")?;
                let user = process::output(tools.command("id").arg("-u"))?;
                ensure!(user == "0", "apt-get needs root");
                // One unreachable list fails the update, though the others may be enough.
                let _ = process::run(tools.command("apt-get").args(["update", "-qq"]));
                apt.env("DEBIAN_FRONTEND", "noninteractive");
                apt.args(["install", "-qq", "--yes", "--no-install-recommends"]);
                process::run(apt.args(packages))
            }
            Self::Brew(formula) => process::run(present("brew")?.args(["install", formula])),
            Self::Browser(browser) => download_browser(tools, browser, folder),
            Self::Archive { url, programs } => {
                let archive = tempfile::NamedTempFile::new()?;
                let mut curl = present("curl")?;
                curl.args(["--fail", "--silent", "--show-error", "--location", "--proto-redir", "=https"]);
                process::run(curl.args(["--connect-timeout", "10", url, "--output"]).arg(archive.path()))?;
                // All of it is kept, because a program may load libraries from beside its folder.
                let unpacked = folder.join("unpacked");
                tar::Archive::new(GzDecoder::new(archive.reopen()?)).unpack(&unpacked)?;
                link(&unpacked.join(programs), &folder.join("bin"))
            }
        }
    }
}

fn download_browser(tools: &Tools, browser: &str, folder: &Path) -> Result<()> {
    let mut fetch = tools.node_command("browsers");
    fetch.args(["install", &format!("{browser}@stable")]);
    fetch.args(["--format", "{{path}}", "--path"]).arg(folder);
    let program = process::output(&mut fetch)?;
    std::fs::create_dir_all(folder.join("bin"))?;
    link(program.as_ref(), &folder.join("bin").join(browser).with_extension(EXE_EXTENSION))
}

fn link(original: &Path, link: &Path) -> Result<()> {
    #[cfg(unix)]
    std::os::unix::fs::symlink(original, link)?;
    #[cfg(windows)]
    match original.is_dir() {
        true => std::os::windows::fs::symlink_dir(original, link)?,
        false => std::os::windows::fs::symlink_file(original, link)?,
    }
    Ok(())
}
