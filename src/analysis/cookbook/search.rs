//! Finds the recipes that are nearest to some words.
//!
//! A recipe scores for each word that it shares with them, the more the rarer the word is among
//! recipes (its inverse document frequency), and twice as much if the word is in its question.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;

use super::recipes::{Recipe, recipes};

/// Words that say nothing about a problem.
const FILLERS: &str = "a an and are at be by can do does find for from get how i if in into is it \
    make many me of on or s so some that the there to way ways what when where which with";

/// In each line, the cookbook's word and then others for the same thing.
const SYNONYMS: &[&str] = &[
    "arrange rearrange anagram",
    "line queue permute permutation order",
    "choose pick select combination",
    "committee team",
    "prize medal podium president",
    "seat sit",
    "round around circle circular",
    "together beside adjacent",
    "nobody derange derangement",
    "share distribute",
    "sweet candy",
    "split divide",
    "solve solution equation",
    "chance probability odds",
    "dice die roll",
    "toss flip",
    "route walk",
    "number integer",
];

const ENDINGS: [&str; 6] = ["ings", "ing", "ed", "es", "s", "e"];
const SHORTEST_STEM: usize = 3;
const LONGEST_STEM: usize = 6;

type Stems = BTreeSet<String>;

struct Indexed {
    recipe: &'static Recipe,
    in_question: Stems,
    anywhere: Stems,
}

/// The recipes that share a word with the text, the nearest first and otherwise in the page's order.
pub(crate) fn nearest(text: &str) -> impl Iterator<Item = &'static Recipe> + use<> {
    static INDEX: LazyLock<Vec<Indexed>> = LazyLock::new(|| recipes().iter().map(index).collect());
    let mut scores = vec![0.0; INDEX.len()];
    for stem in stems_of(text) {
        let has_stem = |entry: &Indexed| entry.anywhere.contains(&stem);
        let holders = INDEX.iter().filter(|entry| has_stem(entry)).count();
        let rarity = (INDEX.len() as f64 / holders as f64).ln();
        for (entry, score) in INDEX.iter().zip(&mut scores) {
            if entry.in_question.contains(&stem) {
                *score += 2.0 * rarity;
            } else if has_stem(entry) {
                *score += rarity;
            }
        }
    }
    let found = INDEX.iter().zip(scores).filter(|(_, score)| *score > 0.0);
    let ranked = found.sorted_by(|(_, one), (_, other)| f64::total_cmp(other, one));
    ranked.map(|(entry, _)| entry.recipe)
}

fn index(recipe: &'static Recipe) -> Indexed {
    Indexed {
        recipe,
        in_question: stems_of(&recipe.question),
        anywhere: stems_of(&format!("{} {recipe}", recipe.section)),
    }
}

/// The runs of letters, in lower case.
pub(super) fn words_of(line: &str) -> impl Iterator<Item = String> {
    line.split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

/// The stems of the words that matter, with one stem for all synonyms.
fn stems_of(text: &str) -> Stems {
    static GROUPS: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
        let stems = |line: &&str| line.split(' ').map(stem_of).collect();
        SYNONYMS.iter().map(stems).collect()
    });
    let usual = |stem: String| {
        let group = GROUPS.iter().find(|group| group.contains(&stem));
        group
            .and_then(|group| group.first())
            .map_or(stem, String::clone)
    };
    let matters = |word: &String| word.len() > 1 && !FILLERS.split(' ').contains(&word.as_str());
    let words = words_of(text).filter(matters);
    words.map(|word| usual(stem_of(&word))).collect()
}

/// What `colour`, `colors` and `colouring` have in common.
fn stem_of(word: &str) -> String {
    let mut shorter = ENDINGS.iter().filter_map(|end| word.strip_suffix(end));
    let stem = shorter.find(|stem| stem.len() >= SHORTEST_STEM);
    let american = stem.unwrap_or(word).replace("our", "or");
    american.chars().take(LONGEST_STEM).collect()
}
