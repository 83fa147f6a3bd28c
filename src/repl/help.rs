//! The banner and `help`, read from the tables of built-ins, commands and recipes.

use itertools::Itertools;

use super::command::{COMMANDS, Usage};
use super::layout::{columns, indented};
use crate::analysis::cookbook::{self, Recipe};
use crate::analysis::{Candidate, Origin};
use crate::builtins::{self, Builtin, Category};
use crate::diagnostic::nearest;
use crate::render::style::{Palette, Style};

const TOPICS_IN_A_LINE: usize = 7;
/// How many recipes are shown for a question, and for each section of the cookbook.
const RECIPES_SHOWN: usize = 2;

const TOPICS: &[(&str, &[Category])] = &[
    ("families", &[Category::Family]),
    ("verbs", &[Category::Verb]),
    ("conditions", &[Category::Measure]),
    ("clauses", &[Category::Clause]),
    ("symmetries", &[Category::Symmetry]),
    ("pieces", &[Category::Piece, Category::Placed]),
    ("kinds", &[Category::Kind, Category::Constant]),
    ("functions", &[Category::Function]),
    ("binders", &[Category::Binder]),
    ("operators", &[Category::Operator]),
    ("statements", &[Category::Statement]),
];

const TOUR: &[(&str, &str)] = &[
    ("perm \"BANANA\"", "count a family"),
    ("list choose 2 of {a, b, c}", "list its members"),
    ("perm 5 where adjacent(1, 2)", "add a condition"),
    ("prob dice 2d6 where sum = 7", "a probability"),
    ("paths king a4 -> d4 on 8x8", "shortest paths on a board"),
    ("partitions n for n in 1..8", "a table"),
    ("formula choose 2 of n for n", "an answer in terms of n"),
    ("explain perm \"BANANA\"", "a worked solution"),
    ("show dice 2d6 by sum", "a picture"),
    ("let n = C(52, 5)", "name a value"),
];

const SIGNS: &[(&str, &str)] = &[
    ("1 + 2 - 3 * 4 / 5", "exact arithmetic"),
    ("2^10", "a power"),
    ("5!", "a factorial; `5!!` is 5 * 3 * 1"),
    ("1 < 2 <= 2 != 3", "comparisons, with = > >= too"),
    ("1..9", "a range, with both its ends"),
    (
        "{ann, bob, red: 3}",
        "a collection, with three copies of red",
    ),
    ("[3, 1, 2][1]", "a list, and its first entry"),
    ("paths rook a1 -> h8", "from one square to another"),
    ("1; 2  # a comment", "two statements on a line"),
];

pub(super) fn banner(palette: Palette) -> String {
    let title = palette.paint(Style::Heading, concat!("ways ", env!("CARGO_PKG_VERSION")));
    let query = palette.paint(Style::Builtin, "paths king a4 -> d4 on 8x8");
    format!("{title}: in how many ways? Type `help`; Tab completes, Ctrl-D leaves.\nTry: {query}")
}

/// What `help SUBJECT` prints. Fails with a message if nothing has that name.
pub(super) fn on(subject: &str, palette: Palette) -> Result<String, String> {
    if subject.is_empty() {
        return Ok(overview(palette));
    }
    let mut words = subject.split(|letter: char| !letter.is_alphanumeric());
    let word = words
        .find(|word| word.starts_with(char::is_alphabetic))
        .unwrap_or("signs")
        .to_lowercase();
    if word == "signs" {
        return Ok(columns(SIGNS.iter().copied(), palette));
    }
    if word == "cookbook" {
        return Ok(commonest_recipes(palette));
    }
    let mut sections = Vec::new();
    if let Some((_, categories)) = TOPICS.iter().find(|(name, _)| *name == word) {
        sections.push(topic(categories, palette));
    }
    if let Some(usage) = Usage::find(&word) {
        let row = (usage.signature, usage.help);
        sections.push(columns([row].into_iter(), palette));
    }
    let wants_recipes = sections.is_empty() || subject.contains(' ');
    sections.extend(builtins::find_all(&word).map(|row| entry(row, palette)));
    if wants_recipes {
        let nearest = cookbook::nearest(subject).take(RECIPES_SHOWN);
        sections.extend(nearest.map(|recipe| written_out(recipe, palette)));
    }
    if sections.is_empty() {
        return Err(no_help_on(&word));
    }
    Ok(sections.join("\n\n"))
}

/// The first recipes of each section of the cookbook.
fn commonest_recipes(palette: Palette) -> String {
    let sections = cookbook::recipes().chunk_by(|one, next| one.section == next.section);
    let first = sections.flat_map(|section| section.iter().take(RECIPES_SHOWN));
    let list = first.map(|recipe| written_out(recipe, palette)).join("\n");
    let advice = "`help` and a few words finds more, as in `help seat a couple`";
    format!("{list}\n{}", palette.paint(Style::Aside, advice))
}

/// A recipe, in a form that can be pasted at the prompt.
fn written_out(recipe: &Recipe, palette: Palette) -> String {
    let question = palette.paint(Style::Aside, &format!("# {}", recipe.question));
    let query = palette.paint(Style::Builtin, &recipe.query);
    format!("{question}\n{query}")
}

fn no_help_on(word: &str) -> String {
    let subjects = subjects();
    match nearest(word, subjects.iter().map(|subject| subject.word.as_str())) {
        Some(near) => format!("there is no help on `{word}`; did you mean `help {near}`?"),
        None => format!("there is no help on `{word}`; `help` lists the topics"),
    }
}

/// Everything that can follow `help`.
pub(super) fn subjects() -> Vec<Candidate> {
    let topics = topic_names().map(|name| Candidate::new(name, "A topic.", Origin::Keyword));
    let commands = COMMANDS
        .iter()
        .map(|usage| Candidate::new(usage.name, usage.help, Origin::Keyword));
    topics
        .chain(commands)
        .chain(builtins::all().map(Candidate::of))
        .collect()
}

fn topic_names() -> impl Iterator<Item = &'static str> {
    TOPICS
        .iter()
        .map(|(name, _)| *name)
        .chain(["signs", "cookbook"])
}

/// What `help` alone prints.
fn overview(palette: Palette) -> String {
    let tour = columns(TOUR.iter().copied(), palette);
    let commands = columns(
        COMMANDS.iter().map(|usage| (usage.signature, usage.help)),
        palette,
    );
    let topics = topic_names()
        .chunks(TOPICS_IN_A_LINE)
        .into_iter()
        .map(|mut names| names.join(", "))
        .join(",\n  ");
    format!("Ask:\n{tour}\nCommands:\n{commands}\nTopics, as in `help families`:\n  {topics}")
}

/// The built-in words of some categories, a line each.
fn topic(categories: &[Category], palette: Palette) -> String {
    let rows = builtins::all()
        .filter(|row| categories.contains(&row.category))
        .collect_vec();
    let list = columns(rows.iter().map(|row| (row.name, row.help)), palette);
    let advice = "`help WORD` shows how each is written, with an example";
    format!("{list}\n{}", palette.paint(Style::Aside, advice))
}

/// The help on one built-in word: its forms, its meaning and an example.
fn entry(row: &Builtin, palette: Palette) -> String {
    let forms = row
        .signature
        .split(" | ")
        .map(|form| palette.paint(Style::Heading, form))
        .join("\n");
    let label = palette.paint(Style::Aside, &format!("({})", row.category.label()));
    let aliases = if row.aliases.is_empty() {
        String::new()
    } else {
        format!(" Also written {}.", row.aliases.join(", "))
    };
    let meaning = indented(&format!("{}{aliases}", row.help));
    let example = palette.paint(Style::Builtin, row.example);
    format!("{forms}  {label}\n{meaning}\n  Example: {example}")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: Palette = Palette { has_colour: false };

    #[test]
    fn every_builtin_has_help_with_its_example_and_lies_in_a_topic() {
        for row in builtins::all() {
            assert!(
                row.spellings()
                    .all(|word| on(word, PLAIN).unwrap().contains(row.example)),
                "{}",
                row.name
            );
            assert!(
                TOPICS
                    .iter()
                    .any(|(_, categories)| categories.contains(&row.category)),
                "{}",
                row.name
            );
        }
        assert!(
            on("!", PLAIN).unwrap().contains("factorial")
                && on("5 choose 2", PLAIN).unwrap().contains("n choose k")
        );
        assert!(on("kign", PLAIN).unwrap_err().contains("help king"));
    }

    #[test]
    fn a_topic_fits_the_screen() {
        let screen = crate::render::style::screen_columns();
        let families = on("families", PLAIN).unwrap();
        assert!(
            families.lines().all(|line| line.len() <= screen.max(60)),
            "{families}"
        );
    }

    #[test]
    fn the_tour_runs_without_a_warning() {
        for query in TOUR.iter().chain(SIGNS).map(|(query, _)| *query) {
            assert_eq!(crate::Session::new().run(query).diagnostics, [], "{query}");
        }
    }
}
