//! Conditions on how many of each kind are drawn: a case for each mix of kinds that passes.

use indexmap::IndexMap;
use itertools::Itertools;

use super::draws::{kind_counted, ways};
use super::logic::added;
use super::slots::{Row, Slot, stages};
use crate::counting::explanation::condition::{MeasureTest, is};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::english::{among, choice_of, counted, listed, plural};
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, multinomial, number, power, powers, product, series, sum,
};
use crate::counting::explanation::listing::{bounded_compositions, try_filter};
use crate::counting::explanation::method::{CASES, COMBINATIONS, PRODUCT_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Measure, Reduce, Term};
use crate::counting::value::{Value, belongs};

const MOST_ROWS: usize = 12;

/// Objects that the tests cannot tell apart.
struct Class {
    name: String,
    objects: Slot,
    /// For each measure, whether it counts them.
    is_counted: Vec<bool>,
}

struct Tally<'a> {
    problem: &'a Problem,
    draw: Draw,
    measure_test: MeasureTest,
    classes: Vec<Class>,
}

pub(super) fn by_kinds(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let mut draw = problem
        .draw_of_any_size()
        .filter(|draw| !draw.is_multiset)?;
    let row = if draw.is_ordered {
        Some(Row::of(problem)?)
    } else {
        None
    };
    draw.repeats = row.as_ref().map_or(draw.repeats, |row| row.repeats);
    let tally = Tally::of(
        solver,
        problem,
        draw,
        row.as_ref().map_or(&problem.tests, |row| &row.rest),
    )?;
    match row {
        Some(row) if row.slots.iter().any(|slot| slot.len() < row.objects.len()) => {
            tally.with_slots(solver, &row)
        }
        _ if problem.draw().is_some() => tally.of_one_size(solver),
        _ => tally.of_any_size(solver),
    }
}

/// With identical copies, each kind's share is a smaller draw of its own.
pub(super) fn kind_by_kind(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_multiset && !draw.is_permutation())?;
    let (tally, objects) = (
        Tally::of(solver, problem, draw.clone(), &problem.tests)?,
        draw.objects()?,
    );
    let mixes = try_filter(tally.mixes(draw.size, &tally.stocks())?, |mix| {
        tally.passes(mix)
    })?;
    (tally.classes.len() > 1 && mixes.len() <= 4).then_some(())?;
    let case = |mix: &Vec<i128>| {
        let shares = || {
            tally
                .classes
                .iter()
                .zip(mix)
                .filter(|(_, taken)| **taken > 0)
        };
        let part = |(class, taken): (&Class, &i128)| {
            let own = class
                .objects
                .iter()
                .filter_map(|at| objects.get(*at))
                .cloned();
            let verb = if draw.is_ordered { "Line up" } else { "Choose" };
            let words = format!(
                "{verb} {taken} of the {} {}",
                class.objects.len(),
                among(&class.name)
            );
            Some((
                words,
                solver.solve(&problem.drawing(&draw, pool(own, *taken), []))?,
            ))
        };
        let mut parts = shares().map(part).collect::<Option<Vec<_>>>()?;
        if draw.is_ordered && parts.len() > 1 {
            let places = Derivation::one_step(
                COMBINATIONS,
                "Share out the places among the kinds",
                multinomial(mix),
            );
            parts.push(("Merge the lines".to_owned(), places));
        }
        let total = product(parts.iter().map(|(_, part)| part.formula.clone()));
        let words = listed(shares().map(|(class, taken)| format!("{taken} of {}", class.name)));
        Some((
            format!("Take {words}"),
            Derivation::of_parts(PRODUCT_RULE, parts, total).concluding("Multiply"),
        ))
    };
    let mut cases = mixes.iter().map(case).collect::<Option<Vec<_>>>()?;
    match cases.len() {
        1 => cases.pop().map(|(_, only)| only),
        _ => added("Take each mix of kinds that meets the condition", cases),
    }
}

impl<'a> Tally<'a> {
    fn of(solver: &Solver, problem: &'a Problem, draw: Draw, tests: &[Term]) -> Option<Tally<'a>> {
        let measure_test = MeasureTest::of(tests, |part| {
            kind_counted(part).is_some() || is(part, Reduce::Size)
        })?;
        let kinds = measure_test.measures.iter().map(kind_counted).collect_vec();
        kinds.iter().flatten().next()?;
        let (objects, mut alike) = (draw.objects()?, IndexMap::<Vec<bool>, Slot>::new());
        for (at, object) in objects.iter().enumerate() {
            let counts =
                |kind: &Option<&Value>| kind.map_or(Some(true), |kind| belongs(object, kind).ok());
            alike
                .entry(kinds.iter().map(counts).collect::<Option<_>>()?)
                .or_default()
                .push(at);
        }
        let class = |(is_counted, members): (&Vec<bool>, &Slot)| {
            let mut own = kinds
                .iter()
                .zip(is_counted)
                .enumerate()
                .filter_map(|(at, (kind, is))| kind.filter(|_| *is).map(|kind| (at, kind)))
                .peekable();
            let values = members
                .iter()
                .filter_map(|at| objects.get(*at))
                .cloned()
                .collect_vec();
            let is_plain = own.peek().is_none() && !values.iter().all_equal();
            let name = match own.find(|(at, _)| {
                alike
                    .keys()
                    .filter(|key| key.get(*at) == Some(&true))
                    .count()
                    == 1
            }) {
                Some((_, kind)) => solver.wording.kind(kind),
                None => Some(solver.wording.set(&values))
                    .filter(|name| !is_plain || name.chars().all(char::is_alphabetic))
                    .unwrap_or("others".to_owned()),
            };
            Class {
                name,
                objects: members.clone(),
                is_counted: is_counted.clone(),
            }
        };
        let order = |class: &Class| {
            kinds
                .iter()
                .zip(&class.is_counted)
                .position(|(kind, is)| kind.is_some() && *is)
                .unwrap_or(usize::MAX)
        };
        let classes = alike.iter().map(class).sorted_by_key(order).collect();
        Some(Tally {
            problem,
            draw,
            measure_test,
            classes,
        })
    }

    fn passes(&self, mix: &[i128]) -> Option<bool> {
        let value = |(at, measure): (usize, &Term)| {
            let counted = self
                .classes
                .iter()
                .zip(mix)
                .filter(|(class, _)| class.is_counted.get(at) == Some(&true));
            match counted.map(|(_, taken)| taken).sum::<i128>() {
                count if is(measure, Measure::Has) => Value::Bool(count > 0),
                count if is(measure, Measure::AllOf) => {
                    Value::Bool(count == mix.iter().sum::<i128>())
                }
                count => Value::number(count),
            }
        };
        self.measure_test.holds(
            self.measure_test.measures.iter().enumerate().map(value),
            self.problem.order.as_deref(),
        )
    }

    fn stocks(&self) -> Vec<i128> {
        self.classes
            .iter()
            .map(|class| class.objects.len() as i128)
            .collect()
    }

    /// The mixes of this size that there are objects for.
    fn mixes(&self, size: i128, stocks: &[i128]) -> Option<Vec<Vec<i128>>> {
        bounded_compositions(
            size,
            &stocks
                .iter()
                .map(|stock| if self.draw.repeats { size } else { *stock })
                .collect_vec(),
        )
    }

    /// The ways to draw `taken` of one class. In a row with no repeats they are put in order afterwards.
    fn picks(&self, stock: i128, taken: Formula) -> Formula {
        match self.draw.repeats {
            true => ways(&self.draw, stock, taken),
            false if stock == 1 && taken.text == "1" => taken,
            false => binomial(stock, taken),
        }
    }

    fn ways(&self, mix: &[i128], stocks: &[i128]) -> Formula {
        let picks = powers(
            stocks
                .iter()
                .zip(mix)
                .map(|(stock, taken)| self.picks(*stock, number(*taken))),
        );
        if self.draw.is_ordered && self.draw.repeats {
            multinomial(mix) * picks
        } else {
            picks
        }
    }

    fn is_of_singles(&self) -> bool {
        self.classes.iter().all(|class| class.objects.len() == 1)
    }

    fn manner(&self) -> &'static str {
        match (self.draw.is_ordered, self.draw.repeats) {
            (true, true) if self.is_of_singles() => "choose the places for each kind",
            (true, true) => "choose the places for each kind, and then what goes in each place",
            (false, true) => "choose that many of each kind, with repeats, by stars and bars",
            _ => "choose that many of each kind",
        }
    }

    fn sorting(&self) -> Step {
        let class = |class: &Class| match class.objects.len() {
            1 => class.name.clone(),
            size => format!("the {size} {}", among(&class.name)),
        };
        let classes = listed(self.classes.iter().map(class));
        Step::says(match self.is_of_singles() {
            true => format!("The condition asks only how many there are of {classes}"),
            false => format!("Sort the items into kinds: {classes}"),
        })
    }

    fn of_one_size(&self, solver: &Solver) -> Option<Derivation> {
        let (size, stocks) = (self.draw.size, self.stocks());
        let mixes = try_filter(self.mixes(size, &stocks)?, |mix| self.passes(mix))?;
        let derivation = match (&mixes[..], &stocks[..], &self.classes[..]) {
            ([], ..) => {
                return Some(Derivation::impossible(
                    "No mix of the kinds meets the condition",
                ));
            }
            ([mix], ..) => self.one_mix(mix),
            (_, &[own, other], [class, _]) if mixes.len() > 4 => {
                let (letter, taken) = (
                    solver.wording.unused_name("k"),
                    mixes
                        .iter()
                        .filter_map(|mix| mix.first())
                        .copied()
                        .collect_vec(),
                );
                let total = series(&letter, &taken, |taken| {
                    let places = if self.draw.is_ordered && self.draw.repeats {
                        binomial(size, taken.clone())
                    } else {
                        number(1)
                    };
                    places
                        * self.picks(own, taken.clone())
                        * self.picks(other, (number(size) - taken).evaluated())
                });
                let words = format!(
                    "The count of {} is {}. In each case {}, and add",
                    class.name,
                    choice_of(&taken),
                    self.manner()
                );
                Derivation::new(CASES, [self.sorting(), Step::gives(words, &total)], total)
            }
            _ => self.table(&mixes)?,
        };
        Some(
            match self.draw.is_ordered && !self.draw.repeats && size > 1 {
                true => derivation.followed_by(
                    format!("The {size} chosen items can stand in {size}! orders"),
                    |chosen| chosen * factorial(size),
                ),
                false => derivation,
            },
        )
    }

    fn one_mix(&self, mix: &[i128]) -> Derivation {
        let taken = self
            .classes
            .iter()
            .zip(mix)
            .filter(|(_, taken)| **taken > 0)
            .collect_vec();
        let (mut steps, mut factors) = (Vec::new(), Vec::new());
        let is_word = self.draw.is_ordered && self.draw.repeats;
        if is_word {
            let places = listed(
                taken
                    .iter()
                    .map(|(class, taken)| format!("{taken} for {}", class.name)),
            );
            steps.push(Step::gives(
                format!("Share out the {} places, with {places}", self.draw.size),
                &multinomial(mix),
            ));
            factors.push(multinomial(mix));
        }
        for (Class { name, objects, .. }, taken) in taken {
            let stock = objects.len() as i128;
            let words = match stock {
                1 if is_word => continue,
                1 => format!("Take {name}"),
                _ if is_word => format!(
                    "Fill {} from the {stock} {}",
                    counted(*taken, "place"),
                    among(name)
                ),
                _ => format!(
                    "Choose {taken} of the {stock} {}{}",
                    among(name),
                    if self.draw.repeats {
                        ", with repeats"
                    } else {
                        ""
                    }
                ),
            };
            let ways = self.picks(stock, number(*taken));
            steps.push(Step::gives(words, &ways));
            factors.push(ways);
        }
        let is_product = steps.len() != 1;
        let method = if is_product {
            PRODUCT_RULE
        } else {
            COMBINATIONS
        };
        Derivation::new(method, steps, product(factors)).concluding("Multiply")
    }

    fn table(&self, mixes: &[Vec<i128>]) -> Option<Derivation> {
        let (stocks, mut rows) = (
            self.stocks(),
            IndexMap::<Vec<(i128, i128)>, (&Vec<i128>, i128)>::new(),
        );
        for mix in mixes.iter().rev() {
            // Kinds of one size may swap their shares, and a long table is the shorter for saying so.
            let pairs = stocks.iter().copied().zip(mix.iter().copied());
            rows.entry(if mixes.len() > 2 {
                pairs.sorted().collect()
            } else {
                pairs.collect()
            })
            .or_insert((mix, 0))
            .1 += 1;
        }
        (rows.len() <= MOST_ROWS && self.classes.len() <= 8).then_some(())?;
        let ways = |(mix, alike): &(&Vec<i128>, i128)| number(*alike) * self.ways(mix, &stocks);
        let has_alike = rows.len() < mixes.len();
        let cells = |row: &(&Vec<i128>, i128)| {
            row.0
                .iter()
                .chain(has_alike.then_some(&row.1))
                .map(i128::to_string)
                .chain([ways(row).working()])
                .collect()
        };
        let headings = self
            .classes
            .iter()
            .map(|class| class.name.as_str())
            .chain(has_alike.then_some("mixes like it"))
            .chain(["ways"]);
        let alike = if has_alike {
            ". Kinds of one size can swap their shares, so a row stands for all such mixes"
        } else {
            ""
        };
        let table = Step::says(format!(
            "List the mixes that meet the condition. For each, {}{alike}",
            self.manner()
        ));
        let steps = [
            self.sorting(),
            table.with_table(headings, rows.values().map(cells)),
        ];
        Some(
            Derivation::new(CASES, steps, sum(rows.values().map(ways))).concluding("Add the cases"),
        )
    }

    /// Subsets, where the kinds are decided one by one unless the tests tie them together.
    fn of_any_size(&self, solver: &Solver) -> Option<Derivation> {
        let (stocks, sizes) = (self.stocks(), self.problem.family.pool()?.sizes.clone());
        (!self.draw.repeats && sizes.clone().take(201).count() <= 200).then_some(())?;
        let every: Vec<Vec<i128>> = sizes
            .map(|size| self.mixes(size, &stocks))
            .collect::<Option<Vec<_>>>()?
            .concat();
        let mixes = try_filter(every, |mix| self.passes(mix)).filter(|mixes| !mixes.is_empty())?;
        let options = |at: usize| {
            mixes
                .iter()
                .filter_map(|mix| mix.get(at))
                .copied()
                .sorted()
                .dedup()
                .collect_vec()
        };
        let options = (0..stocks.len()).map(options).collect_vec();
        if options
            .iter()
            .try_fold(1_usize, |all, taken| all.checked_mul(taken.len()))
            != Some(mixes.len())
        {
            return self.table(&mixes);
        }
        let part = |(Class { name, objects, .. }, taken): (&Class, &Vec<i128>)| {
            let stock = objects.len() as i128;
            let (words, ways) = match taken[..] {
                [0] => (format!("Leave out {name}"), number(1)),
                [1] if stock == 1 => (format!("Take {name}"), number(1)),
                _ if taken.len() as i128 > stock => (
                    format!("Each of the {stock} {} is either in or out", among(name)),
                    power(2, stock),
                ),
                [1, ..] if taken.len() as i128 == stock => (
                    format!("Take any of the {stock} {} but not none", among(name)),
                    power(2, stock) - 1,
                ),
                _ => (
                    format!("Choose {} of the {stock} {}", choice_of(taken), among(name)),
                    series(&solver.wording.unused_name("k"), taken, |taken| {
                        binomial(stock, taken)
                    }),
                ),
            };
            (words, ways)
        };
        Some(Derivation::multiplying(
            self.classes.iter().zip(&options).map(part),
        ))
    }

    /// A row with a few restricted places: decide their kinds first, and then the mix in the other places.
    fn with_slots(&self, solver: &Solver, row: &Row) -> Option<Derivation> {
        let (pinned, slots): (Vec<usize>, Vec<&Slot>) = row
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| slot.len() < row.objects.len())
            .unzip();
        let within = |slot: &&Slot| {
            let part = |class: &Class| {
                class
                    .objects
                    .iter()
                    .copied()
                    .filter(|at| slot.contains(at))
                    .collect_vec()
            };
            self.classes
                .iter()
                .map(part)
                .enumerate()
                .filter(|(_, part)| !part.is_empty())
                .collect_vec()
        };
        let starts = slots
            .iter()
            .map(within)
            .multi_cartesian_product()
            .take(65)
            .collect_vec();
        (starts.len() <= 64).then_some(())?;
        let (free, mut rows) = (self.draw.size - pinned.len() as i128, Vec::new());
        for start in starts {
            let (kinds, parts): (Vec<usize>, Vec<Slot>) = start.into_iter().unzip();
            let opening = product(
                stages(&parts, row.repeats)?
                    .into_iter()
                    .map(|stage| stage.ways),
            );
            let used = (0..self.classes.len())
                .map(|at| kinds.iter().filter(|kind| **kind == at).count() as i128)
                .collect_vec();
            let stocks = self
                .stocks()
                .iter()
                .zip(&used)
                .map(|(stock, used)| if row.repeats { *stock } else { stock - used })
                .collect_vec();
            for mix in if opening.is_zero() {
                Vec::new()
            } else {
                self.mixes(free, &stocks)?
            } {
                if self.passes(
                    &mix.iter()
                        .zip(&used)
                        .map(|(later, used)| later + used)
                        .collect_vec(),
                )? {
                    let ways = opening.clone()
                        * self.ways(&mix, &stocks)
                        * factorial(if row.repeats { 0 } else { free });
                    let first = parts
                        .iter()
                        .map(|part| solver.wording.set(&row.values(part)))
                        .join("; ");
                    let rest = self
                        .classes
                        .iter()
                        .zip(&mix)
                        .filter(|(_, taken)| **taken > 0);
                    rows.push((
                        vec![
                            first,
                            rest.map(|(class, taken)| format!("{taken} of {}", class.name))
                                .join(", "),
                            ways.working(),
                        ],
                        ways,
                    ));
                }
            }
        }
        let (cells, terms): (Vec<Vec<String>>, Vec<Formula>) = Some(rows)
            .filter(|rows| rows.len() <= MOST_ROWS)?
            .into_iter()
            .unzip();
        if terms.is_empty() {
            return Some(Derivation::impossible(
                "No mix of the kinds meets the condition",
            ));
        }
        let (filled, rest) = (
            solver.wording.entries(&pinned),
            format!("other {}", plural(solver.wording.noun)),
        );
        let order = if row.repeats {
            ""
        } else {
            ", and put them in order"
        };
        let words = format!(
            "Fill {filled} first. For the {rest}, take each mix that meets the condition; {}{order}",
            self.manner()
        );
        let table =
            Step::says(words).with_table([filled.trim_start_matches("the "), &rest, "ways"], cells);
        Some(
            Derivation::new(CASES, [self.sorting(), table], sum(terms)).concluding("Add the cases"),
        )
    }
}
