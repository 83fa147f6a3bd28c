//! Questions in a textbook's words with their queries, for someone who types English at the prompt.

use itertools::Itertools;

use crate::diagnostic::{Problem, Span};
use crate::session::Source;

pub(crate) struct Recipe {
    pub question: &'static str,
    pub query: &'static str,
    /// The beginnings of words that point to this recipe.
    cues: &'static str,
}

const fn recipe(question: &'static str, query: &'static str, cues: &'static str) -> Recipe {
    Recipe {
        question,
        query,
        cues,
    }
}

/// Of two recipes that fit a question equally well, the earlier is offered.
pub(crate) const RECIPES: &[Recipe] = &[
    recipe(
        "Arrange the letters of a word",
        r#"perm "BANANA""#,
        "arrang rearrang letter anagram word",
    ),
    recipe(
        "Line up 5 people",
        "perm 5",
        "line row order queue permut people book shel",
    ),
    recipe(
        "Choose a committee of 3 from 10",
        "choose 3 of 10",
        "choos pick select committee team combinat group",
    ),
    recipe(
        "Award 3 different prizes among 8",
        "perm 3 of 8",
        "prize medal podium president award",
    ),
    recipe(
        "Seat 6 people at a round table",
        "perm 6 up to rotation",
        "seat round around circ table",
    ),
    recipe(
        "Keep two people together",
        "perm 5 where together(1, 2)",
        "together next beside adjacent",
    ),
    recipe(
        "No two girls together",
        "perm {boy: 4 distinct, girl: 3 distinct} where apart(girl)",
        "no two apart separat girl",
    ),
    recipe(
        "Nobody gets their own hat",
        "perm 5 where fixed = 0",
        "derang own hat nobody",
    ),
    recipe(
        "Passwords with at least one digit",
        "words 4 of {a..z, 0..9} where has(0..9)",
        "password string code plate least",
    ),
    recipe(
        "Choose 4 scoops from 3 flavours",
        "choose 4 of 3 with repeats",
        "repe flavo scoop replacement",
    ),
    recipe(
        "Share 10 identical sweets among 3",
        "distribute 10 identical into 3",
        "shar distribut identical ball box bin cand sweet",
    ),
    recipe(
        "Split 6 people into 2 groups",
        "groups 6 into 2",
        "split divid group",
    ),
    recipe("Subsets of a set", "subsets 5", "subset"),
    recipe(
        "Solve x + y + z = 10 in whole numbers",
        "solutions x + y + z = 10",
        "sol equation",
    ),
    recipe("Write 10 as a sum", "partitions 10", "partition sum write"),
    recipe(
        "Numbers whose digits all differ",
        "numbers 100..999 where unique",
        "number digit integer",
    ),
    recipe(
        "The chance that two dice total 7",
        "prob dice 2d6 where sum = 7",
        "chance probab odds dice die roll",
    ),
    recipe(
        "The chance of 5 heads in 10 tosses",
        "prob coins 10 where count(heads) = 5",
        "chance probab coin head tail toss flip",
    ),
    recipe(
        "Poker hands with two aces",
        "choose 5 of deck where count(aces) = 2",
        "poker hand card deck ace",
    ),
    recipe(
        "Shortest paths of a king",
        "paths king a4 -> d4 on 8x8",
        "path king knight chess move",
    ),
    recipe(
        "Routes through a grid",
        "paths lattice (0,0) -> (4,3)",
        "path route grid lattice walk",
    ),
    recipe(
        "Queens that do not attack",
        "place 8 queens on 8x8",
        "queen rook attack",
    ),
    recipe(
        "Necklaces of 6 beads in 2 colours",
        "necklaces 6 of 2",
        "necklace bracelet bead",
    ),
];

/// The first two words of a question.
const OPENINGS: &[&str] = &[
    "how many",
    "how do",
    "how can",
    "in how",
    "what is",
    "what are",
    "what s",
    "find the",
    "number of",
];

/// How the error for a statement that starts with unknown words ends.
const PARSERS_VERDICT: &str = "a question in words";

/// If the line of an error is a question in English, says so instead and offers the nearest recipe.
pub(crate) fn advise(error: Problem, source: &Source) -> Problem {
    let line = source.place(error.span.start).bounds;
    let line = Span::new(line.start, line.end);
    let text = line.text_in(source.text());
    let is_a_question = opens_as_a_question(text);
    if !is_a_question && !error.message.ends_with(PARSERS_VERDICT) {
        return error;
    }
    let words: Vec<String> = words_of(text).collect();
    let nearest = RECIPES.iter().rev().max_by_key(|recipe| recipe.fit(&words));
    let Some(recipe) = nearest.filter(|recipe| is_a_question || recipe.fit(&words) > 0) else {
        return error;
    };
    let help = format!(
        "the nearest entry of the cookbook is:\n# {}\n{}",
        recipe.question, recipe.query
    );
    Problem::error(line, "this is a question in English, and not a query").with_help(help)
}

impl Recipe {
    /// How many of its cues begin one of the words.
    fn fit(&self, words: &[String]) -> usize {
        let is_present = |cue: &&str| words.iter().any(|word| word.starts_with(cue));
        self.cues.split(' ').filter(is_present).count()
    }
}

fn opens_as_a_question(line: &str) -> bool {
    let opening = words_of(line).take(2).join(" ");
    line.trim_start().starts_with(char::is_alphabetic) && OPENINGS.contains(&opening.as_str())
}

/// The runs of letters, in lower case.
fn words_of(line: &str) -> impl Iterator<Item = String> {
    line.split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}
