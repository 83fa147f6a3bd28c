//! The one table of built-ins. Help, hover, completion, "did you mean", the editors' word lists and the reference page
//! are all read from it. A word with several uses, such as `count`, has a row for each.

mod binders;
mod clauses;
mod constants;
mod families;
mod functions;
mod kinds;
mod measures;
mod operators;
mod pieces;
mod statements;
mod symmetries;
mod verbs;

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub(crate) use families::FamilyWord;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Category {
    Statement,
    Family,
    Verb,
    Clause,
    Symmetry,
    /// A word that joins expressions, such as `and` or `divides`.
    Operator,
    Function,
    Measure,
    Binder,
    Kind,
    /// What moves along a path or a tour.
    Piece,
    /// What `place` and `tilings` put on a board.
    Placed,
    Constant,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Builtin {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub category: Category,
    /// How it is written. Optional parts are in square brackets, and ` | ` parts the forms.
    pub signature: &'static str,
    /// One sentence.
    pub help: &'static str,
    /// A script of one line that runs at once.
    pub example: &'static str,
    /// The families that it is for, or none if it suits them all.
    pub families: &'static [&'static str],
    /// What completion inserts, with each hole to fill in angle brackets: `choose <k> of <S>`.
    pub snippet: &'static str,
}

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
    ];
    itertools::chain!(statements::ROWS, families, others.into_iter().flatten())
}

pub(crate) fn of_category(category: Category) -> impl Iterator<Item = &'static Builtin> {
    static ROWS: LazyLock<Index<Category>> = LazyLock::new(|| index(|row| vec![row.category]));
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
    static ROWS: LazyLock<Index<String>> =
        LazyLock::new(|| index(|row| row.spellings().map(str::to_ascii_lowercase).collect()));
    let has_capital = word.bytes().any(|byte| byte.is_ascii_uppercase());
    let word = if has_capital {
        Cow::Owned(word.to_ascii_lowercase())
    } else {
        Cow::Borrowed(word)
    };
    ROWS.get(&*word).into_iter().flatten().copied()
}

/// An editor looks up every word of a script at each keystroke.
type Index<Key> = FxHashMap<Key, Vec<&'static Builtin>>;

fn index<Key: Eq + std::hash::Hash>(keys: fn(&Builtin) -> Vec<Key>) -> Index<Key> {
    let mut index = Index::default();
    all().for_each(|row| {
        keys(row)
            .into_iter()
            .for_each(|key| index.entry(key).or_default().push(row))
    });
    index
}

impl Builtin {
    /// The name, then the aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    pub fn is_called(&self, word: &str) -> bool {
        self.spellings()
            .any(|spelling| spelling.eq_ignore_ascii_case(word))
    }

    /// Whether it means anything for the family of this name.
    pub fn fits(&self, family: &str) -> bool {
        self.families.is_empty() || self.families.contains(&family)
    }

    /// Whether it means anything for this family.
    pub fn suits(&self, family: FamilyWord) -> bool {
        self.fits(family.name())
    }

    const fn also(self, aliases: &'static [&'static str]) -> Builtin {
        Builtin { aliases, ..self }
    }

    const fn only(self, families: &'static [&'static str]) -> Builtin {
        Builtin { families, ..self }
    }

    const fn inserts(self, snippet: &'static str) -> Builtin {
        Builtin { snippet, ..self }
    }
}

impl Category {
    /// The category in the singular, to show beside a name.
    pub fn label(self) -> &'static str {
        match self {
            Category::Statement => "statement",
            Category::Family => "family",
            Category::Verb => "verb",
            Category::Clause => "clause",
            Category::Symmetry => "symmetry",
            Category::Operator => "operator",
            Category::Function => "function",
            Category::Measure => "measure",
            Category::Binder => "binder",
            Category::Kind => "kind",
            Category::Piece => "piece",
            Category::Placed => "piece to place",
            Category::Constant => "constant",
        }
    }

    const fn row(
        self,
        name: &'static str,
        signature: &'static str,
        help: &'static str,
        example: &'static str,
    ) -> Builtin {
        Builtin {
            name,
            aliases: &[],
            category: self,
            signature,
            help,
            example,
            families: &[],
            snippet: name,
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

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
