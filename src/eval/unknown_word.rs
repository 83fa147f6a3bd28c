//! The errors for a name or a call that means nothing, each with a guess at what was meant.

use super::definitions::NameMap;
use super::measure::{Form, form_of};
use super::object::Object;
use super::scope::Scope;
use crate::builtins::{self, Builtin, Category};
use crate::counting::measure::Sort;
use crate::counting::tree::plural;
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span, nearest};
use crate::syntax::tree::{Expr, Name};

/// How many of the latest definitions are offered for a slip. With no limit, checking a script of
/// many slips would take quadratic time.
const MOST_DEFINITIONS_OFFERED: usize = 300;

/// What other systems call our functions. `#` stands for the arguments.
const FOREIGN_NAMES: &[(&str, &str)] = &[
    ("comb combin combination binom nchoosek ncr", "C(#)"),
    ("permut permutation npr", "P(#)"),
    ("subfactorial derangement derange", "derangements(#)"),
    ("fact fac", "factorial(#)"),
    ("factorial2 doublefactorial", "(#)!!"),
    ("fibonacci", "fib(#)"),
    ("stirling stirlings2", "stirling2(#)"),
    ("numbpart npartitions partitionsp", "(partitions #)"),
    ("isprime is_prime primeq", "prime(#)"),
    ("len card", "size(#)"),
    ("ceiling", "ceil(#)"),
    ("prod", "product(#)"),
    ("sort", "sorted(#)"),
    ("reversed", "reverse(#)"),
    ("hcf", "gcd(#)"),
];

impl Scope {
    /// The error for a bare name that has no value.
    pub fn unknown_name(&self, name: &str, span: Span) -> Problem {
        if let Some(function) = self.defined_function(name) {
            let message = format!("`{name}` is a function, so it needs arguments");
            let help = format!("write `{}`", function.signature());
            return Problem::error(span, message).with_help(help);
        }
        if let Some(meant) = self.meant_in_condition(name) {
            let message = format!("`{name}` has no meaning by itself in this condition");
            return Problem::error(span, message).did_you_mean(&meant);
        }
        // A lone `c` or `p` is more likely a variable than a function.
        let is_letter = name.chars().count() == 1;
        if !is_letter && let Some(builtin) = builtins::find(name) {
            let category = with_article(builtin.category.label());
            let message = format!("`{name}` is {category}, and cannot stand by itself here");
            return Problem::error(span, message).with_help(usage(builtin));
        }
        let problem = Problem::error(span, format!("unknown name `{name}`"));
        match self.nearest_name(name) {
            Some(near) => problem.did_you_mean(&near),
            None => problem.with_help(self.how_to_define(name)),
        }
    }

    /// What a beginner most likely means by a name that a condition does not have.
    fn meant_in_condition(&self, name: &str) -> Option<String> {
        let vocabulary = self.vocabulary()?;
        let is_item = |letter| vocabulary.has_item(&Value::character(letter));
        let is_spelt = name.chars().all(is_item);
        let is_suit = matches!(name, "C" | "D" | "H" | "S") && self.is_item(&format!("A{name}"));
        match name {
            "length" | "len" | "count" => Some("size".to_owned()),
            "number" if self.is_among_numbers() => Some("value".to_owned()),
            "digits" if self.is_among_numbers() => Some("it".to_owned()),
            _ if is_spelt || is_suit => Some(format!("\"{name}\"")),
            _ => None,
        }
    }

    /// The name in scope that this is most likely a slip for.
    fn nearest_name(&self, name: &str) -> Option<String> {
        let items = self.item_names();
        let built_in = builtins::all().filter(|builtin| self.may_stand_alone(builtin.category));
        let candidates = self
            .each_local()
            .map(|local| &*local.name)
            .chain(latest(&self.context.names.values))
            .chain(items.iter().map(|item| &**item))
            .chain(built_in.map(|builtin| builtin.name));
        nearest(name, candidates).map(str::to_owned)
    }

    /// Whether a built-in word of this category may be written here without brackets after it.
    fn may_stand_alone(&self, category: Category) -> bool {
        match category {
            Category::Kind | Category::Constant => true,
            Category::Measure => self.is_in_condition(),
            Category::Family | Category::Verb => !self.is_in_condition(),
            _ => false,
        }
    }

    /// The help for a name that is like no other.
    fn how_to_define(&self, name: &str) -> String {
        let or_define = format!("for a name of your own, start with `let {name} = …`");
        if let Some(vocabulary) = self.vocabulary()
            && let Some(items) = &vocabulary.items
            && !self.item_names().is_empty()
        {
            return format!("the family's items are {}; {or_define}", items.brief());
        }
        if name.len() > 2 && name.chars().all(char::is_uppercase) {
            return format!(
                "for its letters write `\"{name}\"`, or give it a value with `let {name} = …`"
            );
        }
        if self.is_in_condition() {
            return format!("to name each entry write `all({name} in it: …)`; {or_define}");
        }
        format!(
            "give it a value first, as in `let {name} = 5`, \
             try several with `for {name} in 1..8`, or leave it open with `for {name}`"
        )
    }

    /// The error for a call of what is no function, or takes other arguments.
    #[inline(never)]
    pub fn wrong_call(&self, name: &Name, arguments: &[Expr], span: Span) -> Problem {
        let word = &*name.text;
        let brackets = self.text_between(name.span.end, span.end);
        if self.is_bound(word) {
            let problem = Problem::error(span, format!("`{word}` is not a function"));
            return problem.did_you_mean(&self.index_or_product(name, brackets));
        }
        if matches!(&*word.to_lowercase(), "exp" | "log") && arguments.len() == 1 {
            let message = format!("`{word}` has no exact value, so it is only for power series");
            let help = "use it in `coeff` or `expand`, as in `coeff x^4 of exp(2x)`";
            return Problem::error(span, message).with_help(help);
        }
        let callable = builtins::find_all(word).find(|builtin| is_callable(builtin));
        if let Some(builtin) = callable.or_else(|| builtins::find(word)) {
            return self.wrong_arguments(word, builtin, arguments, span);
        }
        if let Some((_, ours)) = FOREIGN_NAMES
            .iter()
            .find(|(names, _)| names.split(' ').any(|name| name.eq_ignore_ascii_case(word)))
        {
            let problem = Problem::error(span, format!("`{word}` has another spelling here"));
            let inside = self.text_of_each(arguments);
            return problem.did_you_mean(&ours.replace('#', &inside));
        }
        let built_in = builtins::all()
            .filter(|builtin| is_callable(builtin))
            .flat_map(|builtin| builtin.spellings())
            .map(|word| -> &str { word });
        let problem = Problem::error(name.span, format!("unknown function `{word}`"));
        match nearest(word, latest(&self.context.names.functions).chain(built_in)) {
            Some(near) => problem.did_you_mean(near),
            None => problem.with_help(format!(
                "define it first, as in `let {word}(n) = …`; \
                 to multiply, write `{word}*{brackets}`"
            )),
        }
    }

    /// What `a(2)` meant: `a[2]` if `a` has entries, and otherwise `a*(2)`.
    fn index_or_product(&self, name: &Name, brackets: &str) -> String {
        let has_entries = match self.name(&name.text, name.span) {
            Ok(Object::Term(term)) => !matches!(term.sort(), Sort::Number | Sort::Unknown),
            _ => false,
        };
        if has_entries {
            format!("{}[{}]", name.text, brackets.trim_matches(['(', ')']))
        } else {
            format!("{}*{brackets}", name.text)
        }
    }

    /// The error for a built-in with too many arguments or too few.
    fn wrong_arguments(
        &self,
        word: &str,
        builtin: &Builtin,
        arguments: &[Expr],
        span: Span,
    ) -> Problem {
        let given = plural(arguments.len(), "argument");
        let problem = Problem::error(span, format!("`{word}` does not take {given}"));
        let of_a_list = form_of(&word.to_lowercase()).and_then(Form::of_any_list);
        match (of_a_list, arguments) {
            (Some(_), [first, .., last]) => {
                let entries = self.text(first.span.to(last.span));
                problem.did_you_mean(&format!("{word}([{entries}])"))
            }
            _ => problem.with_help(usage(builtin)),
        }
    }
}

/// The names that are worth offering for a slip.
fn latest<T>(names: &NameMap<T>) -> impl Iterator<Item = &str> {
    let older = names.len().saturating_sub(MOST_DEFINITIONS_OFFERED);
    names.keys().skip(older).map(|name| &**name)
}

fn is_callable(builtin: &Builtin) -> bool {
    matches!(
        builtin.category,
        Category::Function | Category::Measure | Category::Binder | Category::Kind
    )
}

/// The help that says how a built-in is written.
fn usage(builtin: &Builtin) -> String {
    format!(
        "it is written `{}`, as in `{}`",
        builtin.signature, builtin.example
    )
}

fn with_article(noun: &str) -> String {
    if noun.starts_with(['a', 'e', 'i', 'o', 'u']) {
        format!("an {noun}")
    } else {
        format!("a {noun}")
    }
}
