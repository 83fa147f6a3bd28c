//! The one table of built-ins. Help, hover, completion, "did you mean", the editors' word lists and
//! the reference page are all read from it. A word with several uses, such as `count`, has a row
//! for each.

mod binders;
mod clauses;
mod constants;
mod families;
mod functions;
mod graphs;
mod kinds;
mod measures;
mod operators;
mod pieces;
mod row;
mod statements;
mod symmetries;
mod verbs;

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;

pub(crate) use families::FamilyWord;
pub(crate) use row::{Builtin, Category};

/// Every row, category by category.
pub(crate) fn all() -> impl Iterator<Item = &'static Builtin> {
    let families = families::ROWS.iter().map(|(_, row)| row);
    let others = [
        verbs::ROWS,
        functions::ROWS,
        measures::ROWS,
        binders::ROWS,
        pieces::ROWS,
        kinds::ROWS,
        clauses::ROWS,
        symmetries::ROWS,
        operators::ROWS,
        constants::ROWS,
        graphs::ROWS,
    ];
    itertools::chain!(statements::ROWS, families, others.into_iter().flatten())
}

pub(crate) fn of_category(category: Category) -> impl Iterator<Item = &'static Builtin> {
    static ROWS: LazyLock<HashMap<Category, Vec<&Builtin>>> =
        LazyLock::new(|| all().into_group_map_by(|row| row.category));
    ROWS.get(&category).into_iter().flatten().copied()
}

/// The first row for a name or alias, in any letter case.
pub(crate) fn find(word: &str) -> Option<&'static Builtin> {
    find_all(word).next()
}

/// The row for one use of a word.
pub(crate) fn find_in(category: Category, word: &str) -> Option<&'static Builtin> {
    find_all(word).find(|builtin| builtin.category == category)
}

/// The rows for every use of a word.
pub(crate) fn find_all(word: &str) -> impl Iterator<Item = &'static Builtin> {
    let is_word = move |spelling: &str| spelling.eq_ignore_ascii_case(word);
    let rows = rows_in(bucket_of(word)).iter().copied();
    rows.filter(move |row| row.spellings().any(is_word))
}

/// An editor looks up every word of a script at each keystroke, so the rows are in a hash table.
const BUCKETS: usize = 128;

/// A bucket is filled when it is first needed, since filling them all would slow a quick query.
fn rows_in(bucket: usize) -> &'static [&'static Builtin] {
    static TABLE: [OnceLock<Vec<&Builtin>>; BUCKETS] = [const { OnceLock::new() }; BUCKETS];
    let belongs = |row: &&Builtin| row.spellings().any(|word| bucket_of(word) == bucket);
    TABLE[bucket].get_or_init(|| all().filter(belongs).collect())
}

/// A hash of a word's length and its first letter, in either case.
fn bucket_of(word: &str) -> usize {
    const LETTERS: usize = 26;
    let first_byte = word.as_bytes().first();
    let initial = first_byte.map_or(0, u8::to_ascii_lowercase);
    (word.len() % BUCKETS * LETTERS + usize::from(initial)) % BUCKETS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_names_and_aliases_in_any_case() {
        assert_eq!(find("Permutations").map(|row| row.name), Some("perm"));
        assert_eq!(
            find_in(Category::Kind, "KING").map(|row| row.name),
            Some("kings")
        );
        assert_eq!(find_all("count").count(), 3);
        assert_eq!(find("permit"), None);
    }

    #[test]
    fn no_category_has_a_word_twice() {
        let words = all().flat_map(|row| {
            row.spellings()
                .map(|word| (row.category, word.to_lowercase()))
        });
        assert_eq!(words.duplicates().collect_vec(), []);
    }

    #[test]
    fn each_row_shows_its_own_word_and_names_real_families() {
        for row in all() {
            for text in [row.signature, row.example, row.snippet] {
                assert!(text.contains(row.name), "`{text}` lacks `{}`", row.name);
            }
            assert!(
                row.families
                    .iter()
                    .all(|family| find_in(Category::Family, family).is_some()),
                "{}",
                row.name
            );
        }
    }

    #[test]
    fn every_example_runs_without_a_warning() {
        let outcomes = all().map(|row| {
            (
                row.example,
                crate::Session::new().run(row.example).diagnostics,
            )
        });
        assert_eq!(
            outcomes
                .filter(|(_, diagnostics)| !diagnostics.is_empty())
                .collect_vec(),
            []
        );
    }
}
