//! A teacher's files, put together at random and then damaged: sheets and rosters.

use itertools::Itertools;

use super::noise::with_slips;
use crate::testing::properties::chance::Chance;

#[rustfmt::skip]
const FRONT_MATTERS: &[&str] = &[
    "", "", "---\ntitle: Week $x^2$\nauthor: [Ann, Bo]\ndate: 2026-01-05\n---\n",
    "---\ntitle: \"a: `{ways} 1 + 1`\"\n...\n", "---\na: &a [*a]\ntitle: {b: 1}\n---\n",
];

const HIDDEN: &str = "```ways hidden\nlet n = random(2..5)\nassert n != 3\n```\n\n";

/// `@` stands for a query.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "```ways\n@\n```", "```ways answer\n@\n```", "```ways answer\nperm n # => 6\n```",
    "~~~{.ways}\n# Why\n@\n~~~", "```{ways}\n@\n```", "`{ways} n + 1`", "$2^`{ways} n`$",
    "# Heading {#id}", "Words, *stressed*, at $5 and $12.", "(a) one\n(b) two", "- [ ] task", "---",
    "\\newpage", "%% note %%", "<!-- note -->", "A note.[^1]\n\n[^1]: Here.", "```sh\n$x$\n```",
    "| a | b |\n|---|--:|\n| $|x|$ | `{ways} n` |", "![A picture](a.png){width=50%}",
    "[link](javascript:alert(1))", "$\\frac{1}{2}$", "$$\n\\sum_{\\substack{a \\\\ b}} x\n$$",
    "\\(\\text{if $x$}\\)", "\\[x^2\\]", "```math\n\\binom{n}{k}\n```",
    "\\begin{align*}\ny &= x \\\\\nz &= 1\n\\end{align*}", "\\newcommand{\\f}[2]{#1^#2} $\\f{a}b$",
    "\\def\\g{\\g\\g} $\\g$", "<script>alert(1)</script>", "<b onclick=\"x\">bold",
    "<svg viewBox=\"0 0 9 9\"><circle r=\"4\"/></svg>",
];

/// `@` stands for a piece.
#[rustfmt::skip]
const WRAPPERS: &[&str] = &[
    "::: solution\n@\n:::", "::: {.note}\n@\n:::", "<div class=\"solution\">\n\n@\n\n</div>",
    "<details><summary>Answer</summary>\n\n@\n\n</details>", "> [!solution]\n> @", "1. @", "# @",
];

const LINE_ENDS: &[&str] = &["\n", "\n", "\r\n", "\r"];

#[rustfmt::skip]
const HEADINGS: &[&str] = &[
    "Name", "Student", "First name", "Last name", "Surname", "Vorname", "ID", "Email", "Mark", "",
];

#[rustfmt::skip]
const CELLS: &[&str] = &[
    "Ann", "Bo Wu", "José Núñez", "数学", "Lee, Ann", "\"Wu, Bo\"", "\"a\"\"b\"", "\"two\nlines\"",
    "O'Neil", "17", "1,5", "=1+1", "../x", "CON", "<script>", "Points Possible", " ", "",
];

const TITLES: &[&str] = &["", "", "", "Class 4B, spring\n\n", "sep=;\n", "```csv\n"];

pub fn sheet(query: &str, chance: &Chance) -> String {
    let mut text = [chance.pick(FRONT_MATTERS), HIDDEN].concat();
    for _ in 0..chance.between(1, 6) {
        let mut piece = chance.pick(PIECES).replace('@', query);
        while chance.one_in(3) {
            piece = chance.pick(WRAPPERS).replace('@', &piece);
        }
        text += &piece;
        text += chance.pick(&["\n\n", "\n\n", "\n\n", "\n", " "]);
    }
    as_saved(text, chance)
}

pub fn roster(chance: &Chance) -> String {
    let separator = chance.pick(&[",", ",", ";", "\t", "|"]);
    let columns = chance.between(1, 3);
    let row = |cells: &[&str]| (0..columns).map(|_| chance.pick(cells)).join(separator) + "\n";
    let mut text = chance.pick(TITLES).to_owned();
    if !chance.one_in(4) {
        text += &row(HEADINGS);
    }
    for _ in 0..chance.below(5) {
        text += &row(CELLS);
    }
    as_saved(text, chance)
}

/// With slips, and with the line ends of some system.
fn as_saved(text: String, chance: &Chance) -> String {
    with_slips(text, chance).replace('\n', chance.pick(LINE_ENDS))
}
