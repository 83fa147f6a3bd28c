//! Tells from the form of a term that it is the same for every member of a class. It may miss one
//! that is.
//!
//! It is an abstract interpretation: the effect of the symmetries on a term follows from their
//! effect on its parts.

use itertools::Itertools;

use super::group::Group;
use super::motion::Motion;
use super::on_board::Images;
use super::permuted::only_permute;
use crate::counting::fault::Result;
use crate::counting::graph::Graph;
use crate::counting::measure::{Measure, Member, Op, Reduce, Term};
use crate::counting::question::Question;
use crate::counting::value::{ListStyle, Value};

/// What a symmetry does to a term's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// It stays as it is.
    Keeps,
    /// It is a list that moves as the entries do.
    Moves,
    /// It is a list whose items come in another order.
    Shuffles,
    Unknown,
}

impl Effect {
    /// This effect if its premise holds, and otherwise an unknown one.
    fn provided(self, premise: bool) -> Effect {
        if premise { self } else { Effect::Unknown }
    }
}

impl Group {
    /// Whether the term is sure to have one value across each class.
    pub fn keeps(&self, term: &Term) -> bool {
        match self {
            Group::Relabeled(positions, relabeling) => {
                positions.keeps(term) && relabeling.keeps(term)
            }
            Group::Own(action) => action.keeps(term),
            _ => self.effect(term) == Effect::Keeps,
        }
    }

    /// The same, by the dearer means too that need to know the family.
    pub fn keeps_on(&self, question: &Question, term: &Term) -> Result<bool> {
        if self.keeps(term) {
            return Ok(true);
        }
        Ok(match self {
            Group::Relabeled(positions, relabeling) => {
                relabeling.keeps(term) && positions.keeps_on(question, term)?
            }
            Group::Board(symmetries) => {
                Images::of(question, symmetries)?.is_some_and(|images| images.keeps(term))
            }
            _ => self.keeps_in(question, term) || self.only_permutes(question, term),
        })
    }

    /// Whether the group does no more to a term about set positions than to reorder its parts.
    pub(super) fn only_permutes(&self, question: &Question, term: &Term) -> bool {
        // A generator holds every position.
        const MOST_POSITIONS: usize = 1_000_000;
        let size = question.family.facts().size;
        let size = size.filter(|size| *size <= MOST_POSITIONS);
        let Some(generators) = size.and_then(|size| self.generators(size)) else {
            return false;
        };
        let term = question.normal_form_of(term);
        only_permute(&generators, &term, &|part| {
            part.is_closed() && self.keeps(part)
        })
    }

    /// The same, knowing too that a flip cannot change a test of neighbours that treats both alike.
    pub(super) fn keeps_in(&self, question: &Question, term: &Term) -> bool {
        let Group::Ring { turns, flips: true } = self else {
            return self.keeps(term);
        };
        // A constant stands in for each part that is known to be kept.
        let rest = term.rewrite(&mut |part| {
            is_of_unordered_pairs(question, part, *turns).then_some(Term::TRUE)
        });
        self.keeps(&rest)
    }

    /// Whether every element is an automorphism.
    fn keeps_edges(&self, graph: &Graph) -> bool {
        let is_automorphism = |motion: &Motion| {
            let mut edges = graph.edges().iter();
            edges.all(|&(a, b)| graph.are_adjacent(motion[a], motion[b]))
        };
        let generators = self.generators(graph.order());
        generators.is_some_and(|generators| generators.iter().all(is_automorphism))
    }

    fn keeps_all(&self, terms: &[Term]) -> bool {
        terms.iter().all(|term| self.keeps(term))
    }

    /// Whether a list is sure to keep its items, in whatever order.
    fn keeps_items(&self, list: &Term) -> bool {
        self.effect(list) != Effect::Unknown
    }

    fn effect(&self, term: &Term) -> Effect {
        if !term.reads_member() {
            return Effect::Keeps;
        }
        if let Some(graph) = term.properly_coloured() {
            return Effect::Keeps.provided(self.keeps_edges(graph));
        }
        // A symmetry of a board changes the entries themselves, but not how many there are.
        let is_on_board = matches!(self, Group::Board(_));
        match term {
            Term::Apply(Op::Reduce(Reduce::Size), lists)
                if is_on_board && matches!(lists[..], [Term::Entries(_)]) =>
            {
                Effect::Keeps
            }
            Term::Entries(_) => Effect::Moves.provided(!is_on_board),
            Term::Map(sources, body) if self.keeps(body) => match &sources[..] {
                [(_, source)] => self.effect(source),
                _ => {
                    let keeps_items = sources.iter().all(|(_, source)| self.keeps_items(source));
                    Effect::Shuffles.provided(keeps_items)
                }
            },
            Term::Apply(Op::Reduce(reduce), lists) if reduce.ignores_order() => {
                Effect::Keeps.provided(lists.iter().all(|list| self.keeps_items(list)))
            }
            Term::Apply(_, parts) | Term::Call(_, parts) if self.keeps_all(parts) => Effect::Keeps,
            Term::Apply(Op::Measure(measure), parts) => match &parts[..] {
                [list, arguments @ ..] if self.keeps_all(arguments) => {
                    self.effect_on_measure(*measure, list, arguments)
                }
                _ => Effect::Unknown,
            },
            _ => Effect::Unknown,
        }
    }

    /// The effect on a measure of a list that is not kept, with arguments that are.
    fn effect_on_measure(&self, measure: Measure, list: &Term, arguments: &[Term]) -> Effect {
        let effect = self.effect(list);
        if measure.ignores_order() {
            return Effect::Keeps.provided(effect != Effect::Unknown);
        }
        let (Effect::Moves, &Group::Ring { turns, flips }) = (effect, self) else {
            return Effect::Unknown;
        };
        // A measure of neighbours must wrap round just if the group has turns.
        match measure {
            Measure::Opposite => Effect::Keeps,
            Measure::Palindrome => Effect::Keeps.provided(!turns),
            Measure::Together { ring } | Measure::Apart { ring } | Measure::Adjacent { ring } => {
                Effect::Keeps.provided(ring == turns)
            }
            Measure::Contains { ring } | Measure::Occurrences { ring } if ring == turns => {
                Effect::Keeps.provided(!flips || arguments.iter().all(is_constant_palindrome))
            }
            Measure::Descents { ring: true } | Measure::Ascents { ring: true } => {
                Effect::Keeps.provided(!flips)
            }
            Measure::Runs { ring } => Effect::Shuffles.provided(ring == turns),
            Measure::Pairs { ring: true } => Effect::Moves.provided(!flips),
            _ => Effect::Unknown,
        }
    }
}

fn is_constant_palindrome(term: &Term) -> bool {
    let Some(Ok(entries)) = term.constant().map(|constant| constant.to_entries()) else {
        return false;
    };
    entries.iter().eq(entries.iter().rev())
}

/// Whether this is a binder over `pairs` whose body is the same for (a, b) and (b, a). That is
/// found by trying every two items, so there must be few.
fn is_of_unordered_pairs(question: &Question, term: &Term, ring: bool) -> bool {
    const MOST_ITEMS: i128 = 300;
    let Term::Apply(Op::Reduce(reduce), lists) = term else {
        return false;
    };
    let [Term::Map(sources, body)] = &lists[..] else {
        return false;
    };
    let [(variable, source)] = &sources[..] else {
        return false;
    };
    let reads_only_pairs =
        source.is_of_entries(Measure::Pairs { ring }) && !body.reads_member() && term.is_closed();
    if !reduce.ignores_order() || !reads_only_pairs {
        return false;
    }
    let alphabet = question.family.alphabet();
    let Some(items) = alphabet.filter(|items| items.letters() <= MOST_ITEMS) else {
        return false;
    };
    let value_at = |first: &Value, second: &Value| {
        let pair = Value::styled(ListStyle::Pair, [first.clone(), second.clone()]);
        body.evaluate_with(&Member::of([]), vec![(variable.id, pair)])
    };
    let items = items.items().collect_vec();
    items
        .iter()
        .array_combinations()
        .all(|[a, b]| value_at(a, b).is_ok_and(|value| value_at(b, a) == Ok(value)))
}
