//! The lessons that are built in.

use itertools::Itertools;

use crate::session::Source;

const LESSONS: [&str; 9] = [
    include_str!("../../docs/lessons/1-king-paths.md"),
    include_str!("../../docs/lessons/2-permutations.md"),
    include_str!("../../docs/lessons/3-choosing.md"),
    include_str!("../../docs/lessons/4-stars-and-bars.md"),
    include_str!("../../docs/lessons/5-inclusion-exclusion.md"),
    include_str!("../../docs/lessons/6-symmetry.md"),
    include_str!("../../docs/lessons/7-recurrences.md"),
    include_str!("../../docs/lessons/8-generating-functions.md"),
    include_str!("../../docs/lessons/9-graphs.md"),
];

/// A line for each lesson, with its number and title.
pub(crate) fn contents() -> String {
    let titles = LESSONS.into_iter().filter_map(title);
    titles
        .zip(1..)
        .map(|(title, number)| format!("{number}  {title}"))
        .join("\n")
}

/// The Markdown of the lesson with this number, or else what to tell the user.
pub(crate) fn find(number: &str) -> Result<Source, String> {
    let last = LESSONS.len();
    match number.parse::<usize>() {
        Ok(place) if (1..=last).contains(&place) => {
            let name = format!("lesson-{number}.md");
            Ok(Source::new(Some(name), LESSONS[place - 1]))
        }
        _ => Err(format!("the lessons are numbered from 1 to {last}")),
    }
}

/// The heading on the first line.
pub(crate) fn title(lesson: &str) -> Option<&str> {
    lesson.lines().next()?.strip_prefix("# ")
}
