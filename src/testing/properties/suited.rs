//! Questions of the shapes that the narrower routes take, which the other generators seldom make.
//!
//! `check` holds the search to plain listing, and the route must agree with the search.

use itertools::Itertools;

use super::chance::Chance;
use super::run::{self, Refusal};
use super::{is_picked, number_set};
use crate::counting::plan::{Route, forced};

const CASES: u64 = 25;

/// In these texts, each `#` outside quotes is a small number and each `~` a comparison.
pub(super) struct Shapes {
    pub route: Route,
    families: &'static [&'static str],
    tests: &'static [&'static str],
    keys: &'static [&'static str],
}

pub(super) const SUITED: &[Shapes] = &[
    Shapes {
        route: Route::Elimination,
        families: &[
            "solutions x + #y + #z = 9 + #",
            "solutions x + y + z <= # + 3",
            "distribute 5 into {x, y, z}",
        ],
        tests: &["x + #y ~ z + #", "x = 2y", "#x - y ~ #", "x + z = #"],
        keys: &["x - 2z", "x * y"],
    },
    Shapes {
        route: Route::Corners,
        families: &["venn 3 into {a, b, c, d}", "venn # + 1 into {a, b, c}"],
        tests: &[
            "count(a) ~ #",
            "count(a or not b) = 2",
            "count(b and c) ~ 1",
            "count(a) = 2 * count(c)",
        ],
        keys: &["count(a and c)", "count(b) - count(a)"],
    },
    Shapes {
        route: Route::Lines,
        families: &[
            "grids 3x3 of 0..1 where all(r in rows: sum(r) ~ 2)",
            "grids 3x2 of 3 where all(r in rows: unique(r))",
        ],
        tests: &[
            "all(c in columns: sum(c) ~ #)",
            "all(c in columns: unique(c))",
        ],
        keys: &["sum"],
    },
    Shapes {
        route: Route::DownSets,
        families: &[
            "grids 2x2 of 3 + # where unique",
            "grids 2x2 of 4 where unique",
        ],
        tests: &["all(r in rows: increasing(r)) and all(c in columns: increasing(c))"],
        keys: &["last"],
    },
    Shapes {
        route: Route::DifferentLines,
        families: &[
            "grids 2x3 of 3 where unique(rows)",
            "grids 3x2 of 3 where unique(rows)",
        ],
        tests: &["all(r in rows: sum(r) ~ # + 1)", "true"],
        keys: &["first"],
    },
    Shapes {
        route: Route::Swept,
        families: &[
            "tilings {red: \"#\", blue: \"##\"} on 2x4",
            "tilings {red: \"##/#.\", blue: \"##\"} on 3x4 avoid b2",
        ],
        tests: &["count(red) ~ #", "size ~ # + 2"],
        keys: &["count(blue)"],
    },
    Shapes {
        route: Route::Blocks,
        families: &[
            "perm {#, #, #, #, #, #}",
            "perm {a: 2, b: 3, c}",
            "perm 5",
            "perm \"ABCBA\"",
        ],
        tests: &[
            "fixed ~ # - 1",
            "fixed in even",
            "max(runs) = 1",
            "all((x, y) in pairs: x != y)",
            "count((x, y) in pairs: x != y) ~ #",
            "any((x, y) in pairs: x = y)",
        ],
        keys: &["fixed", "count((x, y) in pairs: x = y)"],
    },
    Shapes {
        route: Route::Blocks,
        families: &["perm 6", "perm {#, #, #, #, #}"],
        tests: &[
            "count((x, y) in pairs: x mod 3 = y mod 3) ~ # - 1",
            "apart(even)",
            "count(i in 1..4: it[i] mod 2 = i mod 2) ~ # - 1",
            "all(i in 1..3: it[i] > #)",
        ],
        keys: &["count((x, y) in pairs: x mod 3 = y mod 3)"],
    },
    Shapes {
        route: Route::Dense,
        families: &[
            "subsets {#, #, #, #, #.5, #.25, 7, 9}",
            "choose 3 of {0, #, #, 2.5, 4: 3, 6}",
            "choose 2..4 of 1..# with repeats",
            "partitions 14",
            "partitions 15 into #",
            "compositions 9",
            "compositions 11 into #",
        ],
        tests: &[
            "sum ~ # + #",
            "sum ~ #.75",
            "sum(x in it: x^2) ~ # * 9",
            "unique",
            "all(odd)",
            "max <= #",
            "min > 1",
            "all({1, #, #})",
            "count(even) ~ # - 1",
            "size ~ #",
            "sum ~ size * #",
        ],
        keys: &["sum", "size", "sum - count(prime)"],
    },
    Shapes {
        route: Route::Dense,
        families: &[
            "subsets {-#, #, #, #, 7, 9}",
            "choose 3 of {0, #, #, 4: 3, 6}",
            "choose 2..4 of 1..# with repeats",
        ],
        tests: &[
            "# divides sum",
            "sum mod 4 ~ #",
            "sum(x in it: x^2 mod 7) mod 3 ~ 1",
            "size divides sum",
        ],
        keys: &["sum mod 4", "size"],
    },
    Shapes {
        route: Route::Dense,
        families: &[
            "solutions x + #y + #z = 9 + #",
            "solutions x + y + #z <= 5 + #",
            "distribute 9 identical into {x, y, z}",
        ],
        tests: &["x ~ #", "y in 1..#", "# ~ z"],
        keys: &["x"],
    },
    Shapes {
        route: Route::DifferentParts,
        families: &[
            "compositions 6 + # where unique",
            "compositions 13 into # where unique",
        ],
        tests: &["max ~ # + #", "size ~ #", "all(odd)", "has(#)", "first ~ #"],
        keys: &["size", "min"],
    },
    Shapes {
        route: Route::Lengths,
        families: &[
            "numbers #..# * 300",
            "words 0..# of 3",
            "subsets 6",
            "perm 1..# of 4",
        ],
        tests: &[
            "it[ceil(size / 2)] ~ #",
            "sum(it[1..floor(size / 2)]) ~ last",
            "size ~ count(odd)",
        ],
        keys: &["sum - size"],
    },
    Shapes {
        route: Route::Meeting,
        families: &[
            "subsets {-9, -#, 0, #, 6, 7, 11}",
            "choose # of {-#, #, 6, 7, 8, 10}",
        ],
        tests: &["sum ~ # + #", "sum in -#..#", "size ~ # and sum ~ 9"],
        keys: &["sum"],
    },
    Shapes {
        route: Route::Transfer,
        families: &["words 5 of #", "words 4 of {#, #, 7}", "words 7 of -1..1"],
        tests: &[
            "all((a, b) in pairs: abs(a - b) ~ 1)",
            "not any((a, b) in pairs: a + b ~ #)",
            "all(i in 1..3: it[i] + i mod 2 ~ it[i + 1])",
            "it[#] ~ # and last ~ #",
            "not has(#)",
        ],
        keys: &["first"],
    },
    Shapes {
        route: Route::Transfer,
        families: &["perm 6", "perm {5, 3, 1, 2, 9}"],
        tests: &[
            "all(i in 1..4: if # divides i then it[i] ~ it[i + 1] else it[i] > it[i + 1])",
            "it[2] ~ it[3] and not it[3] ~ it[4]",
        ],
        keys: &["first"],
    },
    Shapes {
        route: Route::Intervals,
        families: &[
            "tuples a in 1..# + 7, b in -#..a",
            "tuples a, b, c in 1..# + 3",
            "choose 2 of 1..# + 9",
        ],
        tests: &[
            "gcd(first, last) = 1",
            "gcd(first, it[2]) = # and first + #last ~ 9 + #",
            "gcd(first, it[2]) = 1 and last / first ~ #/3",
        ],
        keys: &["first"],
    },
    Shapes {
        route: Route::Assignments,
        families: &["perm 6", "perm {5, 3, 1, 2, 9}"],
        tests: &[
            "all(i in 1..5: (i * it[i] + #) mod 4 ~ 2)",
            "it[#] ~ # and last in odd",
            "all(i in 1..4: abs(it[i] - i) ~ #)",
        ],
        keys: &["first"],
    },
    Shapes {
        route: Route::Halves,
        families: &[
            "compositions 8 + # where palindrome",
            "compositions 12 into # where palindrome",
        ],
        tests: &[
            "max ~ #",
            "size ~ #",
            "count(odd) ~ #",
            "has(#)",
            "product ~ # * #",
            "true",
        ],
        keys: &["size", "min"],
    },
    Shapes {
        route: Route::Intervals,
        families: &[
            "tuples a, b, c in -#..#",
            "tuples a in 1..#, b in a..7, c in b - a..b + #",
        ],
        tests: &[
            "a^2 + b^2 ~ c^2",
            "a * b - c ~ #",
            "sum ~ #",
            "abs(a - b) ~ max(c, #)",
            "a^3 ~ product",
            "(a + 2b) mod 3 ~ 1",
            "gcd(a, b) = 1 and a ~ c",
            "not a in odd",
            "# divides b - c",
            "a + b in 2..#",
            "a ~ b or b ~ #",
        ],
        keys: &["a"],
    },
    Shapes {
        route: Route::Intervals,
        families: &[
            "tuples a, b, c in -#..# + 3",
            "tuples a in 1..# + 4, b in -a..9, c in b - a..2b + #",
            "choose 3 of -#..8",
            "choose 4 of 1..# + 2 with repeats",
        ],
        tests: &[
            "#it[1] - #it[2] ~ it[3] + #",
            "it[2] + #it[3] ~ # - #first",
            "first + last in -#..#",
            "sum ~ # + #",
            "2max ~ sum",
            "first * last in odd",
            "(sum + first^2) mod 3 ~ 1",
            "# divides it[2] - last or first in even",
            "first^2 + it[2]^2 ~ last^2",
        ],
        keys: &["first"],
    },
    Shapes {
        route: Route::Ties,
        families: &["words 6 of 2", "words 5 of {#, #, 7}"],
        tests: &[
            "it[1..2] != it[3..4]",
            "all(k in 1..#: it[1..k] != it[-k..-1] or k = 5)",
            "any(d in 1..3: it[1..5 - d] = it[d + 1..5])",
            "it[#] = it[#] or not it[#] = it[#]",
            "it[#] != it[#] and count(2) ~ #",
            "it[#] = it[#] and descents ~ 2",
        ],
        keys: &["first"],
    },
    Shapes {
        route: Route::Inverse,
        families: &[
            "perm 6",
            "perm {5, 3, 1, 2, 4}",
            "perm 6 up to rotation and reflection",
        ],
        tests: &[
            "abs(pos(#) - pos(#)) ~ #",
            "opposite(#, #) or adjacent(#, #)",
            "all(i in 1..5: pos(i) != i)",
            "pos(#) + pos(#) ~ # + #",
            "pos(even) ~ #",
        ],
        keys: &["pos(#)"],
    },
    Shapes {
        route: Route::Ferrers,
        families: &[
            "partitions 9 + #",
            "partitions 12 into #",
            "distribute 9 identical into # identical",
        ],
        tests: &[
            "max ~ size",
            "max * size ~ # * #",
            "first - size in even",
            "max ~ #",
        ],
        keys: &["max - size", "first"],
    },
    Shapes {
        route: Route::Distribution,
        families: &["perm 1 + #"],
        tests: &["fixed ~ # - 1", "inversions ~ # + #"],
        keys: &["fixed"],
    },
    Shapes {
        route: Route::Distribution,
        families: &["words # of #", "distribute # into #"],
        tests: &["distinct ~ #", "count(0) ~ # - 1", "max(runs) ~ #"],
        keys: &["max(runs)"],
    },
    Shapes {
        route: Route::Openings,
        families: &["words 4 + # of {-1, 1} where min(sums) >= 2 - #"],
        tests: &["starts([1, -1])", "it[2] ~ it[3] and sum ~ # - 3"],
        keys: &["sum"],
    },
    Shapes {
        route: Route::Ballot,
        families: &["words 3 + # of {-1, 1}"],
        tests: &[
            "min(sums) ~ 2 - #",
            "max(sums) <= # - 2",
            "all(s in sums: s >= 2 - #)",
            "sum ~ # - 3",
            "all(s in sums: -# < s < #)",
        ],
        keys: &["sum"],
    },
    Shapes {
        route: Route::Support,
        families: &["words # of 4", "words 4 of {#, #, #, 7}"],
        tests: &[
            "max ~ distinct",
            "distinct ~ # and has(#)",
            "max - min ~ distinct",
            "onto or distinct ~ #",
        ],
        keys: &["distinct + min", "max"],
    },
    Shapes {
        route: Route::DigitWords,
        families: &["numbers 0..999", "numbers 10..999", "numbers 1..99"],
        tests: &[
            "max(shape) ~ 2",
            "distinct ~ 2 and has(0)",
            "distinct = 2 or sum ~ #",
            "distinct ~ first",
        ],
        keys: &["distinct", "max(shape) + count(0)"],
    },
    Shapes {
        route: Route::Tableaux,
        families: &["perm 1 + #"],
        tests: &[
            "avoids([1, 2, 3, 4])",
            "avoids([2, 1, 4, 3])",
            "avoids([4, 1, 2, 3])",
            "avoids([#, #, #, #])",
            "avoids([1, 3, 2, 4])",
            "avoids([3, 2, 1, 5, 4])",
        ],
        keys: &["first"],
    },
    Shapes {
        route: Route::Iterates,
        families: &["functions 4 -> 4"],
        tests: &[
            "all(i in 1..4: it[it[i]] = it[i])",
            "all(i in 1..4: it[it[it[i]]] = i)",
            "all(x in it: it[it[x]] = x)",
            "all(i in 1..4: it[it[it[i]]] = it[it[i]])",
            "all(i in 1..3: it[it[i]] = i)",
        ],
        keys: &["first"],
    },
    Shapes {
        route: Route::CycleCounts,
        families: &["perm 6", "perm #", "perm {5, 3, 1, 2, 9}"],
        tests: &[
            "all(k in cycletype: k in odd or count(k, cycletype) in even)",
            "not any(k in cycletype: k * count(k, cycletype) ~ #)",
            "all(k in cycletype: k ~ #)",
        ],
        keys: &["cycles"],
    },
    Shapes {
        route: Route::Obstacles,
        families: &[
            "paths lattice a1 -> (6, 5) avoid {(2, #), (#, 3), (4, 4), (# + 1, 2)}",
            "paths lattice (0, 0) -> (# + 1, 4) on plane avoid {(1, #), (#, 3), (-1, 0)}",
            "paths lattice b2 -> g6 on 8x8 avoid c1..d3",
        ],
        tests: &["true", "true", "true", "not has((3, 4))"],
        keys: &["size"],
    },
    Shapes {
        route: Route::Distribution,
        families: &["words # of 3", "words 5 of #", "coins #"],
        tests: &[
            "count((a, b) in pairs: a = b) ~ #",
            "count((a, b) in pairs: b != a) ~ #",
        ],
        keys: &["count((a, b) in pairs: a = b)"],
    },
    Shapes {
        route: Route::Boxes,
        families: &[
            "distribute 5 into #",
            "distribute {1, 2, 2, 3, 6} into 3",
            "groups 5",
        ],
        tests: &[
            "any(b in boxes: distinct(x in b: x mod 3) ~ 2)",
            "all(b in boxes: sum(x in b: x mod 4) ~ #)",
            "count(b in boxes: all(x in b: x ~ #)) ~ 1",
            "any(b in boxes: any(x in b: x ~ #) and count(x in b: x in odd) ~ 1)",
        ],
        keys: &["size"],
    },
    Shapes {
        route: Route::Tree,
        families: &["words 4 of #", "words 5 of {-1, 0, 2}"],
        tests: &[
            "sum(i in 1..4: it[i] * 2^i) ~ # * #",
            "it[1] - #it[2] + 7it[-1] ~ # and it[2] ~ 1",
        ],
        keys: &["sum"],
    },
    Shapes {
        route: Route::FewPieces,
        families: &[
            "place 2 queens on #x#",
            "place 3 queens on #x#",
            "place 3 knights on #x4",
            "place 3 kings on 3x#",
            "place 3 bishops on #x#",
            "place 2 rooks on #x3",
        ],
        tests: &["true", "true", "not has(a1)"],
        keys: &["size"],
    },
    // These are written out before any route sees them, so it is `check` that tests them.
    Shapes {
        route: Route::Tree,
        families: &[
            "subsets 7",
            "choose 3 of {#, #, 6, 7, 8}",
            "perm 5",
            "words 6 of 2",
        ],
        tests: &[
            "all(a in it, b in it: a + b not in it)",
            "any(a in it, b in it: a - b = #)",
            "count(x in it: has(2x)) ~ 1",
            "all(x in it: it[it[x]] = x)",
            "it[1..2] ~ it[-2..-1]",
            "it[1..#] != it[2..#]",
            "it = reverse(it) or it != sorted(it) and first ~ #",
            "count(last) ~ 2 and it[3] ~ #",
            "distinct = size",
        ],
        keys: &["size"],
    },
    Shapes {
        route: Route::Tree,
        families: &["words # of 4", "words 1..4 of 0..3", "numbers 1..999"],
        tests: &[
            "all(d in 1..4: count(d) ~ 2)",
            "any(d in 0..9: count(d) ~ 2)",
            "count(d in 0..3: count(d) ~ 1) ~ 2",
            "max(d in 1..4: count(d)) ~ #",
            "all(x in it: count(x) ~ 2)",
            "any(c in shape: c ~ 2)",
        ],
        keys: &["size"],
    },
    Shapes {
        route: Route::Faces,
        families: &[
            "dice 4 of #",
            "dice 3 of {#, #, #, 2}",
            "dice 3 of {1: 0.5, 2: 0.2, 4: 0.3}",
        ],
        tests: &[
            "sum(highest(2)) ~ # + #",
            "sorted(it)[2] ~ #",
            "sum(lowest(2)) ~ max",
        ],
        keys: &["sum(sorted(it)[2..3])", "highest(2)"],
    },
    Shapes {
        route: Route::Marginals,
        families: &[
            "tuples a, b in (dice 2 of {0, #, #})",
            "tuples a in (perm 3), b in (choose 2 of 4)",
        ],
        tests: &[
            "sum(a) ~ sum(b)",
            "max(a) ~ b[1]",
            "count(x in a: x > #) ~ min(b)",
        ],
        keys: &["a[1] + sum(b)"],
    },
];

#[test]
fn each_narrow_route_agrees_with_the_search() {
    let seed = number_set("WAYS_SEED").unwrap_or(1);
    let cases = number_set("WAYS_CASES").unwrap_or(CASES);
    let mut failures = Vec::new();
    for (row, shapes) in SUITED.iter().enumerate() {
        let route = shapes.route;
        if !is_picked("WAYS_ROUTES", &format!("{route:?}")) {
            continue;
        }
        let mut was_ever_taken = false;
        for case in 0..cases {
            for query in shapes.queries(&Chance::seeded(&format!("{seed} {row} {case}"))) {
                let (found, was_taken) = forced(route, || outcome(&query));
                was_ever_taken |= was_taken;
                let is_check = query.starts_with("check");
                if !was_taken && !is_check {
                    continue;
                }
                let (wanted, _) = forced(Route::Search, || outcome(&query));
                let is_sound = !is_check || wanted.iter().flatten().all_equal();
                if found != wanted || !is_sound {
                    failures.push(format!("{route:?}: {query}\n    {found:?}, not {wanted:?}"));
                }
            }
        }
        assert!(was_ever_taken, "{route:?} was never taken");
    }
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The lines that a query prints, or none if it is refused.
fn outcome(query: &str) -> Option<Vec<String>> {
    match run::lines(query, None) {
        Ok(lines) => Some(lines),
        Err(Refusal::Error(message)) if !message.contains("internal error") => None,
        Err(_) => panic!("{query}"),
    }
}

impl Shapes {
    /// One question, under each kind of verb.
    fn queries(&self, chance: &Chance) -> Vec<String> {
        let pick = |texts: &[&str]| filled(chance.pick(texts), chance);
        let whole = pick(self.families);
        let key = pick(self.keys);
        let mut test = pick(self.tests);
        if chance.one_in(3) {
            test = format!("({test}) and ({})", pick(self.tests));
        }
        let family = format!("{whole} where {test}");
        let position = format!(
            "let F = {family}; let k = ceil(count(F) * {} / 7)",
            chance.between(1, 7)
        );
        vec![
            format!("check {family}"),
            format!("({family}) mod {}", chance.between(2, 9)),
            format!("{family} by {key}"),
            format!("({whole}) by {key}"),
            format!("prob ({whole}) where {test}"),
            format!("{position}; nth k of F"),
            format!("{position}; rank (nth k of F) in F"),
        ]
    }
}

fn filled(text: &str, chance: &Chance) -> String {
    let mut is_quoted = false;
    let fill = |character: char| match character {
        '"' => {
            is_quoted = !is_quoted;
            character.to_string()
        }
        '#' if !is_quoted => chance.between(1, 5).to_string(),
        '~' => chance
            .pick(&["=", "=", "!=", "<", "<=", ">", ">="])
            .to_owned(),
        other => other.to_string(),
    };
    text.chars().map(fill).collect()
}
