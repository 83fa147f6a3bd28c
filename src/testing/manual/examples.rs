//! Runs every fenced `ways` block, and checks its `# => RESULT` comments. The blocks of a page
//! share their names.
//!
//! A result is the value as printed. For a listing or table it is the lines joined by `; `, with a
//! space between cells. A final `…` stands for the rest. `error: TEXT` and `warning: TEXT` ask for
//! a message or hint that holds the text.

use itertools::Itertools;

use super::{pages, read, session};
use crate::{Diagnostic, Outcome, Output};

const OPENINGS: [&str; 3] = ["```ways", "```ways answer", "```ways hidden"];

/// The lines of a block up to a result comment, or up to the block's end.
#[derive(Debug)]
struct Example<'a> {
    lines: Vec<&'a str>,
    /// The number of the last line in the page.
    end: usize,
    result: Option<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    let mut open: Option<Vec<&str>> = None;
    for (end, line) in (1..).zip(page.lines().map(str::trim)) {
        match &mut open {
            None => open = OPENINGS.contains(&line).then(Vec::new),
            Some(_) if line == "```" => examples.extend(open.take().map(|lines| Example {
                lines,
                end,
                result: None,
            })),
            Some(lines) => {
                lines.push(line);
                if let Some((_, result)) = line.split_once("# =>") {
                    examples.push(Example {
                        lines: std::mem::take(lines),
                        end,
                        result: Some(result.trim()),
                    });
                }
            }
        }
    }
    examples.retain(|example| !example.lines.is_empty());
    examples
}

fn on_one_line(output: &Output) -> String {
    match output {
        Output::Value(value) => value.clone(),
        Output::Members(members) => members.join("; "),
        Output::Rows(rows) => rows.iter().map(|cells| cells.join(" ")).join("; "),
    }
}

fn says(diagnostic: &Diagnostic, text: &str) -> bool {
    diagnostic.message.contains(text)
        || diagnostic
            .help
            .as_ref()
            .is_some_and(|help| help.contains(text))
}

fn is_as_promised(outcome: &Outcome, result: Option<&str>) -> bool {
    let Some(result) = result else {
        return outcome.diagnostics.is_empty();
    };
    if let Some((severity @ ("error" | "warning"), text)) = result.split_once(": ") {
        let is_warning = severity == "warning";
        let [only] = &outcome.diagnostics[..] else {
            return false;
        };
        return only.is_warning == is_warning && says(only, text);
    }
    let is_right = |printed: String| match result.strip_suffix('…') {
        Some(start) => printed.starts_with(start),
        None => printed == result,
    };
    outcome.diagnostics.is_empty()
        && outcome
            .outputs
            .last()
            .map(on_one_line)
            .is_some_and(is_right)
}

fn faults(page: &str) -> Vec<String> {
    let mut session = session();
    let fault = |Example { lines, end, result }: Example| {
        let script = lines.join("\n");
        let outcome = session.run(&script);
        let printed = outcome.outputs.last().map(on_one_line).unwrap_or_default();
        let diagnostics = &outcome.diagnostics;
        (!is_as_promised(&outcome, result))
            .then(|| format!("{end}:\n{script}\n  gave {printed:.300} {diagnostics:?}"))
    };
    examples(page).into_iter().filter_map(fault).collect()
}

#[test]
fn every_example_runs_and_gives_its_result() {
    let in_page = |page: &std::path::PathBuf| {
        faults(&read(page))
            .iter()
            .map(|fault| format!("{}:{fault}", page.display()))
            .collect_vec()
    };
    let faults = pages().iter().flat_map(in_page).collect_vec();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_false_example_is_caught() {
    let count =
        |block: &str| faults(&format!("```sh\nnot a query\n```\n```ways\n{block}\n```\n")).len();
    for right in [
        "let n = 3\nperm n # => 6\nn! # => 6",
        "list perm 2 # => 1 2; …",
        "1/0 # => error: zero",
    ] {
        assert_eq!(count(right), 0, "{right}");
    }
    for wrong in [
        "perm 3 # => 7",
        "perm 3 # => 6\n1/0",
        "let n = 1 # => 1",
        "1 # => error: zero",
        "1/0 # => warning: zero",
    ] {
        assert_eq!(count(wrong), 1, "{wrong}");
    }
}
