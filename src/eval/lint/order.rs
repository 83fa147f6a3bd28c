//! Lints for a test that depends on an order which the user did not choose.

use itertools::Itertools;

use crate::builtins::FamilyWord;
use crate::counting::family::{Boxes, Family};
use crate::counting::measure::{Measure, Op, Reduce, Sort, Term};
use crate::counting::value::{Value, sorted};
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::subject::Vocabulary;
use crate::eval::written::{Side, bare};
use crate::syntax::tree::ExprKind;

/// No more of the lists in a collection than this are looked at.
const MOST_LISTS: usize = 1000;

/// The order in which a list from the member always has its entries.
#[derive(Clone, Copy)]
enum Order {
    Ascending,
    Descending,
    OfItems,
}

impl Vocabulary {
    /// Whether a member is a set, whose entries are listed in an order that means nothing.
    fn is_selection(&self) -> bool {
        use FamilyWord::{Choose, Place, Subsets};
        matches!(self.word, Choose | Subsets | Place) || self.has_edges()
    }

    fn has_unnamed_boxes(&self) -> bool {
        matches!(&self.family, Family::Distributions(own) if !matches!(own.boxes, Boxes::Named(_)))
    }

    /// The order of this list, or of each list in it, if that is the same for every member.
    fn order_of(&self, list: &Term) -> Option<Order> {
        match list {
            Term::Entries(_) if self.word == FamilyWord::Partitions => Some(Order::Descending),
            Term::Entries(_) if self.word == FamilyWord::Place => Some(Order::Ascending),
            Term::Entries(_) if self.is_selection() => Some(Order::OfItems),
            Term::Contents | Term::Apply(Op::Measure(Measure::ContentsOf), _) => {
                Some(Order::OfItems)
            }
            Term::Apply(Op::Reduce(Reduce::Sorted), _) => Some(Order::Ascending),
            Term::Apply(Op::Reduce(Reduce::Shape) | Op::Measure(Measure::CycleType), _) => {
                Some(Order::Descending)
            }
            Term::Apply(Op::Slice, parts) => self.order_of(parts.first()?),
            Term::Apply(Op::Reduce(Reduce::Reverse), parts) => {
                match self.order_of(parts.first()?)? {
                    Order::Ascending => Some(Order::Descending),
                    Order::Descending => Some(Order::Ascending),
                    Order::OfItems => None,
                }
            }
            _ => None,
        }
    }

    /// A list in this order, if its entries have one.
    fn put_in(&self, order: Order, list: &Value) -> Option<Value> {
        let Value::List(list) = list else { return None };
        let mut entries = list.entries.to_vec();
        match order {
            Order::Ascending => entries = sorted(entries).ok()?,
            Order::Descending => entries = sorted(entries).ok()?.into_iter().rev().collect(),
            Order::OfItems => {
                let items = self.items.as_ref()?;
                if !entries.iter().all(|entry| items.contains(entry)) {
                    return None;
                }
                entries.sort_by_key(|entry| items.letter_of(entry));
            }
        }
        Some(Value::list(entries))
    }
}

impl Scope {
    /// Warns of `shape = [2, 3]`, which never holds since a shape has its greatest entry first. So
    /// too for a list among several, unless the right one is also there.
    pub(super) fn warn_of_disorder(&self, list: &Side, written: &Side) {
        // In a loop, other passes may have the entries the right way round.
        let (Some(vocabulary), Some(value), false) = (
            self.vocabulary(),
            written.term.constant(),
            self.is_in_loop(),
        ) else {
            return;
        };
        let Some(order) = vocabulary.order_of(&list.term) else {
            return;
        };
        let Ok(others) = value.to_collection() else {
            return;
        };
        let sort = match &list.term {
            Term::Contents => Sort::Unknown.list(),
            term => term.sort(),
        };
        let whole = match value {
            Value::Text(text) => Value::list(text.chars().map(Value::character)),
            _ => value.clone(),
        };
        let lists = std::iter::once(whole).chain(others.items().take(MOST_LISTS));
        let mut lists = lists.filter(|written| Sort::of(written).may_equal(&sort));
        let misplaced = lists.find_map(|written| {
            let meant = vocabulary.put_in(order, &written)?;
            (meant != written && !others.contains(&meant)).then_some((written, meant))
        });
        let Some((misplaced, meant)) = misplaced else {
            return;
        };
        let order = match order {
            Order::Ascending => "from the least",
            Order::Descending => "from the greatest",
            Order::OfItems => "in the order of the family's items",
        };
        let message = format!(
            "`{}` lists its entries {order}, so {} never matches",
            self.text(list.expr.span),
            misplaced.brief()
        );
        let help = format!("write it as {}", meant.brief());
        self.warn(Problem::warning(written.expr.span, message).with_help(help));
    }

    /// Warns where the members of two selections are both used as values, and list some items in
    /// opposite orders. They are lists, so the same set from each would not be equal.
    pub fn warn_of_two_orders(&self, vocabulary: &Vocabulary, span: Span) {
        let is_of_sets = vocabulary.is_selection() || vocabulary.has_contents();
        let Some(items) = vocabulary.items.as_ref().filter(|_| is_of_sets) else {
            return;
        };
        let has_one_entry = vocabulary
            .family
            .pool()
            .is_some_and(|pool| *pool.sizes.end() < 2);
        if has_one_entry || items.texts().nth(1).is_none() {
            return;
        }
        for earlier in self.context.note_selection_of(items) {
            let place_of = |item| Some((earlier.letter_of(&item)?, item));
            let shared = items.texts().cloned().map(Value::Text).filter_map(place_of);
            let mut steps = shared.tuple_windows();
            if let Some(((_, one), (_, other))) = steps.find(|(one, other)| one.0 > other.0) {
                let (one, other) = (one.brief(), other.brief());
                let message = format!(
                    "these members list `{one}` before `{other}`, and those of another family \
                     here do not, so the same set from each is not equal"
                );
                let help = "write the items of both in one order";
                return self.warn(Problem::warning(span, message).with_help(help));
            }
        }
    }

    /// Warns of `increasing(it - 2)`, since what is left of a list is a collection, in item order.
    pub fn warn_of_lost_order(&self, list: &Term, span: Span) {
        let is_sorted_anyway = self.vocabulary().is_some_and(Vocabulary::is_selection);
        if !matches!(list.sort(), Sort::Collection(_)) || is_sorted_anyway {
            return;
        }
        let message =
            "this reads a collection, whose items are in their own order and not that of a list";
        let help =
            "to keep the order, compare positions, as in `all(i in 1..size, j in i+1..size: …)`";
        self.warn(Problem::warning(span, message).with_help(help));
    }

    /// Warns of `groups 3 where it = [2, 1]`, which also asks which group has the first item.
    pub(super) fn warn_of_unnamed_order(&self, sizes: &Side, written: &Side) {
        let is_written_out = matches!(written.expr.kind, ExprKind::List(_));
        let is_of_sizes = is_written_out && written.term.constant().is_some_and(has_unequal_sizes);
        if !matches!(sizes.term, Term::Entries(_))
            || !is_of_sizes
            || !self.vocabulary().is_some_and(Vocabulary::has_unnamed_boxes)
        {
            return;
        }
        let message = "unnamed boxes are listed by their first items, and not by their sizes";
        let help = "for these sizes in any order, compare `sorted(it)`";
        self.warn(Problem::warning(sizes.expr.span, message).with_help(help));
    }

    /// Warns of `choose 3 of S where together(ann, bob)`, and of such words where the neighbours in
    /// the list are not those on the board or the graph.
    pub fn warn_of_neighbours_in_list(&self, word: &str, call: Span) {
        let Some(vocabulary) = self.vocabulary() else {
            return;
        };
        let size = vocabulary.board.as_ref().and_then(|board| board.size);
        let is_strip = size.is_some_and(|(files, ranks)| files.min(ranks) == 1);
        let help = match vocabulary.word {
            FamilyWord::Colorings => "for a graph's own, write `any((u, v) in edges(G): …)`",
            FamilyWord::Tilings if is_strip => return,
            FamilyWord::Tilings | FamilyWord::Place => {
                "for the board's, compare the squares, as in `any(a in it, b in it: …)`"
            }
            _ if vocabulary.is_selection() => {
                "for two items that are both chosen, write `has(a) and has(b)`"
            }
            _ => return,
        };
        let message =
            format!("`{word}` speaks of neighbours in the list of entries, as it is printed");
        self.warn(Problem::warning(call, message).with_help(help));
    }

    /// Warns of `perm {M, A, T, H} where first < "M"`, whose letters are named items.
    pub(super) fn warn_of_named_letters(&self, entry: &Side, letter: &Side) {
        let ExprKind::Text(text) = &bare(letter.expr).kind else {
            return;
        };
        let Some(items) = self.items_of_setting() else {
            return;
        };
        let are_letters = items.texts().all(|item| item.chars().count() == 1);
        if !self.is_entry(entry) || !self.is_item(text) || !are_letters {
            return;
        }
        let letters = items.texts().cloned().map(Value::Text).collect_vec();
        let Ok(letters) = sorted(letters) else {
            return;
        };
        if letters.iter().map(Value::brief).is_sorted() {
            return;
        }
        let message = "these letters are named items, which compare in the order written";
        let string = letters.iter().join("");
        let help = format!("for the order of the alphabet, write them as the string \"{string}\"");
        self.warn(Problem::warning(letter.expr.span, message).with_help(help));
    }
}

/// Whether a list of sizes, or one in a list of those, would be another in another order.
fn has_unequal_sizes(written: &Value) -> bool {
    let Value::List(list) = written else {
        return false;
    };
    match list.entries.first() {
        Some(Value::List(_)) => list.entries.iter().any(has_unequal_sizes),
        _ => !list.entries.iter().all_equal(),
    }
}
