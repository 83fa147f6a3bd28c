//! Runs a query on this thread, where a forced route holds, and gives the lines that it prints.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use itertools::Itertools;

use super::condition::DEFINITIONS;
use crate::counting::budget::Budget;
use crate::counting::fault::Fault;
use crate::eval::report::{Options, Report, Shard};
use crate::eval::{Names, execute};
use crate::syntax::parse;

pub enum Refusal {
    Error(String),
    Panic,
}

/// `shard` is an index from 0 and a number of shards.
pub fn lines(query: &str, shard: Option<(usize, usize)>) -> Result<Vec<String>, Refusal> {
    if super::setting("WAYS_VERBOSE").is_some() {
        eprintln!("{query}");
    }
    let shard = shard.map(|(index, shards)| Shard {
        index: index.into(),
        shards: shards.into(),
    });
    let options = Options {
        shard,
        ..Options::default()
    };
    let script = format!("{DEFINITIONS}\n{query}");
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        with_patience(|| printed(&script, &options))
    }));
    outcome.map_err(|_| Refusal::Panic)?.map_err(Refusal::Error)
}

/// Turns a query that would never end into a failure that names it.
fn with_patience<T>(work: impl FnOnce() -> T) -> T {
    let patience = Duration::from_secs(super::number_set("WAYS_PATIENCE").unwrap_or(120));
    let budget = Budget::default();
    let (_running, end) = mpsc::channel::<()>();
    let watched = budget.clone();
    std::thread::spawn(move || {
        if end.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
            watched.stop(Fault::limit("it took too long"));
        }
    });
    budget.enter(work)
}

pub fn printed(query: &str, options: &Options) -> Result<Vec<String>, String> {
    let parsed = parse(query, &|_| false);
    if let Some(error) = parsed.problems.iter().find(|problem| !problem.is_warning) {
        return Err(format!("syntax: {}", error.message));
    }
    let mut names = Names::default();
    let mut text = String::new();
    let mut sink = |report| {
        match report {
            Report::Value { value, .. } => text += &format!("{value}\n"),
            Report::Members(lines) => text += &String::from_utf8_lossy(&lines),
            Report::Row(values) => text += &format!("{}\n", values.iter().join("\t")),
            Report::Check { fast, listed } => text += &format!("{fast}\n{listed}\n"),
            Report::Explanation(worked) => {
                let formula = worked.formula.as_deref().unwrap_or_default();
                text += &format!(
                    "{}\n{formula}\n{}",
                    worked.value,
                    crate::render::worked(&worked)
                );
            }
            _ => {}
        }
        Ok(())
    };
    for statement in &parsed.statements {
        execute(statement, query, &mut names, options, &mut sink)
            .map_err(|error| error.message.clone())?;
    }
    Ok(text.lines().map(str::to_owned).collect())
}
