//! Conditions on the rows, columns, diagonals and neighbours of a grid.

use itertools::Itertools;

use super::{Entry, Maker, Member, Phrase, Test, of_entries, phrase};

type Lines = Phrase<Member, Vec<Vec<Entry>>>;
/// A test of the line that is called `l`.
type Rule = Phrase<[Entry], bool>;

impl Maker<'_> {
    /// What the routes for grids are made for: a rule on rows with a rule on columns, or a tableau.
    pub(super) fn rules_of_a_grid(&self) -> Option<Test> {
        let (rows, columns) = (self.lines("rows")?, self.lines("columns")?);
        Some(match self.chance.below(4) {
            0 => {
                let rising = || phrase("increasing(l)", |l: &[Entry]| l.is_sorted_by(|a, b| a < b));
                let unique = of_entries("unique", |it| it.iter().all_unique());
                both(
                    unique,
                    both(every(rows, rising()), every(columns, rising())),
                )
            }
            1 => both(differ(self.lines("rows")?), every(rows, self.rule()?)),
            _ => both(every(rows, self.rule()?), every(columns, self.rule()?)),
        })
    }

    pub(super) fn test_of_a_grid(&self) -> Option<Test> {
        let lines = self.lines(self.chance.pick(&["rows", "columns", "diagonals"]))?;
        Some(match self.chance.below(5) {
            0 => differ(lines),
            1 => {
                let rule = self.rule()?;
                phrase(format!("any(l in {lines}: {rule})"), move |it| {
                    lines.of(it).iter().any(|line| rule.of(line))
                })
            }
            2 => {
                let (neighbours, wanted) = (self.lines("neighbours")?, self.chance.below(4));
                let text = format!("count((u, v) in neighbours: u = v) = {wanted}");
                phrase(text, move |it| {
                    let pairs = neighbours.of(it);
                    pairs.iter().filter(|pair| pair[0] == pair[1]).count() == wanted
                })
            }
            _ => every(lines, self.rule()?),
        })
    }

    fn lines(&self, name: &'static str) -> Option<Lines> {
        let (width, height) = self.family.grid?;
        let rows = (0..height).map(|y| (0..width).map(|x| y * width + x).collect_vec());
        let columns = (0..width).map(|x| (0..height).map(|y| y * width + x).collect_vec());
        let cells: Vec<Vec<usize>> = match name {
            "rows" => rows.collect(),
            "columns" => columns.collect(),
            "diagonals" if width == height => vec![
                (0..width).map(|y| y * width + y).collect(),
                (0..width).map(|y| y * width + width - 1 - y).collect(),
            ],
            "diagonals" => return None,
            _ => {
                let sides = |line: Vec<usize>| line.windows(2).map(<[_]>::to_vec).collect_vec();
                rows.chain(columns).flat_map(sides).collect()
            }
        };
        Some(of_entries(name, move |it| {
            let line = |cells: &Vec<usize>| cells.iter().map(|at| it[*at]).collect();
            cells.iter().map(line).collect()
        }))
    }

    fn rule(&self) -> Option<Rule> {
        let item = *self.chance.try_pick(&self.items)?;
        let written = self.family.alphabet.write(item);
        let (sign, holds) = self.relation();
        let bound = i128::from(self.chance.between(1, 2));
        Some(match self.chance.below(5) {
            0 => phrase("unique(l)", |l: &[Entry]| l.iter().all_unique()),
            1 => phrase("nondecreasing(l)", |l: &[Entry]| l.is_sorted()),
            2 | 3 if self.is_numeric() => {
                let bound = bound * i128::from(item.max(1));
                phrase(format!("sum(l) {sign} {bound}"), move |l: &[Entry]| {
                    holds(l.iter().sum::<i64>().into(), bound)
                })
            }
            _ => {
                let text = format!("count(u in l: u = {written}) {sign} {bound}");
                phrase(text, move |l: &[Entry]| {
                    holds(l.iter().filter(|u| **u == item).count() as i128, bound)
                })
            }
        })
    }
}

fn every(lines: Lines, rule: Rule) -> Test {
    phrase(format!("all(l in {lines}: {rule})"), move |it| {
        lines.of(it).iter().all(|line| rule.of(line))
    })
}

fn differ(lines: Lines) -> Test {
    phrase(format!("unique({lines})"), move |it| {
        lines.of(it).iter().all_unique()
    })
}

fn both(one: Test, other: Test) -> Test {
    phrase(format!("{one} and {other}"), move |it| {
        one.of(it) && other.of(it)
    })
}
