//! What the playground has to read: the lessons, the cookbook and the reference.

use serde::Serialize;

use super::marks::Code;
use crate::analysis::cookbook;
use crate::builtins::{self, Builtin};
use crate::classroom::lessons;
use crate::eval::Names;

#[derive(Serialize)]
pub(super) struct Library {
    lessons: Vec<Lesson>,
    reference: Vec<Word>,
}

#[derive(Serialize)]
struct Lesson {
    title: String,
    text: String,
}

#[derive(Serialize)]
pub(super) struct Recipe {
    section: &'static str,
    question: &'static str,
    query: Code,
}

#[derive(Serialize)]
struct Word {
    spellings: Vec<&'static str>,
    category: &'static str,
    forms: Vec<&'static str>,
    help: &'static str,
    example: Code,
}

pub(super) fn library() -> Library {
    Library {
        lessons: (1_usize..).map_while(lesson).collect(),
        reference: builtins::all().map(word).collect(),
    }
}

fn lesson(number: usize) -> Option<Lesson> {
    let source = lessons::find(&number.to_string()).ok()?;
    Some(Lesson {
        title: lessons::title(source.text())?.to_owned(),
        text: source.text().to_owned(),
    })
}

fn word(row: &'static Builtin) -> Word {
    Word {
        spellings: row.spellings().collect(),
        category: row.category.label(),
        forms: row.signature.split(" | ").collect(),
        help: row.help,
        example: Code::of(row.example, &Names::default()),
    }
}

/// The recipes that are nearest to some words, or with no words the whole cookbook.
pub(super) fn recipes(words: &str) -> Vec<Recipe> {
    let recipe = |found: &'static cookbook::Recipe| Recipe {
        section: found.section,
        question: &found.question,
        query: Code::of(&found.query, &Names::default()),
    };
    if words.trim().is_empty() {
        return cookbook::recipes().iter().map(recipe).collect();
    }
    cookbook::nearest(words).map(recipe).collect()
}
