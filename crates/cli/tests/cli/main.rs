//! Runs the built `saikoro` as a user would.

mod formats;
mod game;
mod input;
mod questions;
mod stream;

use assert_cmd::Command;
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_saikoro");

fn saikoro(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).env_remove("LANGUAGE").env("LC_ALL", "en_US.UTF-8");
    command
}

fn utf8(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

/// The standard output of a command that succeeds.
#[track_caller]
fn output(arguments: &[&str]) -> String {
    utf8(&saikoro(arguments).assert().success().get_output().stdout)
}

#[track_caller]
fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&output(&[arguments, &["--format", "json"]].concat())).unwrap()
}

/// Asserts that the command is refused, with nothing on standard output and all of `words` on standard error.
#[track_caller]
fn assert_refused(arguments: &[&str], words: &[&str]) {
    let said = utf8(&saikoro(arguments).assert().code(2).stdout("").get_output().stderr);
    assert!(words.iter().all(|word| said.contains(word)) && !said.contains('⟦'), "{arguments:?} gave: {said}");
}
