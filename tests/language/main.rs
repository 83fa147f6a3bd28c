//! What queries print, against values that come from a source or from an independent method.

mod bad_queries;
mod cases;
mod chains;
mod explanations;
mod kings;
mod open;
mod orders;
mod samples;
mod sentences;
mod shards;

use std::path::{Path, PathBuf};
use std::time::Duration;

use ways::{Output, Session};

/// What each statement of a script prints. The script must run.
#[track_caller]
fn outputs(script: &str) -> Vec<Output> {
    let outcome = Session::new().run(script);
    assert!(outcome.is_ok(), "{script}: {:?}", outcome.diagnostics);
    outcome.outputs
}

#[track_caller]
fn members(query: &str) -> Vec<String> {
    match outputs(query).pop() {
        Some(Output::Members(members)) => members,
        other => panic!("{query} gave {other:?}"),
    }
}

#[track_caller]
fn rows(query: &str) -> Vec<Vec<String>> {
    match outputs(query).pop() {
        Some(Output::Rows(rows)) => rows,
        other => panic!("{query} gave {other:?}"),
    }
}

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

/// Pipes a script into the command.
fn command(flags: &[&str], script: &str) -> Ran {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_ways"));
    let output = command
        .args(flags)
        .write_stdin(script)
        .timeout(Duration::from_secs(300))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The name and the text of each file of one type in a folder beside this file.
fn files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/language")
        .join(folder);
    let mut paths: Vec<PathBuf> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    assert!(!paths.is_empty(), "{folder:?} has no .{extension} files");
    let name = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    paths
        .iter()
        .map(|path| (name(path), std::fs::read_to_string(path).unwrap()))
        .collect()
}
