//! Same link, same numbers: every link in `tests/frozen/links.txt` keeps its frozen report.
//!
//! `exact-reports.jsonl` has them to the last bit. With `SAIKORO_FREEZE=1`, links that have none there yet
//! get one. None is ever rewritten, so the first release's `reports.jsonl` is checked as it was made.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use assert_cmd::cargo::cargo_bin_cmd;
use saikoro_core::common::COMPARISON_KEYS;
use saikoro_core::question::Question;
use saikoro_core::registry::EXPERIMENTS;
use serde_json::{Map, Value, json};

const EXACT_REPORTS: &str = "exact-reports.jsonl";

fn frozen_file(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../tests/frozen", name].iter().collect()
}

fn links() -> Vec<String> {
    let text = fs::read_to_string(frozen_file("links.txt")).unwrap();
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

fn report(link: &str, threads: &str) -> Value {
    let run =
        cargo_bin_cmd!("saikoro").args(["open", link, "--format", "json", "--threads", threads]).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

/// FNV-1a over every number within, which keeps a chart of thousands of points to one word.
fn fingerprint(value: &Value, hash: u64) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    match value {
        Value::Number(number) => number.as_f64().unwrap().to_le_bytes().into_iter().fold(hash, mix),
        Value::Array(items) => items.iter().fold(hash, |hash, item| fingerprint(item, hash)),
        Value::Object(fields) => fields.values().fold(hash, |hash, field| fingerprint(field, hash)),
        _ => hash,
    }
}

/// The figures in full, and a fingerprint of each table's and chart's numbers. Words are free to change.
fn frozen_form(link: &str, report: &Value) -> Value {
    let print = |value: &Value| json!(format!("{:016x}", fingerprint(value, 0xcbf2_9ce4_8422_2325)));
    let tables = report["tables"].as_object().unwrap().iter().map(|(key, table)| (key.clone(), print(&table["rows"])));
    let charts = report["charts"].as_array().unwrap().iter();
    let charts = charts.map(|chart| (chart["id"].as_str().unwrap().to_owned(), print(&chart["plot"])));
    json!({
        "link": link,
        "figures": report["figures"],
        "tables": tables.collect::<Map<_, _>>(),
        "charts": charts.collect::<Map<_, _>>(),
    })
}

/// A later release may add to a report, but whatever was frozen must still be there.
fn assert_kept(frozen: &Value, now: &Value, place: &str) {
    match frozen {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| assert_kept(field, &now[key], &format!("{place} {key}")));
        }
        _ => assert_eq!(now, frozen, "{place}"),
    }
}

/// A report as serde_json reads it without `float_roundtrip`, which is how `reports.jsonl` was made: each
/// decimal's digits, times or over a power of ten. The last bit can be wrong.
fn roughly_read(value: &Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => {
            let text = number.to_string();
            let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
            let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            let mut exponent = exponent.parse::<i32>().unwrap() - decimals as i32;
            let mut digits: f64 = digits.replace('.', "").parse().unwrap();
            if exponent < -308 {
                (digits, exponent) = (digits / 1e308, exponent + 308);
            }
            let power: f64 = format!("1e{}", exponent.abs()).parse().unwrap();
            json!(if exponent < 0 { digits / power } else { digits * power })
        }
        Value::Array(items) => items.iter().map(roughly_read).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), roughly_read(field))).collect(),
        _ => value.clone(),
    }
}

fn frozen_reports(name: &str) -> Vec<Value> {
    let lines = fs::read_to_string(frozen_file(name)).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn numbers_are_read_to_the_last_bit() {
    let read: Value = serde_json::from_str("0.9999999999999999").unwrap();
    assert_eq!(read, 1.0_f64.next_down());
    assert_eq!(roughly_read(&read), 1.0);
}

#[test]
fn every_link_gives_its_frozen_report_on_one_thread_and_on_three() {
    let (exact, rough, links) = (frozen_reports(EXACT_REPORTS), frozen_reports("reports.jsonl"), links());
    let is_listed = |report: &Value| links.iter().any(|link| report["link"] == **link);
    assert!(exact.iter().chain(&rough).all(is_listed), "a frozen link was removed");
    for link in &links {
        let report = report(link, "1");
        assert!(report == self::report(link, "3"), "{link} depends on the number of threads");
        let is_this = |frozen: &&Value| frozen["link"] == **link;
        if let Some(frozen) = rough.iter().find(is_this) {
            assert_kept(frozen, &frozen_form(link, &roughly_read(&report)), link);
        }
        let now = frozen_form(link, &report);
        match exact.iter().find(is_this) {
            Some(frozen) => assert_kept(frozen, &now, link),
            None => {
                assert!(env::var_os("SAIKORO_FREEZE").is_some(), "{link} has no frozen report: set SAIKORO_FREEZE=1");
                let mut file = fs::OpenOptions::new().append(true).open(frozen_file(EXACT_REPORTS)).unwrap();
                writeln!(file, "{now}").unwrap();
            }
        }
    }
}

#[test]
fn the_links_cover_every_preset_and_parameter() {
    let questions: Vec<Question> =
        links().iter().map(|link| saikoro_core::registry::question(link, 0).expect(link)).collect();
    let mut missing = Vec::new();
    for experiment in EXPERIMENTS {
        for preset in experiment.presets {
            let link = saikoro_core::registry::question(&format!("{}/#{}&v=1", experiment.name, preset.fragment), 0)
                .unwrap()
                .link
                .write();
            missing.extend((!questions.iter().any(|question| question.link.write() == link)).then_some(link));
        }
        for param in experiment.all_params() {
            let is_own = experiment.params.iter().any(|own| own.name == param.name);
            let varies = |question: &Question| {
                (!is_own || question.experiment().name == experiment.name) && question.text(param) != param.default
            };
            missing.extend((!questions.iter().any(varies)).then(|| format!("{} {}", experiment.name, param.name)));
        }
    }
    let is_used = |key: &&str| questions.iter().any(|question| !question.link.given(key).is_empty());
    missing.extend(COMPARISON_KEYS.into_iter().filter(|key| !is_used(key)).map(str::to_owned));
    assert_eq!(missing, [""; 0]);
}
