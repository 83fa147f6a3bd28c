//! What every verb must print for one family under one condition, worked out from the naive list.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use num_rational::BigRational;

use super::chance::Chance;
use super::condition::{Key, Maker, Quantity, Test};
use super::naive::{Family, Member};
use super::run::{self, Refusal};
use crate::counting::plan::{Route, forced};

pub struct Case {
    /// Laws that are checked once, with the planner left free.
    plain: Vec<Law>,
    /// The first laws for each route. If none of them takes it, the rest are passed over.
    probes: Vec<Law>,
    rest: Vec<Law>,
}

struct Law {
    query: String,
    expected: Expected,
}

enum Expected {
    Lines(Vec<String>),
    /// An error that says this.
    Error(&'static str),
    /// Members of this set, and the same ones on every route.
    Draws(HashSet<String>, std::cell::OnceCell<Vec<String>>),
    /// These lines, when the listings of so many shards are joined.
    Joined(usize, Vec<String>),
    /// This number, when the counts of so many shards are added.
    Added(usize, usize),
}

/// A query for a family, and the members that it must have.
struct Subject<'a> {
    family: &'a Family,
    text: String,
    members: Vec<&'a Member>,
}

impl Case {
    pub fn new(family: &Family, chance: &Chance) -> Case {
        let maker = Maker::new(family, chance);
        let whole = Subject::of(family, &[]);
        let conditions = (0..chance.pick(&[0, 1, 1, 1, 1, 1, 1, 1, 1, 2]))
            .map(|_| maker.condition())
            .collect_vec();
        let subject = Subject::of(family, &conditions);
        let windowed = subject.windowed(chance);
        let (count, shards) = (subject.members.len(), chance.pick(&[2, 3, 7]));
        let (event, key, quantity) = (maker.condition(), maker.key(), maker.quantity());

        let mut plain = vec![
            whole.list(),
            law(format!("check {}", subject.text), lines([count, count])),
        ];
        let (mut probes, mut rest) = (
            vec![subject.count(), subject.by(&key)],
            vec![subject.sample(chance)],
        );
        let more_probes = [subject.mean(&quantity), subject.nth(chance)];
        let mut others = vec![subject.prob(&event), subject.variance(&quantity)];
        others.push(chance.pick(&[Subject::distinct, Subject::prob_by])(
            &subject, &key,
        ));
        others.extend([
            subject.list(),
            subject.nth(chance),
            windowed.count(),
            windowed.list(),
        ]);
        others.extend(
            [&subject, &windowed]
                .into_iter()
                .filter_map(|subject| subject.rank(chance)),
        );
        others.push(match chance.below(8) {
            0 => windowed.nth(chance),
            1 => windowed.sample(chance),
            2 => windowed.by(&key),
            3 => windowed.prob(&event),
            4 => whole.prob_given(&event, &maker.condition()),
            5 => law(subject.text.clone(), Expected::Added(shards, count)),
            _ => law(
                format!("list {}", subject.text),
                Expected::Joined(shards, subject.printed()),
            ),
        });
        // Under a symmetry the other verbs only walk, or ask a route what `count` and `by` do.
        if family.has_symmetry {
            plain.extend(more_probes.into_iter().chain(others));
        } else {
            probes.extend(more_probes);
            rest.extend(others);
        }
        Case {
            plain,
            probes,
            rest,
        }
    }

    pub fn check_unforced(&self) -> Result<(), String> {
        let laws = self.plain.iter().chain(&self.probes).chain(&self.rest);
        check_all(laws).map_err(|failure| format!("with no route forced: {failure}"))
    }

    /// Says whether the route was taken.
    pub fn check_forced(&self, route: Route) -> Result<bool, String> {
        let check = |laws: &[Law]| match forced(route, || check_all(laws)) {
            (Ok(()), was_taken) => Ok(was_taken),
            (Err(failure), _) => Err(format!("with route {route:?} forced: {failure}")),
        };
        if check(&self.probes)? {
            check(&self.rest).map(|_| true)
        } else {
            Ok(false)
        }
    }
}

fn check_all<'a>(laws: impl IntoIterator<Item = &'a Law>) -> Result<(), String> {
    laws.into_iter().try_for_each(|law| {
        law.check()
            .map_err(|fault| format!("{}\n    {fault}", law.query))
    })
}

impl Law {
    fn check(&self) -> Result<(), String> {
        let in_shards = |shards: usize| {
            (0..shards)
                .map(move |index| self.run(Some((index, shards))))
                .flatten_ok()
        };
        match &self.expected {
            Expected::Lines(wanted) => compare(&self.run(None)?, wanted),
            Expected::Error(wanted) => match run::lines(&self.query, None) {
                Err(Refusal::Error(message))
                    if wanted.split('|').any(|part| message.contains(part)) =>
                {
                    Ok(())
                }
                _ => Err(format!(
                    "wanted an error that says {wanted:?}, got {:?}",
                    self.run(None)
                )),
            },
            Expected::Draws(members, first_drawn) => {
                let drawn = self.run(None)?;
                match drawn.iter().find(|member| !members.contains(*member)) {
                    Some(stranger) => Err(format!("drew {stranger}, which is no member")),
                    None if drawn.len() != DRAWS => Err(format!("drew {} members", drawn.len())),
                    None => compare(&drawn, first_drawn.get_or_init(|| drawn.clone())),
                }
            }
            Expected::Joined(shards, wanted) => {
                compare(&in_shards(*shards).collect::<Result<Vec<_>, _>>()?, wanted)
                    .map_err(|fault| format!("in {shards} shards: {fault}"))
            }
            Expected::Added(shards, wanted) => {
                let counts = in_shards(*shards).collect::<Result<Vec<_>, _>>()?;
                let total: Option<usize> =
                    counts.iter().map(|count| count.parse::<usize>().ok()).sum();
                (total == Some(*wanted))
                    .then_some(())
                    .ok_or(format!("shards count {counts:?}, wanted {wanted} in all"))
            }
        }
    }

    fn run(&self, shard: Option<(usize, usize)>) -> Result<Vec<String>, String> {
        run::lines(&self.query, shard).map_err(|refusal| match refusal {
            Refusal::Error(message) => format!("error: {message}"),
            Refusal::Panic => "panicked".to_owned(),
        })
    }
}

fn compare(got: &[String], wanted: &[String]) -> Result<(), String> {
    match (0..got.len().max(wanted.len())).find(|at| got.get(*at) != wanted.get(*at)) {
        None => Ok(()),
        Some(at) => Err(format!(
            "line {}: got {:?} (of {} lines), wanted {:?} (of {})",
            at + 1,
            got.get(at),
            got.len(),
            wanted.get(at),
            wanted.len()
        )),
    }
}

fn law(query: String, expected: Expected) -> Law {
    Law { query, expected }
}

fn lines(lines: impl IntoIterator<Item = impl ToString>) -> Expected {
    Expected::Lines(lines.into_iter().map(|line| line.to_string()).collect())
}

const DRAWS: usize = 4;
const NO_MEMBERS: &str = "no members";
const NO_VALUE: &str = "differs between them|does not exist";

/// Each value that occurs, with how many members have it and how often a real draw gives one of them.
type Tally<T> = BTreeMap<T, (usize, u64)>;

impl<'a> Subject<'a> {
    /// Filters first, and then keeps the first member of each class.
    fn of(family: &'a Family, conditions: &[Test]) -> Subject<'a> {
        let clauses = conditions
            .iter()
            .map(|condition| format!(" where {condition}"))
            .join("");
        let passing = family
            .members
            .iter()
            .filter(|member| conditions.iter().all(|condition| condition.of(member)));
        Subject {
            family,
            text: family.text.clone() + &clauses,
            members: passing.unique_by(|it| it.class).collect(),
        }
    }

    fn windowed(&self, chance: &Chance) -> Subject<'a> {
        let [skip, limit] = [(); 2].map(|()| chance.below(self.members.len() + 2));
        let (clause, skip, limit) = match chance.below(4) {
            0 => (format!("skip {skip}"), skip, usize::MAX),
            1 => (format!("limit {limit}"), 0, limit),
            2 => (format!("limit {limit} skip {skip}"), skip, limit),
            _ => (format!("skip {skip} limit {limit}"), skip, limit),
        };
        let members = self
            .members
            .iter()
            .copied()
            .skip(skip)
            .take(limit)
            .collect();
        Subject {
            family: self.family,
            text: format!("({} {clause})", self.text),
            members,
        }
    }

    fn printed(&self) -> Vec<String> {
        self.members
            .iter()
            .map(|member| member.printed.clone())
            .collect()
    }

    fn count(&self) -> Law {
        law(format!("count {}", self.text), lines([self.members.len()]))
    }

    fn list(&self) -> Law {
        law(format!("list {}", self.text), lines(self.printed()))
    }

    fn nth(&self, chance: &Chance) -> Law {
        let count = self.members.len();
        let index = if chance.one_in(8) {
            count
        } else {
            chance.below(count.max(1))
        };
        let expected = self
            .members
            .get(index)
            .map_or(Expected::Error("no member"), |member| {
                lines([&member.printed])
            });
        law(format!("nth {} of {}", index + 1, self.text), expected)
    }

    fn rank(&self, chance: &Chance) -> Option<Law> {
        let member = match chance.try_pick(&self.members) {
            Some(member) if !chance.one_in(4) => member,
            _ => chance.try_pick(&self.family.members)?,
        };
        let written = match self.family.boxes.is_some() || chance.one_in(2) {
            true => format!("\"{}\"", member.printed),
            false => self.family.alphabet.list(&member.entries),
        };
        let expected = match self
            .members
            .iter()
            .position(|other| std::ptr::eq(*other, member))
        {
            Some(index) => lines([index + 1]),
            None => Expected::Error("not a member|does not stand for"),
        };
        Some(law(format!("rank {written} in {}", self.text), expected))
    }

    fn sample(&self, chance: &Chance) -> Law {
        let expected = match self.members.is_empty() {
            true => Expected::Error(NO_MEMBERS),
            false => Expected::Draws(self.printed().into_iter().collect(), Default::default()),
        };
        law(
            format!(
                "sample {DRAWS} of {} seed {}",
                self.text,
                chance.below(1000)
            ),
            expected,
        )
    }

    /// Fails if some member has no value, or another member of its class has a different one.
    fn tally<T: Ord>(&self, value_of: impl Fn(&Member) -> Option<T>) -> Result<Tally<T>, Expected> {
        let counted: HashMap<usize, &Member> = self
            .members
            .iter()
            .map(|member| (member.class, *member))
            .collect();
        let differs = |member: &Member| {
            counted
                .get(&member.class)
                .is_some_and(|it| value_of(it) != value_of(member))
        };
        if self.family.members.iter().any(differs) {
            return Err(Expected::Error(NO_VALUE));
        }
        let mut tally = Tally::new();
        for member in &self.members {
            let row = tally
                .entry(value_of(member).ok_or(Expected::Error(NO_VALUE))?)
                .or_default();
            *row = (row.0 + 1, row.1 + member.weight);
        }
        Ok(tally)
    }

    /// Each value with its probability.
    fn spread<T: Ord>(
        &self,
        value_of: impl Fn(&Member) -> Option<T>,
    ) -> Result<Vec<(T, BigRational)>, Expected> {
        let total: u64 = self.members.iter().map(|member| member.weight).sum();
        let rows = self.tally(value_of)?.into_iter();
        let spread =
            rows.map(|(value, (_, weight))| (value, BigRational::new(weight.into(), total.into())));
        if total == 0 {
            Err(Expected::Error(NO_MEMBERS))
        } else {
            Ok(spread.collect())
        }
    }

    fn by(&self, key: &Key) -> Law {
        let rows = self.tally(|member| key.of(member));
        let rows = rows.map(|rows| {
            lines(
                rows.iter()
                    .map(|((_, value), (count, _))| format!("{value}\t{count}")),
            )
        });
        law(format!("{} by {key}", self.text), either(rows))
    }

    fn prob_by(&self, key: &Key) -> Law {
        let rows = self.spread(|member| key.of(member));
        let rows = rows.map(|rows| {
            lines(
                rows.iter()
                    .map(|((_, value), chance)| format!("{value}\t{chance}")),
            )
        });
        law(format!("prob {} by {key}", self.text), either(rows))
    }

    fn distinct(&self, key: &Key) -> Law {
        let count = self
            .tally(|member| key.of(member))
            .map(|rows| lines([rows.len()]));
        law(format!("distinct ({key}) of {}", self.text), either(count))
    }

    fn chance_of(&self, event: &Test) -> Expected {
        let spread = self.spread(|member| Some(i128::from(event.of(member))));
        either(spread.map(|spread| lines([moment(&spread, 1)])))
    }

    fn prob(&self, event: &Test) -> Law {
        law(
            format!("prob {} where {event}", self.text),
            self.chance_of(event),
        )
    }

    fn prob_given(&self, event: &Test, given: &Test) -> Law {
        let expected = Subject::of(self.family, std::slice::from_ref(given)).chance_of(event);
        law(
            format!("prob {} where {event} given {given}", self.text),
            expected,
        )
    }

    fn mean(&self, quantity: &Quantity) -> Law {
        let mean = self
            .spread(|member| quantity.of(member))
            .map(|spread| lines([moment(&spread, 1)]));
        law(format!("mean {quantity} of {}", self.text), either(mean))
    }

    fn variance(&self, quantity: &Quantity) -> Law {
        let spread = self.spread(|member| quantity.of(member));
        let variance = spread.map(|spread| lines([moment(&spread, 2) - moment(&spread, 1).pow(2)]));
        law(
            format!("variance {quantity} of {}", self.text),
            either(variance),
        )
    }
}

fn moment(spread: &[(i128, BigRational)], power: i32) -> BigRational {
    spread
        .iter()
        .map(|(value, chance)| BigRational::from_integer((*value).into()).pow(power) * chance)
        .sum()
}

fn either(outcome: Result<Expected, Expected>) -> Expected {
    outcome.unwrap_or_else(|error| error)
}
