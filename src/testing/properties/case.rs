//! The laws of one family under random conditions, and the routes on which each is checked.

use itertools::Itertools;

use super::chance::Chance;
use super::condition::Maker;
use super::law::{Expected, Law, law, lines};
use super::naive::Family;
use super::subject::Subject;
use crate::counting::plan::{Route, forced};

pub struct Case {
    /// Laws that are checked once, with the planner left free.
    plain: Vec<Law>,
    /// The first laws for each route. If none of them takes it, the rest are passed over.
    probes: Vec<Law>,
    rest: Vec<Law>,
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
        let count = subject.members.len();
        let shards = chance.pick(&[2, 3, 7]);
        let event = maker.condition();
        let key = maker.key();
        let quantity = maker.quantity();

        let mut plain = vec![
            whole.list(),
            law(format!("check {}", subject.text), lines([count, count])),
        ];
        let mut probes = vec![subject.count(), subject.by(&key)];
        let mut rest = vec![subject.sample(chance)];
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
