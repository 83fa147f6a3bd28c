//! The values of the language. Each carries its own order, identity and weight.

use std::rc::Rc;

use super::arithmetic::{Rational, whole};
use super::stop::{Result, Stop, mistake, unsettled};

#[derive(Clone)]
pub enum Value {
    Number(Rational),
    /// The square root of this number.
    Root(Rational),
    Truth(bool),
    Text(Text),
    List(Rc<[Value]>, Form),
    Collection(Rc<Collection>),
    Family(Rc<Family>),
    /// A built-in kind, such as `even`.
    Kind(fn(&Value) -> bool),
    /// The name of a box, which is the box beside a text and its size elsewhere.
    BoxName(Text, usize),
    /// What a function's parameter holds when its argument does not exist.
    Missing,
}

/// The names that were written together, in the order first written.
pub type Roster = Rc<[Rc<str>]>;

#[derive(Clone)]
pub struct Text {
    pub spelling: Rc<str>,
    /// Only a named item has one.
    pub roster: Option<Roster>,
    /// Whether it was written in braces without quotes.
    pub is_bare: bool,
}

/// What, beside its entries, decides whether a list equals another.
#[derive(Clone)]
pub enum Form {
    Plain,
    /// Its two squares may be named in either order.
    Domino,
    /// The entries are the sizes of boxes, and these are their contents.
    Boxes(Rc<[Value]>),
}

#[derive(Clone, Default)]
pub struct Collection {
    /// The different items, in item order.
    pub items: Vec<Item>,
    /// Every copy in the order written, where the manual says what that is.
    pub written: Option<Vec<Value>>,
    /// The kinds that `{men: 2 distinct}` declares.
    pub kinds: Vec<(Rc<str>, Value)>,
    /// Whether the weights are written chances.
    pub has_chances: bool,
}

#[derive(Clone)]
pub struct Item {
    pub value: Value,
    pub copies: usize,
    /// What each copy weighs in a real draw.
    pub weight: Rational,
}

#[derive(Clone)]
pub struct Family {
    pub traits: Rc<Traits>,
    /// In order. Under a symmetry, these are all that meet the conditions, and not one a class.
    pub members: Vec<Rc<Member>>,
}

/// What the conditions of a family may speak of, beside the member.
#[derive(Clone, Default)]
pub struct Traits {
    /// The collection that the items come from.
    pub pool: Collection,
    /// The names of the entries, in `tuples` and `solutions`.
    pub entry_names: Vec<Rc<str>>,
    /// The items of A, in `functions A -> B`.
    pub arguments: Vec<Value>,
    /// The names or numbers of the boxes, if they can be told apart.
    pub boxes: Vec<Value>,
    /// Whether the last entry is next to the first.
    pub is_ring: bool,
    /// The free squares of the board.
    pub squares: Vec<(i64, i64)>,
    /// Its width and height.
    pub extent: (i64, i64),
    pub has_chances: bool,
    /// Whether `skip` or `limit` has been applied.
    pub is_sliced: bool,
}

#[derive(Clone)]
pub struct Member {
    pub entries: Rc<[Value]>,
    pub form: Form,
    /// The number of ways in which a real draw gives it, or its chance. Counting needs neither.
    pub weight: Result<Rational>,
    /// Under a symmetry, a key that the members of one class share.
    pub class: Option<Vec<usize>>,
}

impl Member {
    pub fn new(entries: Vec<Value>, weight: Result<Rational>) -> Member {
        Member {
            entries: entries.into(),
            form: Form::Plain,
            weight,
            class: None,
        }
    }
}

impl Family {
    pub fn new(traits: Traits, members: impl IntoIterator<Item = Member>) -> Family {
        Family {
            traits: Rc::new(traits),
            members: members.into_iter().map(Rc::new).collect(),
        }
    }

    /// The members that count: the first of each class.
    pub fn counted(&self) -> Vec<&Rc<Member>> {
        let mut seen = std::collections::HashSet::new();
        let mut counted = Vec::new();
        for member in &self.members {
            if member.class.is_none() || seen.insert(&member.class) {
                counted.push(member);
            }
        }
        counted
    }
}

impl Collection {
    /// Every copy, in item order.
    pub fn copies(&self) -> Vec<Value> {
        let copies_of = |item: &Item| vec![item.value.clone(); item.copies];
        self.items.iter().flat_map(copies_of).collect()
    }
}

impl Text {
    pub fn letter(&self) -> Option<char> {
        let mut characters = self.spelling.chars();
        characters.next().filter(|_| characters.next().is_none())
    }

    /// The entries of a string. A digit is that number.
    pub fn characters(&self) -> Vec<Value> {
        let entry = |character: char| match character.to_digit(10) {
            Some(digit) => Value::integer(digit.into()),
            None => Value::text(&character.to_string()),
        };
        self.spelling.chars().map(entry).collect()
    }
}

impl Value {
    pub fn integer(integer: i64) -> Value {
        Value::Number(integer.into())
    }

    pub fn count(count: usize) -> Value {
        Value::Number(whole(count))
    }

    pub fn text(spelling: &str) -> Value {
        Value::Text(Text {
            spelling: spelling.into(),
            roster: None,
            is_bare: false,
        })
    }

    pub fn list(entries: impl IntoIterator<Item = Value>) -> Value {
        Value::List(entries.into_iter().collect(), Form::Plain)
    }

    /// The value where a number is wanted: a family is its count, and a box's name its size.
    pub fn to_number(&self) -> Result<Rational> {
        match self {
            Value::Number(number) => Ok(*number),
            Value::BoxName(_, size) => Ok(whole(*size)),
            Value::Family(family) => Ok(whole(family.counted().len())),
            _ => unsettled("a number was wanted"),
        }
    }

    pub fn to_integer(&self) -> Result<i64> {
        let number = self.to_number()?;
        if !number.is_integer() {
            return unsettled("an integer was wanted");
        }
        Ok(number.to_integer())
    }

    pub fn to_size(&self) -> Result<usize> {
        usize::try_from(self.to_integer()?).or(Err(Stop::Unsettled("a negative size")))
    }

    pub fn to_truth(&self) -> Result<bool> {
        match self {
            Value::Truth(truth) => Ok(*truth),
            _ => mistake("a test was wanted"),
        }
    }

    /// The value as an entry of a list or a key of a table, where a family is its count.
    pub fn or_count(self) -> Value {
        match self {
            Value::Family(family) => Value::count(family.counted().len()),
            other => other,
        }
    }

    /// The value where nothing asks for a box, so that a box's name is its size.
    pub fn or_size(self) -> Value {
        match self {
            Value::BoxName(_, size) => Value::count(size),
            other => other,
        }
    }
}
