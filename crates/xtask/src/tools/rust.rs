//! The tools that turn Rust into the site's wasm.

use anyhow::Result;

use super::{Need, Source, Tools, version_in};
use crate::{process, workspace};

/// conda-forge's wasm32 library fits only the compiler of the same version.
const CONDA_RUST: &[&str] = &["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

impl Tools {
    /// A Rust that compiles to wasm. Call this first, so that one compiler builds everything.
    pub fn need_wasm_target(&mut self) -> Result<()> {
        self.meet(&Need {
            name: "rust-wasm",
            is_met: &|tools| {
                let mut rustc = tools.command("rustc");
                rustc.args(["--print=target-libdir", "--target=wasm32-unknown-unknown"]);
                process::output(&mut rustc).is_ok_and(|folder| std::path::Path::new(&folder).exists())
            },
            sources: &[Source::Rustup(&["target", "add", "wasm32-unknown-unknown"]), Source::Conda(CONDA_RUST)],
            advice: "Rust's wasm target: `rustup target add wasm32-unknown-unknown`",
        })
    }

    /// rustfmt and clippy.
    pub fn need_rust_linters(&mut self) -> Result<()> {
        self.meet(&Need {
            name: "rust-linters",
            is_met: &|tools| ["rustfmt", "cargo-clippy"].iter().all(|program| !tools.version(program).is_empty()),
            sources: &[Source::Rustup(&["component", "add", "rustfmt", "clippy"])],
            advice: "them with `rustup component add rustfmt clippy`",
        })
    }

    /// Trunk, and the wasm-bindgen that it runs.
    pub fn need_trunk(&mut self) -> Result<()> {
        self.meet(&Need {
            name: "trunk",
            is_met: &|tools| tools.version("trunk") >= vec![0, 21],
            sources: &[
                Source::Conda(&["trunk=0.21"]),
                Source::Brew("trunk"),
                Source::Cargo(&["trunk@^0.21", "--debug"]),
            ],
            advice: "Trunk 0.21 or later: `cargo install --locked trunk`",
        })?;

        // The program and the library must be of one version.
        let version = workspace::locked_version("wasm-bindgen")?;
        let package = format!("wasm-bindgen-cli@{version}");
        self.meet(&Need {
            name: &format!("wasm-bindgen-{version}"),
            is_met: &|tools| tools.version("wasm-bindgen") == version_in(&version),
            // Optimising just the parts that read wasm keeps both the install and each use short.
            sources: &[Source::Cargo(&[
                &package,
                "--bin=wasm-bindgen",
                "--debug",
                "--config=profile.dev.debug=false",
                "--config=profile.dev.debug-assertions=false",
                "--config=profile.dev.package.walrus.opt-level=1",
                "--config=profile.dev.package.wasmparser.opt-level=1",
                "--config=profile.dev.package.wasm-encoder.opt-level=1",
                "--config=profile.dev.package.wasm-bindgen-cli-support.opt-level=1",
            ])],
            advice: &format!("it with `cargo install {package}`"),
        })
    }

    /// wasm-opt, which shrinks the release build.
    pub fn need_wasm_opt(&mut self) -> Result<()> {
        self.meet(&Need {
            name: "wasm-opt",
            is_met: &|tools| tools.version("wasm-opt") >= vec![116],
            sources: &[Source::Conda(&["binaryen>=121"]), Source::Brew("binaryen")],
            advice: "Binaryen 116 or later: `cargo install --locked wasm-opt`",
        })
    }
}
