//! The recipes, read from the manual's own page.

use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;

const PAGE: &str = include_str!("../../../docs/cookbook.md");

/// How a recipe's question opens if it is a variation of an earlier one.
const DITTO: &str = "The same";

/// In the page, a comment in a `ways` block and the lines after it, up to the first result.
pub(crate) struct Recipe {
    pub section: &'static str,
    pub question: String,
    pub query: String,
}

/// In the order of the page.
pub(crate) fn recipes() -> &'static [Recipe] {
    static RECIPES: LazyLock<Vec<Recipe>> = LazyLock::new(|| read(PAGE));
    &RECIPES
}

fn read(page: &'static str) -> Vec<Recipe> {
    let mut recipes = Vec::new();
    let mut section = "";
    let mut theme = "";
    let mut lines = page.lines();
    while let Some(line) = lines.next() {
        if let Some(heading) = line.strip_prefix("## ") {
            section = heading;
        }
        let Some(comment) = line.strip_prefix("# ").filter(|_| !section.is_empty()) else {
            continue;
        };
        let variation = comment.strip_prefix(DITTO);
        if variation.is_none() {
            theme = comment;
        }
        recipes.push(Recipe {
            section,
            question: format!("{theme}{}", variation.unwrap_or("")),
            query: query_at(lines.clone()),
        });
    }
    recipes.retain(|recipe| !recipe.query.is_empty());
    recipes
}

/// The code that these lines start with, without its result.
fn query_at<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines
        .take_while(|line| !line.is_empty() && !line.starts_with(['#', '`']))
        .take_while_inclusive(|line| !line.contains("# =>"))
        .map(|line| line.split_once("# =>").map_or(line, |(code, _)| code))
        .map(str::trim_end)
        .join("\n")
}

impl fmt::Display for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "# {}\n{}", self.question, self.query)
    }
}
