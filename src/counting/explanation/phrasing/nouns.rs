//! What things are called: those of a kind, the elements of a list, and what a measure counts.

use itertools::Itertools;

use crate::counting::explanation::english::{either, is_plural, plural, singular};
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Function, GraphMeasure, Measure, Op, Reduce, Term};
use crate::counting::value::{Kind, Value};

/// An item of such a name is "a red item", where another is just "an apple".
const COLOURS: [&str; 12] = [
    "black", "blue", "brown", "gray", "green", "grey", "orange", "pink", "purple", "red", "white",
    "yellow",
];

/// These names describe an item as a colour does.
const ADJECTIVES: [&str; 8] = [
    "bad",
    "correct",
    "defective",
    "false",
    "faulty",
    "good",
    "true",
    "wrong",
];

/// These names are nouns, as those of people are. Any other may not be, and so an item of that name
/// is "a sesame item".
const NOUNS: [&str; 9] = [
    "apple", "banana", "cat", "dime", "dog", "nickel", "pear", "penny", "quarter",
];

const PEOPLE: [&str; 24] = [
    "adult",
    "boy",
    "child",
    "democrat",
    "doctor",
    "freshman",
    "friend",
    "girl",
    "guest",
    "guy",
    "husband",
    "junior",
    "kid",
    "lady",
    "man",
    "person",
    "player",
    "republican",
    "senior",
    "sophomore",
    "student",
    "teacher",
    "wife",
    "woman",
];

/// A noun phrase in both numbers.
pub(in crate::counting::explanation) struct Noun {
    pub one: String,
    pub many: String,
}

impl Noun {
    pub fn of(one: &str) -> Noun {
        Noun {
            one: one.to_owned(),
            many: plural(one),
        }
    }

    fn of_plural(many: &str) -> Noun {
        Noun {
            one: singular(many),
            many: many.to_owned(),
        }
    }

    pub fn after(self, words: &str) -> Noun {
        Noun {
            one: format!("{words} {}", self.one),
            many: format!("{words} {}", self.many),
        }
    }

    pub fn followed_by(self, words: &str) -> Noun {
        Noun {
            one: format!("{} {words}", self.one),
            many: format!("{} {words}", self.many),
        }
    }

    pub fn for_number(&self, number: i128) -> &str {
        if number == 1 { &self.one } else { &self.many }
    }

    /// `an ace`, `a heart`.
    pub fn indefinite(&self) -> String {
        let has_vowel = self.one.starts_with(['a', 'e', 'i', 'o', 'u']);
        format!("{} {}", if has_vowel { "an" } else { "a" }, self.one)
    }
}

impl Wording {
    /// Whether one of the user's collections is named for people, in the singular or the plural.
    pub fn has_people(&self) -> bool {
        let mut names = self.kinds.iter().map(|(name, _)| singular(name));
        names.any(|name| PEOPLE.contains(&name.as_str()))
    }

    /// What an entry of a kind is called: `woman`, `red item`, `even digit`, `digit from {2, 3}`.
    pub(in crate::counting::explanation) fn thing(&self, kind: &Value) -> Noun {
        let name = self.kind(kind);
        match kind {
            Value::Kind(Kind::Union(kinds)) => {
                let nouns = kinds.iter().map(|one| self.thing(one)).collect_vec();
                Noun {
                    one: either(nouns.iter().map(|noun| noun.one.clone())),
                    many: either(nouns.into_iter().map(|noun| noun.many)),
                }
            }
            Value::Kind(built_in) if built_in.is_of_numbers() => {
                let noun = if self.noun == "digit" {
                    "digit"
                } else {
                    "number"
                };
                Noun::of(noun).after(&kind.brief())
            }
            Value::Kind(_) => Noun::of_plural(&name),
            Value::List(_) if !self.is_item(kind) => self.thing_called(&name),
            Value::Collection(items) => match self.built_in_kind(items) {
                Some(built_in) => self.thing(&built_in),
                None => self.thing_called(&name),
            },
            _ if self.noun == "toss" && name == "H" => Noun::of("head"),
            _ if self.noun == "toss" && name == "T" => Noun::of("tail"),
            _ if is_plural(&name) => Noun::of_plural(&name),
            _ if is_word(&name) && self.is_noun(&name) => Noun::of(&name),
            _ if is_word(&name) => self.thing_called(&name),
            _ => Noun {
                many: format!("{name}'s"),
                one: name,
            },
        }
    }

    /// Whether an item's name can be counted by itself. The results of trials, such as `hit`, can.
    fn is_noun(&self, name: &str) -> bool {
        let is_adjective = COLOURS.contains(&name) || ADJECTIVES.contains(&name);
        let is_result = self.repeats && !self.is_sorted;
        is_known_noun(name) || (is_result && !is_adjective)
    }

    /// `boy` for a noun, `red item` for what may be an adjective, and otherwise `item from A`.
    pub(super) fn thing_called(&self, name: &str) -> Noun {
        if is_plural(name) {
            return Noun::of_plural(name);
        }
        let item = Noun::of(self.item());
        match (name, self.item()) {
            ("{0, 1, …, 9}", "item" | "character" | "digit") => Noun::of("digit"),
            ("{A, B, …, Z}", "item" | "character") => Noun::of("capital letter"),
            ("{a, b, …, z}", "item" | "character") => Noun::of("small letter"),
            _ if is_known_noun(name) => Noun::of(name),
            (_, "person") if is_word(name) => Noun::of("member").after(name),
            _ if is_word(name) => item.after(name),
            _ => item.followed_by(&format!("from {name}")),
        }
    }

    /// What is meant where the elements of a list are said to differ. Copies differ only in kind.
    pub(super) fn sort(&self, list: &Term) -> Option<Noun> {
        let is_colour = |item: Value| COLOURS.contains(&item.brief().as_str());
        match (list, &self.items) {
            (Term::Entries(_), Some(items)) if self.item() == "item" && !self.has_sizes() => {
                if items.items().all(is_colour) {
                    return Some(Noun::of("colour"));
                }
                if items.has_copies() {
                    return Some(Noun::of("kind"));
                }
                self.element(list)
            }
            _ => self.element(list),
        }
    }

    /// What one element of a list is called: `digit`, `suit`, `running total`.
    pub(super) fn element(&self, list: &Term) -> Option<Noun> {
        Some(match list {
            Term::Entries(_) if self.has_sizes() => Noun::of("size").after(self.noun),
            Term::Entries(_) if ["die", "entry", "input", "unknown"].contains(&self.noun) => {
                Noun::of("value")
            }
            Term::Entries(_) => Noun::of(self.noun),
            Term::Apply(Op::Graph(GraphMeasure::Degrees), _) => Noun::of("degree"),
            Term::Map(sources, key) => match (&sources[..], &**key) {
                ([(card, Term::Entries(_))], Term::Apply(Op::Function(function), arguments))
                    if arguments[..] == [Term::Var(card.clone())] =>
                {
                    card_noun(*function).map(Noun::of)?
                }
                _ => return None,
            },
            Term::Apply(Op::Measure(measure), parts) => match (measure, &parts[..]) {
                (Measure::Sums, [Term::Entries(_)]) => Noun::of("running total"),
                (Measure::Steps, [Term::Entries(_)]) => Noun::of("step"),
                (Measure::CycleType, [Term::Entries(_), _]) => Noun::of("cycle length"),
                (Measure::Runs { .. }, [Term::Entries(_)]) => Noun::of("run length"),
                (Measure::Runs { .. }, [Term::Entries(_), Term::Const(kind)]) => Noun::of("length")
                    .followed_by(&format!("of a run of {}", self.thing(kind).many)),
                (Measure::ContentsOf, [Term::Contents, Term::Const(name), _]) => {
                    Noun::of("item").followed_by(&format!("in box {}", name.brief()))
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    /// What a term is the number of, if it is a count.
    pub(super) fn things_counted(&self, term: &Term) -> Option<Noun> {
        if !self.sets.is_empty() {
            return Some(Noun::of("member").followed_by(&self.regions_added_by(term)?));
        }
        let Term::Apply(op, parts) = term else {
            return None;
        };
        Some(match (op, &parts[..]) {
            (Op::Measure(measure), [Term::Entries(_), arguments @ ..]) => {
                self.counted_by(*measure, arguments.first().and_then(Term::constant))?
            }
            (Op::Measure(Measure::CountOf), [list, Term::Const(kind)]) => {
                let test = format!("equal to {}", kind.to_i128()?);
                self.element(list)?.followed_by(&test)
            }
            (Op::Reduce(Reduce::Distinct), [list]) => self.sort(list)?.after("different"),
            (Op::Reduce(Reduce::Size), [Term::Entries(_)]) if self.noun == "number" => {
                Noun::of("element")
            }
            (Op::Reduce(Reduce::Size), [Term::Entries(_)]) => Noun::of(self.noun),
            (Op::Reduce(Reduce::Size), [list @ Term::Apply(Op::Measure(measure), inner)]) => {
                match (measure, &inner[..]) {
                    (Measure::CycleType, _) => Noun::of("cycle"),
                    (Measure::Runs { .. }, [Term::Entries(_)]) => Noun::of("run"),
                    (Measure::Runs { .. }, [Term::Entries(_), Term::Const(kind)]) => {
                        Noun::of("run").followed_by(&format!("of {}", self.thing(kind).many))
                    }
                    (Measure::ContentsOf, [_, held @ Term::Apply(..), _]) => {
                        Noun::of("item").followed_by(&format!("in {}", self.phrase(held)?))
                    }
                    _ => self.element(list)?,
                }
            }
            _ => return None,
        })
    }

    /// What a measure of the member counts.
    fn counted_by(&self, measure: Measure, argument: Option<&Value>) -> Option<Noun> {
        Some(match measure {
            Measure::CountOf if self.has_sizes() => match argument?.to_i128() {
                Some(0) => Noun::of(self.noun).after("empty"),
                Some(size) => Noun::of(self.noun).followed_by(&format!("of size {size}")),
                None => {
                    let test = format!("whose size is {}", self.belonging(argument?));
                    Noun::of(self.noun).followed_by(&test)
                }
            },
            Measure::CountOf => self.thing(argument?),
            Measure::Fixed if self.noun == "input" => Noun::of("fixed point"),
            Measure::Fixed => Noun {
                one: format!("{} in its own place", self.item()),
                many: format!("{} in their own places", plural(self.item())),
            },
            Measure::Inversions => Noun::of("inversion"),
            Measure::Descents { .. } => Noun::of("descent"),
            Measure::Ascents { .. } => Noun::of("ascent"),
            Measure::Turns => Noun::of("turn"),
            Measure::Occurrences { .. } => {
                Noun::of("occurrence").followed_by(&format!("of {}", run(argument?)?))
            }
            _ => return None,
        })
    }
}

fn is_known_noun(name: &str) -> bool {
    NOUNS.contains(&name) || PEOPLE.contains(&name)
}

fn is_word(name: &str) -> bool {
    name.len() > 2 && name.chars().all(char::is_lowercase)
}

/// What a function gives of a card.
pub(super) fn card_noun(function: Function) -> Option<&'static str> {
    match function {
        Function::Face => Some("rank"),
        Function::Suit => Some("suit"),
        _ => None,
    }
}

/// Items in a row: `HH`, or `ann, bob`.
pub(super) fn run(items: &Value) -> Option<String> {
    let items = items.to_entries().ok()?;
    let names = items.iter().map(Value::brief).collect_vec();
    if names.iter().all(|name| name.chars().count() == 1) {
        return Some(names.concat());
    }
    Some(format!("({})", names.join(", ")))
}
