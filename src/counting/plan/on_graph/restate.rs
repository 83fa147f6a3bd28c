//! Puts variables that stand for tallies in place of all that a term says about the member.
//!
//! A test becomes "this tally of its violations is 0" wherever it can, since a sweep can then drop
//! a member at the first violation.

use itertools::Itertools;

use super::ground::Ground;
use super::spelling::{Fold, is_degrees};
use crate::counting::budget;
use crate::counting::graph::{Amount, Decision, Quantity, Tally};
use crate::counting::measure::{GraphMeasure, Measure, Op, Reduce, Sort, Term, Test, Variable};
use crate::counting::value::{ListStyle, Value, belongs};

/// A test of a colour is tried on every colour, so there must be no more than this.
const MOST_COLOURS_TRIED: i128 = 1 << 20;

pub(super) struct Restater<'a> {
    ground: &'a Ground,
    highest_degree: usize,
    pub tallies: Vec<Tally>,
    /// One for each tally.
    pub variables: Vec<Variable>,
}

/// A part of a term that speaks of just one letter or vertex.
enum Atom {
    /// It is true just if the letter is chosen, or just if it is not.
    Chosen { letter: usize, is_denied: bool },
    /// Its degree or its colour.
    Vertex(usize),
}

impl<'a> Restater<'a> {
    pub fn new(ground: &'a Ground) -> Restater<'a> {
        Restater {
            ground,
            highest_degree: ground.graph.degrees().into_iter().fold(0, usize::max),
            tallies: Vec::new(),
            variables: Vec::new(),
        }
    }

    /// What it cannot restate is left as it is, and so still reads the member.
    pub fn restated(&mut self, term: &Term) -> Term {
        term.rewrite(&mut |part| {
            if !part.reads_member() {
                return Some(part.clone());
            }
            if let Some(measure) = self.own_measure(part) {
                return self.measure(measure);
            }
            if !part.is_closed() {
                return None;
            }
            self.of_one_atom(part)
                .or_else(|| self.fold(part))
                .or_else(|| self.of_colours(part))
                .or_else(|| self.of_sizes(part))
        })
    }

    /// The variable of how many letters are chosen.
    pub fn size(&mut self) -> Term {
        self.tally(Quantity::Size, self.ground.pool.items.letters() as u64)
    }

    /// The variable for a quantity, which will be counted up to `top` at least.
    fn tally(&mut self, quantity: Quantity, top: u64) -> Term {
        if let Some(known) = self.tallies.iter().position(|it| it.quantity == quantity) {
            self.tallies[known].top = top.max(self.tallies[known].top);
            return Term::Var(self.variables[known].clone());
        }
        self.tallies.push(Tally {
            quantity,
            top,
            is_strict: false,
        });
        let variable = Variable::fresh(Sort::Number);
        self.variables.push(variable.clone());
        Term::Var(variable)
    }

    /// The test that a quantity is 0.
    fn none_of(&mut self, quantity: Quantity) -> Term {
        Term::of(Test::Equal, [self.tally(quantity, 1), Term::number(0)])
    }

    fn order(&self) -> usize {
        self.ground.graph.order()
    }

    fn own_measure(&self, term: &Term) -> Option<GraphMeasure> {
        let (measure, graph) = term.as_graph_measure()?;
        (*graph == self.ground.graph).then_some(measure)
    }

    /// An amount for each degree, at one vertex or at all.
    fn by_degree(&self, vertex: Option<usize>, amount: impl Fn(usize) -> u64) -> Quantity {
        let amounts = (0..=self.highest_degree).map(amount).collect();
        Quantity::AtVertex { vertex, amounts }
    }

    fn no_degree(&mut self, is_barred: impl Fn(usize) -> bool) -> Term {
        self.none_of(self.by_degree(None, |degree| is_barred(degree).into()))
    }

    fn degree(&mut self, vertex: usize) -> Term {
        let quantity = self.by_degree(Some(vertex), |degree| degree as u64);
        self.tally(quantity, self.ground.graph.degree(vertex) as u64)
    }

    fn measure(&mut self, measure: GraphMeasure) -> Option<Term> {
        use Decision::{Colours, Edges, Vertices};
        let order = self.order();
        Some(match (measure, self.ground.decision) {
            (GraphMeasure::Proper, Colours(_)) | (GraphMeasure::Independent, Vertices) => {
                self.none_of(Quantity::SomeClash)
            }
            (GraphMeasure::Clique, Vertices) => self.none_of(Quantity::SomeGap),
            (GraphMeasure::Dominating, Vertices) => self.none_of(Quantity::Undominated),
            (GraphMeasure::InducedComponents, Vertices) | (GraphMeasure::Components, Edges) => {
                self.tally(Quantity::Components, order as u64)
            }
            (GraphMeasure::Degrees, Edges) if order <= u128::BITS as usize => {
                let degrees = (0..order).map(|vertex| self.degree(vertex));
                Term::Apply(Op::List(ListStyle::Brackets), degrees.collect())
            }
            (GraphMeasure::Forest, Edges) => self.none_of(Quantity::SomeCycle),
            (GraphMeasure::Matching, Edges) => self.no_degree(|degree| degree > 1),
            (GraphMeasure::Perfect, Edges) => self.no_degree(|degree| degree != 1),
            (GraphMeasure::Bipartite, Edges) => self.none_of(Quantity::SomeOddCycle),
            (GraphMeasure::Triangles, Edges) => {
                let most = self.ground.graph.edges().len() as u64 * self.highest_degree as u64;
                self.tally(Quantity::Triangles, most)
            }
            _ => return None,
        })
    }

    fn is_own_degrees(&self, list: &Term) -> bool {
        is_degrees(list) && self.own_measure(list).is_some()
    }

    /// The values that a vertex can have, in order: its degrees, or its colours.
    fn vertex_values(&self) -> Option<Vec<Value>> {
        let items = &self.ground.pool.items;
        if !self.ground.is_colouring() {
            return Some((0..=self.highest_degree).map(Value::number).collect());
        }
        (items.letters() <= MOST_COLOURS_TRIED).then(|| items.items().collect())
    }

    /// The vertex whose degree or colour this is.
    fn vertex_in(&self, term: &Term) -> Option<usize> {
        if self.ground.is_colouring() {
            return term.position(Some(self.order()));
        }
        let Term::Apply(Op::Index, sides) = term else {
            return None;
        };
        let [list, Term::Const(position)] = &sides[..] else {
            return None;
        };
        let vertex = usize::try_from(position.to_i128()?).ok()?.checked_sub(1)?;
        (self.is_own_degrees(list) && vertex < self.order()).then_some(vertex)
    }

    fn atom(&self, term: &Term) -> Option<Atom> {
        if let Some(vertex) = self.vertex_in(term) {
            return Some(Atom::Vertex(vertex));
        }
        let Term::Apply(op, arguments) = term else {
            return None;
        };
        let items = &self.ground.pool.items;
        let letter = match (op, &arguments[..]) {
            _ if self.ground.is_colouring() => return None,
            (Op::Measure(Measure::Has), [Term::Entries(_), Term::Const(kind)]) => {
                let is_of_kind = |item: Value| belongs(&item, kind) != Ok(false);
                items.items().positions(is_of_kind).exactly_one().ok()?
            }
            (Op::Test(Test::In | Test::NotIn), [Term::Const(item), Term::Entries(_)]) => {
                items.letter_of(item)? as usize
            }
            _ => return None,
        };
        let is_denied = *op == Op::Test(Test::NotIn);
        Some(Atom::Chosen { letter, is_denied })
    }

    /// A test that speaks of one atom alone, or a vertex's degree or colour itself.
    fn of_one_atom(&mut self, term: &Term) -> Option<Term> {
        if let Some(vertex) = self.vertex_in(term) {
            return self.value_at(vertex);
        }
        if term.sort() != Sort::Bool {
            return None;
        }
        let written = term.find(&|part| self.atom(part).is_some())?;
        let variable = Variable::fresh(Sort::Unknown);
        let test = term.rewrite(&mut |part| (part == written).then(|| Term::Var(variable.clone())));
        if test.reads_member() {
            return None;
        }
        let violations = |values: Vec<Value>| amounts(Reduce::All, &test, &variable, values);
        let quantity = match self.atom(written)? {
            Atom::Vertex(vertex) => Quantity::AtVertex {
                vertex: Some(vertex),
                amounts: violations(self.vertex_values()?)?,
            },
            Atom::Chosen { letter, is_denied } => {
                let amounts = violations(vec![Value::Bool(is_denied), Value::Bool(!is_denied)])?;
                let of_letter = |(if_chosen, amount)| Amount {
                    letter,
                    if_chosen,
                    amount,
                };
                Quantity::Letters(
                    [false, true]
                        .into_iter()
                        .zip(amounts)
                        .map(of_letter)
                        .collect(),
                )
            }
        };
        Some(self.none_of(quantity))
    }

    fn value_at(&mut self, vertex: usize) -> Option<Term> {
        if !self.ground.is_colouring() {
            return Some(self.degree(vertex));
        }
        let colours = self.vertex_values()?;
        let count = colours.len() as u64;
        let quantity = Quantity::AtVertex {
            vertex: Some(vertex),
            amounts: (1..=count).collect(),
        };
        let position = self.tally(quantity, count);
        Some(Term::of(
            Op::Index,
            [Term::Const(Value::list(colours)), position],
        ))
    }

    /// A sum, or a test, over all the entries or all the degrees.
    fn fold(&mut self, term: &Term) -> Option<Term> {
        let Fold {
            reduce,
            list,
            item,
            body,
        } = Fold::of(term)?;
        let is_entries = matches!(list, Term::Entries(_));
        let (quantity, top) = if is_entries && !self.ground.is_colouring() {
            let amounts = amounts(reduce, &body, &item, self.ground.pool.items.items())?;
            let if_chosen = true;
            let of_letter = |(letter, &amount): (usize, &u64)| Amount {
                letter,
                if_chosen,
                amount,
            };
            let added = amounts.iter().enumerate().map(of_letter);
            let added = added.filter(|it| it.amount > 0).collect();
            (Quantity::Letters(added), amounts.iter().sum())
        } else if is_entries || self.is_own_degrees(list) {
            let amounts = amounts(reduce, &body, &item, self.vertex_values()?)?;
            let top = amounts.iter().copied().fold(0, u64::max) * self.order() as u64;
            (
                Quantity::AtVertex {
                    vertex: None,
                    amounts,
                },
                top,
            )
        } else {
            return None;
        };
        Some(match reduce {
            Reduce::All => self.none_of(quantity),
            Reduce::Any => self.none_of(quantity).negated(),
            _ => self.tally(quantity, top),
        })
    }

    /// Whether two vertices have one colour, and how many colours are used.
    fn of_colours(&mut self, term: &Term) -> Option<Term> {
        let Decision::Colours(colours) = self.ground.decision else {
            return None;
        };
        let most = colours.min(self.order() as u128) as u64;
        if term.is_of_entries(Reduce::Distinct) {
            return Some(self.tally(Quantity::Colours, most));
        }
        // Under a relabeling, the pool may have only some of the colours that must be used.
        if let Term::Apply(Op::Measure(Measure::Onto), arguments) = term
            && let [Term::Entries(_), Term::Const(Value::Collection(all))] = &arguments[..]
        {
            let used = self.tally(Quantity::Colours, most);
            return Some(Term::of(Test::Equal, [used, Term::number(all.letters())]));
        }
        let comparison = term.denied().unwrap_or(term);
        let Term::Apply(Op::Test(test @ (Test::Equal | Test::NotEqual)), sides) = comparison else {
            return None;
        };
        let a = self.vertex_in(sides.first()?)?;
        let b = self.vertex_in(sides.last()?)?;
        let wants_alike = (*test == Test::Equal) == term.denied().is_none();
        Some(self.none_of(if wants_alike {
            Quantity::Unlike(a, b)
        } else {
            Quantity::Alike(a, b)
        }))
    }

    /// The size of a selection, and its least or greatest degree. An extreme is the number of
    /// degrees from 1 up that some vertex, or every vertex, reaches.
    fn of_sizes(&mut self, term: &Term) -> Option<Term> {
        if term.is_of_entries(Reduce::Size) && !self.ground.is_colouring() {
            return Some(self.size());
        }
        let Term::Apply(Op::Reduce(extreme @ (Reduce::Max | Reduce::Min)), lists) = term else {
            return None;
        };
        if !self.is_own_degrees(lists.first()?) {
            return None;
        }
        let mut steps = Vec::new();
        for least in 1..=self.highest_degree {
            let is_reached = match extreme {
                Reduce::Max => self.no_degree(|degree| degree >= least).negated(),
                _ => self.no_degree(|degree| degree < least),
            };
            steps.push(Term::of(
                Op::If,
                [is_reached, Term::number(1), Term::number(0)],
            ));
        }
        Some(Term::Apply(Op::Add, steps))
    }
}

/// What each value adds to a reduction, where `all` counts the values that fail. `None` if one is an
/// error, or no small natural number.
fn amounts(
    reduce: Reduce,
    body: &Term,
    item: &Variable,
    values: impl IntoIterator<Item = Value>,
) -> Option<Vec<u64>> {
    let amount = |value| {
        budget::poll().ok()?;
        let result = body.evaluate_at(item, value).ok()?;
        match reduce {
            Reduce::Sum => u32::try_from(result.to_i128()?).ok().map(u64::from),
            _ => Some((result.as_bool().ok()? != (reduce == Reduce::All)).into()),
        }
    };
    values.into_iter().map(amount).collect()
}
