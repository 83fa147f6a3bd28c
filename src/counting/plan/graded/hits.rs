//! Permutations by how many marked cells they hit, by inclusion and exclusion. Choose k cells that can be hit together,
//! and order what is then left freely: that counts a permutation with j hits C(j, k) times.

use itertools::{Itertools, iproduct};
use num_bigint::{BigInt, BigUint};

use super::at_value;
use super::cells::{Cells, Meaning, Reader};
use super::links::Links;
use crate::counting::board::narrow_rook_numbers;
use crate::counting::budget;
use crate::counting::family::Arrangements;
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Reduce, Term, Test, Variable};
use crate::counting::question::Question;
use crate::counting::tree::Choice;
use crate::counting::value::{ListStyle, Value};

pub(super) struct Hits {
    size: usize,
    cells: Cells,
    /// The cells are those that the question leaves unmarked, since they are fewer.
    is_inverted: bool,
    links: Option<Links>,
    factorials: Vec<BigUint>,
}

impl Hits {
    /// Also the condition and the key, in terms of the number of hits.
    pub fn of(
        question: &Question,
        key: &Term,
        hits: &Variable,
    ) -> Result<Option<(Hits, [Term; 2])>> {
        const SIZES: std::ops::RangeInclusive<i128> = 3..=1000;
        let family = question
            .family
            .downcast::<Arrangements>()
            .filter(|family| family.is_permutations());
        let items = family
            .map(|family| &family.pool.items)
            .filter(|items| SIZES.contains(&items.letters()));
        let found = items.and_then(|items| {
            let (cells, terms) = read(&Reader { question, items }, key, hits)?;
            Some((Hits::on(cells, items.letters() as usize)?, terms))
        });
        budget::poll().map(|()| found)
    }

    fn on(mut cells: Cells, size: usize) -> Option<Hits> {
        let are_links = cells.meaning != Meaning::Places;
        let is_inverted = 2 * cells.marked.len() > size * (size - usize::from(are_links));
        if is_inverted {
            let all = iproduct!(0..size, 0..size).filter(|(x, y)| x != y || !are_links);
            cells.marked = all.filter(|cell| !cells.marked.contains(cell)).collect();
        }
        let links = if are_links {
            Some(Links::of(size, &cells.marked)?)
        } else {
            None
        };
        let mut factorials = vec![BigUint::from(1_u8)];
        (0..size).for_each(|last| factorials.push(&factorials[last] * (last + 1)));
        Some(Hits {
            size,
            cells,
            is_inverted,
            links,
            factorials,
        })
    }

    pub fn grades(&mut self, prefix: &[Choice]) -> Result<Vec<BigUint>> {
        let mut taken = prefix
            .iter()
            .skip(1)
            .map(|letter| *letter as usize)
            .collect_vec();
        let is_ring = self.cells.meaning == Meaning::Links { ring: true };
        // Every item starts as many rings.
        let alike = if is_ring && taken.is_empty() {
            self.size
        } else {
            1
        };
        taken.extend((alike > 1).then_some(0));
        let mut is_free = vec![true; self.size];
        taken.iter().for_each(|item| is_free[*item] = false);
        let (marked, free) = (&self.cells.marked, self.size - taken.len());
        let (so_far, together) = match &mut self.links {
            Some(links) => (
                taken
                    .iter()
                    .copied()
                    .tuple_windows()
                    .filter(|link| marked.contains(link))
                    .count(),
                links.together(
                    &is_free,
                    taken.last().copied(),
                    taken.first().copied().filter(|_| is_ring),
                )?,
            ),
            None => {
                let open = marked
                    .iter()
                    .filter(|(at, item)| *at >= taken.len() && is_free[*item]);
                (
                    taken
                        .iter()
                        .copied()
                        .enumerate()
                        .filter(|place| marked.contains(place))
                        .count(),
                    narrow_rook_numbers(
                        open.map(|(at, item)| (*at as i128, *item as i128))
                            .collect(),
                    )?,
                )
            }
        };
        let orders = |(k, ways): (usize, BigUint)| {
            BigInt::from(ways * &self.factorials[free.saturating_sub(k)])
        };
        let mut counts = together.into_iter().enumerate().map(orders).collect_vec();
        // They are the coefficients of p(x + 1), and those of p(x) are wanted.
        for done in 0..counts.len() {
            budget::poll()?;
            for k in (done..counts.len() - 1).rev() {
                let (low, high) = counts.split_at_mut(k + 1);
                low[k] -= &high[0];
            }
        }
        let most = self.size - usize::from(self.cells.meaning == Meaning::Links { ring: false });
        let mut grades = vec![BigUint::ZERO; most + 1];
        grades
            .iter_mut()
            .skip(so_far)
            .zip(counts)
            .for_each(|(grade, count)| *grade = count.magnitude() * alike);
        if self.is_inverted {
            grades.reverse();
        }
        Ok(grades)
    }
}

/// The parts of the question must agree on their cells, unless each only forbids its own.
fn read(reader: &Reader, key: &Term, hits: &Variable) -> Option<(Cells, [Term; 2])> {
    let (windows, mut tests): (Vec<Term>, Vec<Term>) = reader
        .question
        .condition
        .conjuncts()
        .into_iter()
        .cloned()
        .partition(|test| reader.window(test).is_some());
    tests.extend((!windows.is_empty()).then(|| {
        Term::of(
            Reduce::All,
            [Term::of(Op::List(ListStyle::Brackets), windows)],
        )
    }));
    let number = Term::Var(hits.clone());
    let (tests, cells): (Vec<Term>, Vec<_>) = tests
        .iter()
        .map(|test| reader.restate(test, &number))
        .collect::<Option<_>>()?;
    let (key, of_key) = reader.restate(key, &number)?;
    if let Ok(cells) = cells.iter().chain([&of_key]).flatten().all_equal_value() {
        return Some((cells.clone(), [Term::all(tests), key]));
    }
    let holds_at =
        |test, value| at_value(reader.question, test, hits, value) == Ok(Value::Bool(value == 0));
    (of_key.is_none()
        && iproduct!(&tests, 0..=reader.size()).all(|(test, value)| holds_at(test, value)))
    .then_some(())?;
    let meaning = cells
        .iter()
        .flatten()
        .map(|cells| cells.meaning)
        .all_equal_value()
        .ok()?;
    let marked = cells
        .into_iter()
        .flatten()
        .flat_map(|cells| cells.marked)
        .collect();
    Some((
        Cells { meaning, marked },
        [Term::of(Test::Equal, [number, Term::number(0)]), key],
    ))
}
