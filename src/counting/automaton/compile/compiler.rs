//! The state of a compilation, and its way in. The other files of this folder add the rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::counting::automaton::bounds::Bounds;
use crate::counting::automaton::event::{Field, Offers};
use crate::counting::automaton::form::Form;
use crate::counting::automaton::node::Node;
use crate::counting::automaton::program::Program;
use crate::counting::automaton::store::Store;
use crate::counting::family::Family;
use crate::counting::measure::{Term, Variable};
use crate::counting::value::{Collection, Value};

impl Program {
    /// The automaton of a condition, or of a key under it, unless it cannot be read entry by entry
    /// from the fields on offer.
    pub fn compile(
        family: &Family,
        condition: &Term,
        key: Option<&Term>,
        offers: Offers,
    ) -> Option<Program> {
        let mut compiler = Compiler::new(family, offers);
        let condition = compiler.node(condition)?;
        let (root, dead) = match key {
            None => (condition, Node::FALSE),
            Some(key) => {
                let key = compiler.node(key)?;
                let root = compiler.store.choose(condition, key, Node::NOTHING);
                (root, Node::NOTHING)
            }
        };
        let fields = fields_read(&compiler.store, root);
        if fields.contains(&Field::Contents) || compiler.store.has_overflowed {
            return None;
        }
        Some(Program {
            store: compiler.store,
            root,
            condition,
            dead,
            fields,
            kinds: compiler.kinds,
            is_ordered: compiler.is_ordered,
            burden: compiler.burden,
            counters: compiler.counters,
        })
    }
}

fn fields_read(store: &Store, root: Node) -> BTreeSet<Field> {
    let mut fields = BTreeSet::new();
    for node in store.all_inside(root) {
        if let Form::Read { field, .. } = store.form(node) {
            fields.insert(*field);
        }
    }
    fields
}

pub(super) struct Compiler<'a> {
    pub store: Store,
    pub offers: Offers<'a>,
    pub family: &'a Family,
    /// How many entries a member has, if all have as many.
    pub size: Option<usize>,
    /// The items that an entry can be, if they are known.
    pub alphabet: Option<Arc<Collection>>,
    /// The variables in scope, innermost last.
    pub variables: Vec<Binding>,
    /// Set only inside the body of a loop, which starts again at each entry.
    pub hoisted: Option<Vec<Hoisted>>,
    /// Only a remainder is wanted of the term at hand.
    pub is_for_remainder: bool,
    /// These four become the program's fields of the same names.
    pub kinds: Vec<Value>,
    pub is_ordered: bool,
    pub burden: f64,
    pub counters: usize,
}

/// What a variable of the query stands for.
pub(super) struct Binding {
    pub variable: Variable,
    pub node: Node,
    /// The node is relative to the entry at which a loop's body starts.
    pub moves: bool,
}

/// A measure of the whole member that a loop's body uses. It must run from the first entry, so it
/// is bound to a variable outside the loop.
#[derive(Clone, Copy)]
pub(super) struct Hoisted {
    pub var: Node,
    pub value: Node,
}

/// A guess at how many times the states multiply when a value must be kept in a variable.
pub(super) const BURDEN_OF_A_VARIABLE: f64 = 30.0;

impl<'a> Compiler<'a> {
    fn new(family: &'a Family, offers: Offers<'a>) -> Compiler<'a> {
        let facts = family.facts();
        let alphabet = family.alphabet();
        let entries = alphabet
            .as_deref()
            .map_or(Bounds::ANY_VALUE, Bounds::of_items);
        Compiler {
            store: Store::new(entries, facts.longest.or(facts.size)),
            offers,
            family,
            size: facts.size,
            alphabet,
            variables: Vec::new(),
            hoisted: None,
            is_for_remainder: false,
            kinds: Vec::new(),
            is_ordered: false,
            burden: 1.0,
            counters: 0,
        }
    }

    pub fn offers(&self, field: Field) -> bool {
        self.offers.fields.contains(&field)
    }

    /// Whether the term at hand is in the body of a loop, where the earlier entries have gone by.
    pub fn is_in_loop(&self) -> bool {
        self.hoisted.is_some()
    }

    /// Whether a term is `it`, in a place from which all its entries are still to come.
    pub fn is_whole_member(&self, list: &Term) -> bool {
        matches!(list, Term::Entries(_)) && !self.is_in_loop()
    }

    /// Does some work with a variable in scope. `moves` is as in [`Binding`].
    pub fn with_variable<T>(
        &mut self,
        variable: &Variable,
        node: Node,
        moves: bool,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.variables.push(Binding {
            variable: variable.clone(),
            node,
            moves,
        });
        let result = work(self);
        self.variables.pop();
        result
    }
}
