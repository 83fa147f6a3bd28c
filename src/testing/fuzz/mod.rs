//! Feeds random text, damaged queries and sentences of the grammar to the parser, the analysis and
//! the evaluator, and damaged sheets and rosters to the classroom.
//!
//! `cargo test` makes a short run. A long one goes on from any seed, for as long as it is given:
//!
//! ```text
//! WAYS_SEED=1000000 WAYS_MINUTES=20 cargo test --lib fuzz -- --nocapture
//! ```
//!
//! Each seed gives one text. `WAYS_CORPUS` names a file with more queries to damage, one a line.
//! `WAYS_VERBOSE=1` prints each text before it runs, which finds the one that makes the process
//! abort. What a run finds goes into `finds.rs`.

mod checks;
mod class;
mod files;
mod finds;
mod mutation;
mod noise;
mod queries;
mod quoted;
mod script;
mod texts;
mod trial;
mod verdict;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::testing::properties::{number_set, setting};
use texts::Texts;
use trial::Kind;
use verdict::Verdict;

const TEXTS_IN_A_SHORT_RUN: u64 = 3000;

#[test]
fn no_text_panics_hangs_or_points_outside_itself() {
    let first = number_set("WAYS_SEED").unwrap_or(0);
    let deadline = number_set("WAYS_MINUTES")
        .map(|minutes| Instant::now() + Duration::from_secs(60 * minutes));
    let is_due = |seed: &u64| {
        deadline.map_or(seed - first < TEXTS_IN_A_SHORT_RUN, |end| {
            Instant::now() < end
        })
    };
    let texts = Texts::new();
    let mut verdicts = BTreeMap::<Kind, BTreeMap<Verdict, u64>>::new();
    let mut finds = Vec::new();
    for seed in (first..).take_while(is_due) {
        let (kind, text) = texts.of(seed);
        if setting("WAYS_VERBOSE").is_some() {
            eprintln!("seed {seed}, {kind:?}: {text:?}");
        }
        let verdict = trial::run(kind, &text);
        *verdicts
            .entry(kind)
            .or_default()
            .entry(verdict)
            .or_default() += 1;
        if verdict >= Verdict::Panicked {
            eprintln!("{verdict:?} at seed {seed}, {kind:?}: {text:?}");
            finds.push(text);
        }
        // The worker cannot be ended, and would spoil every later trial.
        if verdict > Verdict::Panicked {
            break;
        }
    }
    eprintln!("{verdicts:?}");
    assert!(finds.is_empty(), "{finds:#?}");
    for (kind, tally) in verdicts {
        let answered = tally.get(&Verdict::Answered).copied().unwrap_or(0);
        let tried: u64 = tally.values().sum();
        assert!(
            10 * answered > tried,
            "too few of {kind:?} get as far as an answer"
        );
    }
}
