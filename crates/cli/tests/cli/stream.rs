//! A run as one row per trial.

use std::io::{BufRead, BufReader};
use std::process::{self, Stdio};

use super::*;

#[test]
fn each_trial_has_a_row_of_its_number_and_the_balances() {
    let question = ["coins", "--players", "3", "--start", "5", "--trials", "200"];
    let with = |flags: &[&str]| output(&[&question, flags].concat());
    let trace = with(&["--trace"]);
    let rows: Vec<Vec<i64>> =
        trace.lines().map(|row| row.split('\t').map(|cell| cell.parse().unwrap()).collect()).collect();
    assert_eq!(rows.iter().map(|row| row[0]).collect::<Vec<_>>(), (1..=200).collect::<Vec<_>>());
    assert!(rows.iter().all(|row| row.len() == 4 && row[1..].iter().sum::<i64>() == 15));
    assert!(rows.iter().any(|row| row[1] != 5));
    assert_eq!(with(&["--format", "tsv"]), trace);
    assert!(with(&["--format", "tsv", "--versus", "start:6"]).starts_with("figure\t"));
}

#[test]
fn a_closed_pipe_ends_the_longest_run_quietly() {
    let mut child = process::Command::new(PROGRAM)
        .args(["coins", "--trials", "1e10", "--runs", "1", "--trace"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(first.starts_with("1\t"));
    assert_eq!((ended.status.code(), utf8(&ended.stderr).as_str()), (Some(0), ""));
}

#[test]
fn a_trace_is_refused_where_there_is_no_one_run_to_list() {
    assert_refused(&["money", "--trace"], &["--trace", "money"]);
    assert_refused(&["coins", "--trace", "--sweep", "players:2..3"], &["--trace", "sweep"]);
    assert_refused(&["coins", "--trace", "--format", "json"], &["--trace", "--format"]);
}
