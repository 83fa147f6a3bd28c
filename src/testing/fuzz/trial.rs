//! Puts one text through every layer, under a small budget, and says how it went.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::analysis::{Script, matching_brackets};
use crate::counting::budget::{Budget, Caps};
use crate::counting::fault::Fault;
use crate::diagnostic::{Problem, Span};
use crate::eval::report::{Options, Report};
use crate::eval::{self, Names};
use crate::render::sheet::{self, Exhibit, Part};
use crate::render::text::{self, Room};
use crate::render::{Format, worked};
use crate::session::{self, STACK_BYTES, memory_in_use};

const CAPS: Caps = Caps {
    digits: 2000,
    depth: 500,
    memory_bytes: 32 << 20,
    time: None,
};
const MOST_REPORTS: usize = 20;
const TIME: Duration = Duration::from_millis(40);

/// How long a stopped worker may go on, and how far the process may grow. Other tests run beside
/// it, hence the slack.
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_GROWTH: u64 = 2 << 30;

/// Those from `Panicked` on are faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Answered,
    NotParsed,
    Refused,
    Stopped,
    Panicked,
    WouldNotStop,
    Swelled,
}

pub fn run(text: &str) -> Verdict {
    let budget = Budget::new(CAPS);
    let (sender, verdict) = mpsc::channel();
    let work = {
        let budget = budget.clone();
        let text = text.to_owned();
        move || {
            sender
                .send(budget.enter(|| every_layer(&text)))
                .unwrap_or_default()
        }
    };
    let started = Instant::now();
    let memory = memory_in_use();
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .expect("a thread can start");
    loop {
        match verdict.recv_timeout(TIME) {
            Ok(Verdict::Refused) if budget.poll().is_err() => return Verdict::Stopped,
            Ok(verdict) => return verdict,
            Err(RecvTimeoutError::Disconnected) => return Verdict::Panicked,
            Err(_) if started.elapsed() > PATIENCE => return Verdict::WouldNotStop,
            Err(_) if memory_in_use() > memory + MOST_GROWTH => return Verdict::Swelled,
            Err(_) => budget.stop(Fault::limit("the time is up")),
        }
    }
}

fn every_layer(text: &str) -> Verdict {
    analyse(text);
    evaluate(text)
}

/// Asks what an editor asks, at a few places in the text.
fn analyse(text: &str) {
    let script = Script::new(text, &Names::default());
    script
        .diagnostics(&mut Default::default())
        .iter()
        .for_each(|problem| inspect(problem, text));
    script
        .highlight()
        .into_iter()
        .for_each(|(span, _)| assert_within(span, text));
    for cursor in [text.len() / 3, 2 * text.len() / 3, text.len()]
        .map(|offset| text.floor_char_boundary(offset))
    {
        let completed = Span {
            start: script.complete(cursor).start,
            end: cursor,
        };
        let hovered = script.hover(cursor).map(|hover| hover.span);
        let brackets = matching_brackets(text, cursor).into_iter().flatten();
        let renamed = script.rename(cursor, "other").unwrap_or_default();
        let spans = brackets
            .chain([completed])
            .chain(hovered)
            .chain(renamed)
            .chain(script.references_at(cursor));
        spans.for_each(|span| assert_within(span, text));
        drop(script.signature_at(cursor));
    }
}

fn evaluate(text: &str) -> Verdict {
    let mut names = Names::default();
    let options = Options {
        readings: true,
        ..Options::default()
    };
    let (statements, warnings) = match session::parse(text, &names) {
        Ok(parsed) => parsed,
        Err(errors) => {
            errors.iter().for_each(|error| inspect(error, text));
            return Verdict::NotParsed;
        }
    };
    warnings.iter().for_each(|warning| inspect(warning, text));
    let mut reports = 0;
    let mut sink = |report| {
        render(report, text);
        reports += 1;
        if reports < MOST_REPORTS {
            Ok(())
        } else {
            Err(Fault::limit("enough has been printed"))
        }
    };
    let mut execute = |statement| eval::execute(statement, text, &mut names, &options, &mut sink);
    statements
        .iter()
        .try_for_each(&mut execute)
        .inspect_err(|error| inspect(error, text))
        .map_or(Verdict::Refused, |()| Verdict::Answered)
}

fn inspect(problem: &Problem, text: &str) {
    assert!(!problem.message.is_empty());
    problem
        .fixes
        .iter()
        .map(|fix| fix.span)
        .chain([problem.span])
        .for_each(|span| assert_within(span, text));
}

#[track_caller]
fn assert_within(span: Span, text: &str) {
    assert!(
        text.get(span.start..span.end).is_some(),
        "{span:?} is not a part of the text"
    );
}

fn render(report: Report, text: &str) {
    let part = match report {
        Report::Warning(warning) => return inspect(&warning, text),
        Report::Check { fast, listed } => return assert_eq!(fast, listed, "the two routes differ"),
        Report::Listing | Report::Members(_) | Report::Entries(_) | Report::Table { .. } => return,
        Report::Value { value, .. } => Part::Value(value.to_string()),
        Report::Sequence(findings) => Part::Formula(findings.text()),
        Report::Row(cells) => Part::Members(cells.iter().map(ToString::to_string).collect()),
        Report::Explanation(explanation) => {
            assert!(!worked(&explanation).is_empty());
            Part::Explanation(explanation)
        }
        Report::Picture(picture) => {
            for columns in [1, 30, 80] {
                let lines = text::lines(&picture, Room { columns, rows: 24 });
                assert!(
                    lines
                        .iter()
                        .all(|line| !line.to_string().contains(char::is_control))
                );
            }
            Part::Picture(picture)
        }
    };
    let exhibits = [Exhibit {
        span: Span::default(),
        query: text.to_owned(),
        parts: vec![part],
    }];
    for write in [Format::Markdown, Format::Latex, Format::Svg]
        .map(Some)
        .into_iter()
        .filter_map(sheet::writer)
    {
        assert!(!write(&exhibits).contains(['\u{1b}', '\r', '\0']));
    }
}
