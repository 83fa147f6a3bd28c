//! A query with what it must print, and the check that it does.

use std::collections::HashSet;

use itertools::Itertools;

use super::run::{self, Refusal};

/// How many members a law about `sample` asks for.
pub const DRAWS: usize = 4;

pub struct Law {
    pub query: String,
    expected: Expected,
}

pub enum Expected {
    Lines(Vec<String>),
    /// An error that says this.
    Error(&'static str),
    /// Members of this set, and the same ones on every route.
    Draws(HashSet<String>, std::cell::OnceCell<Vec<String>>),
    /// These lines, when the listings of so many shards are joined.
    Joined(usize, Vec<String>),
    /// This number, when the counts of so many shards are added.
    Added(usize, usize),
}

impl Law {
    pub fn check(&self) -> Result<(), String> {
        let in_shards = |shards: usize| {
            (0..shards)
                .map(move |index| self.run(Some((index, shards))))
                .flatten_ok()
        };
        match &self.expected {
            Expected::Lines(wanted) => compare(&self.run(None)?, wanted),
            Expected::Error(wanted) => match run::lines(&self.query, None) {
                Err(Refusal::Error(message))
                    if wanted.split('|').any(|part| message.contains(part)) =>
                {
                    Ok(())
                }
                _ => Err(format!(
                    "wanted an error that says {wanted:?}, got {:?}",
                    self.run(None)
                )),
            },
            Expected::Draws(members, first_drawn) => {
                let drawn = self.run(None)?;
                match drawn.iter().find(|member| !members.contains(*member)) {
                    Some(stranger) => Err(format!("drew {stranger}, which is no member")),
                    None if drawn.len() != DRAWS => Err(format!("drew {} members", drawn.len())),
                    None => compare(&drawn, first_drawn.get_or_init(|| drawn.clone())),
                }
            }
            Expected::Joined(shards, wanted) => {
                compare(&in_shards(*shards).collect::<Result<Vec<_>, _>>()?, wanted)
                    .map_err(|fault| format!("in {shards} shards: {fault}"))
            }
            Expected::Added(shards, wanted) => {
                let counts = in_shards(*shards).collect::<Result<Vec<_>, _>>()?;
                let total: Option<usize> =
                    counts.iter().map(|count| count.parse::<usize>().ok()).sum();
                if total != Some(*wanted) {
                    return Err(format!("shards count {counts:?}, wanted {wanted} in all"));
                }
                Ok(())
            }
        }
    }

    fn run(&self, shard: Option<(usize, usize)>) -> Result<Vec<String>, String> {
        run::lines(&self.query, shard).map_err(|refusal| match refusal {
            Refusal::Error(message) => format!("error: {message}"),
            Refusal::Panic => "panicked".to_owned(),
        })
    }
}

fn compare(got: &[String], wanted: &[String]) -> Result<(), String> {
    match (0..got.len().max(wanted.len())).find(|at| got.get(*at) != wanted.get(*at)) {
        None => Ok(()),
        Some(at) => Err(format!(
            "line {}: got {:?} (of {} lines), wanted {:?} (of {})",
            at + 1,
            got.get(at),
            got.len(),
            wanted.get(at),
            wanted.len()
        )),
    }
}

pub fn law(query: String, expected: Expected) -> Law {
    Law { query, expected }
}

pub fn lines(lines: impl IntoIterator<Item = impl ToString>) -> Expected {
    Expected::Lines(lines.into_iter().map(|line| line.to_string()).collect())
}
