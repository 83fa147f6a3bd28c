//! Tells from the form of a term that it is the same for every member of a class. It may miss one that is.

use itertools::Itertools;

use super::Group;
use crate::counting::measure::{Measure, Member, Op, Reduce, Term};
use crate::counting::question::Question;
use crate::counting::value::{ListStyle, Value};

/// What a symmetry does to a term's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    None,
    /// It is a list that moves as the entries do.
    Moves,
    /// It is a list whose items come in another order.
    Shuffles,
    Unknown,
}

impl Group {
    pub fn keeps(&self, term: &Term) -> bool {
        self.effect(term) == Effect::None
    }

    /// The same, knowing too that a flip cannot change a test of neighbours that treats both alike.
    pub(super) fn keeps_in(&self, question: &Question, term: &Term) -> bool {
        let Group::Ring { turns, flips: true } = self else {
            return self.keeps(term);
        };
        self.keeps(&term.rewrite(&mut |part| {
            is_of_unordered_pairs(question, part, *turns).then_some(Term::TRUE)
        }))
    }

    fn effect(&self, term: &Term) -> Effect {
        let all_kept = |terms: &[Term]| terms.iter().all(|term| self.keeps(term));
        let when = |holds: bool, effect| if holds { effect } else { Effect::Unknown };
        match (self, term) {
            _ if !term.reads_member() => Effect::None,
            (Group::Board(_), Term::Apply(Op::Reduce(Reduce::Size), list))
                if matches!(list[..], [Term::Entries(_)]) =>
            {
                Effect::None
            }
            (Group::Board(_), Term::Entries(_)) => Effect::Unknown,
            (_, Term::Entries(_)) => Effect::Moves,
            (_, Term::Map(sources, body)) => match &sources[..] {
                [(_, source)] if self.keeps(body) => self.effect(source),
                _ => when(
                    self.keeps(body)
                        && sources
                            .iter()
                            .all(|(_, source)| self.effect(source) != Effect::Unknown),
                    Effect::Shuffles,
                ),
            },
            (_, Term::Apply(Op::Reduce(reduce), list)) if reduce.ignores_order() => when(
                list.iter().all(|list| self.effect(list) != Effect::Unknown),
                Effect::None,
            ),
            (_, Term::Apply(Op::Measure(measure), parts)) if !all_kept(parts) => when(
                all_kept(&parts[1..]),
                self.effect_of(*measure, &parts[0], &parts[1..]),
            ),
            (_, Term::Apply(_, parts) | Term::Call(_, parts)) => {
                when(all_kept(parts), Effect::None)
            }
            _ => Effect::Unknown,
        }
    }

    fn effect_of(&self, measure: Measure, list: &Term, arguments: &[Term]) -> Effect {
        let effect = self.effect(list);
        if effect != Effect::Unknown
            && matches!(
                measure,
                Measure::CountOf | Measure::Has | Measure::AllOf | Measure::Onto
            )
        {
            return Effect::None;
        }
        let (Effect::Moves, Group::Ring { turns, flips }) = (effect, self) else {
            return Effect::Unknown;
        };
        let reads_both_ways = || {
            arguments.iter().all(|run| {
                run.constant()
                    .and_then(|run| run.to_entries().ok())
                    .is_some_and(|run| run.iter().eq(run.iter().rev()))
            })
        };
        match measure {
            Measure::Opposite => Effect::None,
            Measure::Palindrome if !turns => Effect::None,
            Measure::Together { ring } | Measure::Apart { ring } | Measure::Adjacent { ring }
                if ring == *turns =>
            {
                Effect::None
            }
            Measure::Contains { ring } | Measure::Occurrences { ring }
                if ring == *turns && (!flips || reads_both_ways()) =>
            {
                Effect::None
            }
            Measure::Descents { ring: true } | Measure::Ascents { ring: true } if !flips => {
                Effect::None
            }
            Measure::Runs { ring } if ring == *turns => Effect::Shuffles,
            Measure::Pairs { ring: true } if !flips => Effect::Moves,
            _ => Effect::Unknown,
        }
    }
}

/// Whether this is a binder over `pairs` whose body is the same for (a, b) and (b, a), whichever items those are.
fn is_of_unordered_pairs(question: &Question, term: &Term, ring: bool) -> bool {
    const MOST_ITEMS: i128 = 300;
    let Term::Apply(Op::Reduce(reduce), list) = term else {
        return false;
    };
    let [Term::Map(sources, body)] = &list[..] else {
        return false;
    };
    let [(pair, source)] = &sources[..] else {
        return false;
    };
    let value_at = |entries: [&Value; 2]| {
        let variables = vec![(
            pair.id,
            Value::styled(ListStyle::Pair, entries.map(Value::clone)),
        )];
        body.evaluate_with(&Member::of([]), question.order.as_deref(), variables)
    };
    reduce.ignores_order()
        && source.is_of_entries(Measure::Pairs { ring })
        && !body.reads_member()
        && term.is_closed()
        && question
            .family
            .alphabet()
            .filter(|items| items.letters() <= MOST_ITEMS)
            .is_some_and(|items| {
                let items = items.items().collect_vec();
                items
                    .iter()
                    .array_combinations()
                    .all(|[a, b]| value_at([a, b]).is_ok_and(|one| value_at([b, a]) == Ok(one)))
            })
}
