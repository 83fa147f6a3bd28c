//! Everything that an editor asks, at every keystroke of typing the manual's examples.

use itertools::{Itertools, chain};
use rayon::prelude::*;

use super::script;
use crate::analysis::matching_brackets;
use crate::diagnostic::Span;
use crate::testing::manual;

/// Characters of each length in UTF-8 and UTF-16, and one that combines.
const STRANGERS: [&str; 6] = ["é", "😀", "e\u{301}", "\"🎲é\"", "→", "𝑥"];

/// Asks it all at the cursor. Nothing may panic, and every place must be one that the text has.
fn ask_everything(text: &str, cursor: usize) {
    let script = script(text);
    let problems = script.diagnostics(&mut Default::default());
    let spans = chain!(
        problems.iter().map(|problem| problem.span),
        problems
            .iter()
            .flat_map(|problem| &problem.fixes)
            .map(|fix| fix.span),
        script.highlight().into_iter().map(|(span, _)| span),
        script.hover(cursor).map(|hover| hover.span),
        script.references_at(cursor),
        matching_brackets(text, cursor).into_iter().flatten(),
        [Span {
            start: script.complete(cursor).start.min(cursor),
            end: cursor
        }],
    );
    for span in spans {
        assert!(
            text.get(span.start..span.end).is_some(),
            "{span:?} in {text:?}"
        );
    }
    assert!(
        script
            .signature_at(cursor)
            .is_none_or(|signature| !signature.forms.is_empty())
    );
}

/// Each line of a `ways` block without its comment, after the block's definitions so far.
fn examples(page: &str) -> Vec<(String, &str)> {
    let mut examples = Vec::new();
    for block in page
        .split("```ways")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
    {
        let mut definitions = String::new();
        for line in block
            .lines()
            .filter_map(|line| line.split("# ").next())
            .map(str::trim)
        {
            examples.push((definitions.clone(), line));
            definitions.extend(
                [line, "\n"]
                    .into_iter()
                    .filter(|_| line.starts_with("let ")),
            );
        }
    }
    examples
}

#[test]
fn every_prefix_of_every_example_is_analysed() {
    let of_builtins = crate::builtins::all().map(|row| (String::new(), row.example));
    let pages = manual::pages()
        .iter()
        .map(|page| manual::read(page))
        .collect_vec();
    let examples = pages
        .iter()
        .flat_map(|page| examples(page))
        .chain(of_builtins)
        .unique()
        .collect_vec();
    assert!(examples.len() > 400);
    examples
        .into_par_iter()
        .enumerate()
        .for_each(|(seed, (definitions, line))| {
            let ends = line.char_indices().map(|(at, _)| at).chain([line.len()]);
            for (end, stranger) in ends.zip(STRANGERS.iter().cycle().skip(seed)) {
                let typed = definitions.clone() + &line[..end];
                ask_everything(&typed, typed.len());
                ask_everything(
                    &[&typed, *stranger, &line[end..]].concat(),
                    typed.len() + stranger.len(),
                );
            }
        });
}
