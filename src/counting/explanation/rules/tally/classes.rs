//! Sorting the objects of a draw into the classes that tests of counts cannot tell apart, and
//! trying those tests on a mix: so many objects of each class.

use indexmap::IndexMap;
use itertools::{Either, Itertools};

use crate::counting::budget;
use crate::counting::explanation::condition::{MeasureTest, is, kind_counted, without_not};
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{either, in_words, listed};
use crate::counting::explanation::formula::{Formula, binomial, multinomial, number, powers};
use crate::counting::explanation::listing::{bounded_compositions, try_filter};
use crate::counting::explanation::phrasing::Noun;
use crate::counting::explanation::rules::slots::Slot;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::value::{Value, belongs};

/// A draw whose tests see only how many objects it has of each class.
pub(super) struct Tally<'a> {
    pub wording: &'a Wording,
    pub draw: Draw,
    /// In the order in which the tests name their kinds.
    pub classes: Vec<Class>,
    /// Whether each test gives a count outright, or asks for one item.
    pub is_exact: bool,

    test: MeasureTest,
}

/// Objects that belong to just the same kinds.
pub(super) struct Class {
    pub name: String,
    /// What one of its objects is called.
    pub noun: Noun,
    /// Their positions among the draw's objects.
    pub objects: Slot,
    /// For each measure that the tests see, whether it counts them.
    is_counted: Vec<bool>,
}

impl<'a> Tally<'a> {
    /// `None` unless the tests see the count of some kind, and nothing but counts and the size.
    pub fn of(wording: &'a Wording, draw: Draw, tests: &[Term]) -> Option<Tally<'a>> {
        let is_count = |part: &Term| kind_counted(part).is_some() || is(part, Reduce::Size);
        let test = MeasureTest::of(tests, is_count)?;
        let kinds = test.measures.iter().map(kind_counted).collect_vec();
        if kinds.iter().all(Option::is_none) {
            return None;
        }
        let objects = draw.objects()?;
        let mut classes = unnamed_classes(&objects, &kinds)?;
        classes.sort_by_key(|class| class.first_kind(&kinds));
        for at in 0..classes.len() {
            let own_kind = classes[at].kind_of_its_own(&classes, &kinds);
            classes[at].take_name(wording, own_kind, &objects, &kinds);
        }
        let is_exact = |test: &Term| match test {
            Term::Apply(Op::Test(Test::Equal), sides) => {
                sides.iter().any(|side| is(side, Measure::CountOf))
                    && sides.iter().any(|side| side.constant().is_some())
            }
            _ => kind_counted(without_not(test).0)
                .is_some_and(|kind| wording.is_single(kind) || test.denied().is_some()),
        };
        Some(Tally {
            wording,
            draw,
            classes,
            is_exact: tests.iter().all(is_exact),
            test,
        })
    }

    /// How many objects each class has.
    pub fn stocks(&self) -> Vec<i128> {
        self.classes.iter().map(Class::stock).collect()
    }

    /// The mixes of this size that classes with these stocks can supply.
    pub fn mixes(&self, size: i128, stocks: &[i128]) -> Option<Vec<Vec<i128>>> {
        if self.draw.repeats {
            bounded_compositions(size, &vec![size; stocks.len()])
        } else {
            bounded_compositions(size, stocks)
        }
    }

    /// The mixes of this size that can be drawn and that pass the tests.
    pub fn passing_mixes(&self, size: i128) -> Option<Vec<Vec<i128>>> {
        try_filter(self.mixes(size, &self.stocks())?, |mix| self.passes(mix))
    }

    /// Whether the members with this mix pass the tests.
    pub fn passes(&self, mix: &[i128]) -> Option<bool> {
        let values = (0..self.test.measures.len()).map(|at| self.measure(at, mix));
        self.test.holds(values)
    }

    /// The value for a mix of the measure at this place in the list.
    fn measure(&self, at: usize, mix: &[i128]) -> Value {
        let shares = self.classes.iter().zip(mix);
        let counted_shares = shares.filter(|(class, _)| class.is_counted[at]);
        let count: i128 = counted_shares.map(|(_, taken)| taken).sum();
        let measure = &self.test.measures[at];
        if is(measure, Measure::Has) {
            Value::Bool(count > 0)
        } else if is(measure, Measure::AllOf) {
            Value::Bool(count == mix.iter().sum::<i128>())
        } else {
            Value::number(count)
        }
    }

    /// The classes that a mix draws on, each with how many it takes.
    pub fn shares(&self, mix: &[i128]) -> Vec<(&Class, i128)> {
        let shares = self.classes.iter().zip(mix.iter().copied());
        shares.filter(|(_, taken)| *taken > 0).collect()
    }

    /// Such as "ann, two boys and one girl".
    pub fn amounts(&self, shares: &[(&Class, i128)]) -> String {
        listed(shares.iter().map(|(class, taken)| {
            if self.is_single(class) {
                class.name.clone()
            } else {
                class.so_many(*taken)
            }
        }))
    }

    /// Whether a class is one object that is either in or out.
    pub fn is_single(&self, class: &Class) -> bool {
        class.stock() == 1 && !self.draw.repeats
    }

    /// The ways to draw a mix from these stocks. A row with no repeats is still to be put in order.
    pub fn ways(&self, mix: &[i128], stocks: &[i128]) -> Formula {
        let shares = stocks.iter().zip(mix);
        let picks = powers(shares.map(|(stock, taken)| self.picks(*stock, number(*taken))));
        if self.draw.is_word() {
            multinomial(mix) * picks
        } else {
            picks
        }
    }

    /// The ways to draw `taken` objects from one class of `stock`.
    pub fn picks(&self, stock: i128, taken: Formula) -> Formula {
        if self.draw.repeats {
            self.draw.ways(stock, taken)
        } else if stock == 1 && taken.text == "1" {
            taken
        } else {
            binomial(stock, taken)
        }
    }
}

/// Groups the objects by the measures that count them. `kinds` has the kind that each measure
/// counts, or `None` for the size, which counts everything.
fn unnamed_classes(objects: &[Value], kinds: &[Option<&Value>]) -> Option<Vec<Class>> {
    let mut alike: IndexMap<Vec<bool>, Slot> = IndexMap::new();
    for (at, object) in objects.iter().enumerate() {
        budget::poll().ok()?;
        let counts =
            |kind: &Option<&Value>| kind.map_or(Some(true), |kind| belongs(object, kind).ok());
        let is_counted = kinds.iter().map(counts).collect::<Option<_>>()?;
        alike.entry(is_counted).or_default().push(at);
    }
    let classes = alike.into_iter().map(|(is_counted, objects)| Class {
        name: String::new(),
        noun: Noun::of("other"),
        objects,
        is_counted,
    });
    Some(classes.collect())
}

impl Class {
    pub fn stock(&self) -> i128 {
        self.objects.len() as i128
    }

    /// Such as "the 5 boys".
    pub fn with_stock(&self) -> String {
        match self.stock() {
            1 => self.name.clone(),
            stock => format!("the {stock} {}", self.noun.many),
        }
    }

    /// Such as "2 boys".
    pub fn so_many(&self, number: i128) -> String {
        format!("{} {}", in_words(number), self.noun.for_number(number))
    }

    /// Its own objects, out of all those of the draw.
    pub fn values(&self, objects: &[Value]) -> Vec<Value> {
        self.objects.iter().map(|at| objects[*at].clone()).collect()
    }

    /// The places in `kinds` of those that it belongs to.
    fn kinds(&self, kinds: &[Option<&Value>]) -> impl Iterator<Item = usize> {
        (0..kinds.len()).filter(|at| kinds[*at].is_some() && self.is_counted[*at])
    }

    /// The place in `kinds` of the first that it belongs to, or a place after them all.
    fn first_kind(&self, kinds: &[Option<&Value>]) -> usize {
        self.kinds(kinds).next().unwrap_or(kinds.len())
    }

    /// The first of its kinds to which no other class belongs.
    fn kind_of_its_own<'k>(
        &self,
        classes: &[Class],
        kinds: &[Option<&'k Value>],
    ) -> Option<&'k Value> {
        let classes_in = |at: usize| classes.iter().filter(|class| class.is_counted[at]).count();
        let at = self.kinds(kinds).find(|at| classes_in(*at) == 1)?;
        kinds[at]
    }

    /// Names it by a kind that is its own, by the kinds that it is in and out of, or else by its items.
    /// Several items that are of no kind and have no name are "other items".
    fn take_name(
        &mut self,
        wording: &Wording,
        own_kind: Option<&Value>,
        objects: &[Value],
        kinds: &[Option<&Value>],
    ) {
        let values = self.values(objects);
        let is_named = |kind: &Value| !wording.kind(kind).starts_with('{');
        let kind = match own_kind {
            Some(kind) if values.len() > 1 && is_named(kind) => kind.clone(),
            _ => wording.kind_of(&values),
        };
        self.name = wording.kind(&kind);
        self.noun = wording.thing(&kind);
        let (inside, outside): (Vec<&Value>, Vec<&Value>) = (kinds.iter().zip(&self.is_counted))
            .filter_map(|(kind, is_counted)| Some(((*kind)?, *is_counted)))
            .partition_map(|(kind, is_counted)| {
                if is_counted {
                    Either::Left(kind)
                } else {
                    Either::Right(kind)
                }
            });
        match inside.split_first() {
            _ if values.len() == 1 => {
                self.name = wording.card_name(&kind).unwrap_or_else(|| kind.brief());
                return;
            }
            _ if !self.noun.many.contains('{') => return,
            None => self.noun = Noun::of(wording.item()).after("other"),
            Some((first, later)) if inside.iter().chain(&outside).all(|kind| is_named(kind)) => {
                let name = |kind: &&Value| wording.thing(kind).many;
                let shares_some = |kind: &&&Value| {
                    let is_in_both = |object: &Value| {
                        belongs(object, first) == Ok(true) && belongs(object, kind) == Ok(true)
                    };
                    objects.iter().any(is_in_both)
                };
                let among = later.iter().map(|kind| format!("among the {}", name(kind)));
                let barred = either(outside.iter().filter(shares_some).map(name));
                let barred = (!barred.is_empty()).then(|| format!("other than {barred}"));
                self.noun = wording
                    .thing(first)
                    .followed_by(&listed(among.chain(barred)));
            }
            Some(_) => return,
        }
        self.name = self.noun.many.clone();
    }
}
