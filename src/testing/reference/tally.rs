//! Runs the seeded cases of one test, counts how they end, and reports the failures.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::product::Refusal;
use crate::testing::properties::chance::Chance;
use crate::testing::properties::{number_set, setting};

const MOST_FAILURES_SHOWN: usize = 100;

/// A comparison proves little if most of its queries are refused.
const LEAST_PERCENT_AGREED: u64 = 60;

pub enum Verdict {
    /// The product answered, and rightly.
    Agreed,
    /// The product gave an error, as the manual says it must.
    RightlyRefused,
    Refused(Refusal),
    /// There is nothing to compare with, for this reason.
    Unsettled(&'static str),
    Failed(String),
}

/// Judges `cases` scripts, or as many as `WAYS_CASES` says. `judge` gives a script and its verdict.
pub fn run(name: &str, cases: u64, judge: impl Fn(&Chance) -> (String, Verdict)) {
    let seed = number_set("WAYS_SEED").unwrap_or(1);
    let cases = number_set("WAYS_CASES").unwrap_or(cases);
    let mut counts: BTreeMap<String, u64> = BTreeMap::new();
    let mut failures = Vec::new();
    for case in 0..cases {
        let (script, verdict) = judge(&Chance::seeded(&format!("{name} {seed} {case}")));
        let script = script.replace('\n', "; ");
        let heading = match verdict {
            Verdict::Agreed => AGREED.to_owned(),
            Verdict::RightlyRefused => "refused, as they must be".to_owned(),
            Verdict::Unsettled(reason) => format!("not compared: {reason}"),
            Verdict::Refused(refusal) if !refusal.is_fault() => {
                if setting("WAYS_VERBOSE").is_some() {
                    eprintln!("    refused: {}", refusal.0);
                }
                "refused".to_owned()
            }
            Verdict::Refused(Refusal(fault)) | Verdict::Failed(fault) => {
                failures.push((script, fault));
                "failed".to_owned()
            }
        };
        *counts.entry(heading).or_default() += 1;
    }
    println!("{name}, {cases} cases:");
    for (heading, count) in &counts {
        println!(
            "{count:>8} {:>5.1}% {heading}",
            100.0 * *count as f64 / cases as f64
        );
    }
    assert_none(failures);
    let agreed = counts.get(AGREED).copied().unwrap_or(0);
    assert!(
        100 * agreed >= LEAST_PERCENT_AGREED * cases,
        "only {agreed} of {cases} were answered"
    );
}

const AGREED: &str = "answered, and agreed";

/// Prints the failing scripts with their faults, shortest first.
fn assert_none(mut failures: Vec<(String, String)>) {
    failures.sort_by_key(|(script, _)| script.len());
    let shown = failures.iter().take(MOST_FAILURES_SHOWN);
    let shown = shown
        .map(|(script, fault)| format!("{script}\n    {fault}"))
        .join("\n");
    assert!(failures.is_empty(), "{} failures:\n{shown}", failures.len());
}
