//! The lessons that are built in.

use itertools::Itertools;

use crate::session::Source;

const LESSONS: [&str; 6] = [
    include_str!("../../docs/lessons/1-king-paths.md"),
    include_str!("../../docs/lessons/2-permutations.md"),
    include_str!("../../docs/lessons/3-choosing.md"),
    include_str!("../../docs/lessons/4-stars-and-bars.md"),
    include_str!("../../docs/lessons/5-inclusion-exclusion.md"),
    include_str!("../../docs/lessons/6-symmetry.md"),
];

/// A line for each, with its number and title.
pub(crate) fn contents() -> String {
    let titles = LESSONS
        .iter()
        .filter_map(|lesson| lesson.lines().next()?.strip_prefix("# "));
    titles
        .zip(1..)
        .map(|(title, number)| format!("{number}  {title}"))
        .join("\n")
}

/// The Markdown of the lesson with this number, or else what to tell the user.
pub(crate) fn find(number: &str) -> Result<Source, String> {
    let lesson = number
        .parse::<usize>()
        .ok()
        .and_then(|number| LESSONS.get(number.checked_sub(1)?));
    let source = lesson.map(|text| Source::new(Some(format!("lesson-{number}.md")), *text));
    source.ok_or_else(|| format!("the lessons are numbered from 1 to {}", LESSONS.len()))
}
