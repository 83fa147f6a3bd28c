//! Puts a script through the analysis, the evaluator and the writers of documents.

use super::checks::{assert_within, inspect};
use super::verdict::Verdict;
use crate::analysis::{Script, matching_brackets};
use crate::counting::fault::Fault;
use crate::diagnostic::Span;
use crate::eval::report::{Options, Report};
use crate::eval::{self, Names};
use crate::render::sheet::{self, Exhibit, Part};
use crate::render::text::{self, Room};
use crate::render::{Format, worked};
use crate::session;

const MOST_REPORTS: usize = 20;

pub fn every_layer(text: &str) -> Verdict {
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
