//! A script in which the parts that could be bound with `let` are marked.

use itertools::Itertools;

use crate::testing::properties::chance::Chance;

const OPEN: char = '‹';
const CLOSE: char = '›';

/// One statement a line.
pub struct Draft(pub String);

/// Marks an expression that mentions no variable and no member.
pub fn marked(part: &str) -> String {
    format!("{OPEN}{part}{CLOSE}")
}

pub fn unmarked(text: &str) -> String {
    text.replace([OPEN, CLOSE], "")
}

impl Draft {
    pub fn script(&self) -> String {
        unmarked(&self.0)
    }

    /// The script with one marked part, if it has any, bound just before its statement.
    pub fn with_part_bound(&self, chance: &Chance) -> String {
        let text = &self.0;
        let starts = text
            .match_indices(OPEN)
            .map(|(start, _)| start)
            .collect_vec();
        let Some(&start) = chance.try_pick(&starts) else {
            return self.script();
        };
        let is_closed = |end: &usize| {
            let part = &text[start..*end];
            part.matches(OPEN).count() == part.matches(CLOSE).count()
        };
        let ends = text
            .match_indices(CLOSE)
            .map(|(close, sign)| close + sign.len());
        let end = ends
            .filter(|end| *end > start)
            .find(is_closed)
            .expect("marks come in pairs");
        let line = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let definition = format!("let part = {}\n", &text[start..end]);
        unmarked(
            &[
                &text[..line],
                &definition,
                &text[line..start],
                "part",
                &text[end..],
            ]
            .concat(),
        )
    }
}
