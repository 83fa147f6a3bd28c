//! Gives each word of a script its meaning. The parser's record says which words are the user's
//! names; any other is looked up among the built-ins, by the way in which it is used.

use rustc_hash::FxHashMap;

use super::meaning::{Meaning, Meanings};
use crate::builtins;
use crate::builtins::Category::{
    self, Binder, Clause, Constant, Family, Function, Kind, Measure, Operator, Piece, Placed,
    Statement, Symmetry, Verb,
};
use crate::diagnostic::Span;
use crate::syntax::names::{NameLog, Referent, Resolution, Usage, normalized};
use crate::syntax::{self, TokenKind};

/// The uses of a word, in the order in which they are tried at each sort of place.
const CALLED: &[Category] = &[Function, Measure, Kind, Binder];
const CALLED_WITH_ONE: &[Category] = &[Measure, Function, Kind, Binder];
const BARE: &[Category] = &[Kind, Constant, Measure];
const KEYWORD: &[Category] = &[
    Statement, Clause, Operator, Piece, Placed, Symmetry, Verb, Family, Constant,
];

/// The meanings of the words in `parts`, which are the statements and broken stretches of `source`.
pub(super) fn resolve(source: &str, log: &NameLog, parts: impl Iterator<Item = Span>) -> Meanings {
    let Resolution {
        definitions,
        referents,
    } = log.resolve(source);
    let mut words = Vec::new();
    for part in parts {
        add_words(source, part, &referents, &mut words);
    }
    Meanings { definitions, words }
}

fn add_words(
    source: &str,
    part: Span,
    referents: &FxHashMap<usize, Referent>,
    words: &mut Vec<(Span, Meaning)>,
) {
    let mut previous = Meaning::Other;
    for token in syntax::tokens_in(source, part) {
        if token.kind != TokenKind::Word {
            continue;
        }
        let ends_up_to = is_builtin(previous, Symmetry, "up") && token.is("to", source);
        let meaning = if ends_up_to {
            previous
        } else {
            meaning_of(token.text(source), referents.get(&token.span.start))
        };
        if is_builtin(meaning, Clause, "moves") {
            claim_the_in_of(meaning, words);
        }
        words.push((token.span, meaning));
        previous = meaning;
    }
}

/// A word that the parser's record does not mention is a keyword.
fn meaning_of(word: &str, referent: Option<&Referent>) -> Meaning {
    match referent {
        Some(Referent::Defined(definition)) => Meaning::Defined(*definition),
        Some(Referent::Keyword(row)) => Meaning::Builtin(row),
        Some(Referent::Free(usage)) => meaning_of_free_name(&normalized(word), *usage),
        None => builtin(word, KEYWORD),
    }
}

fn meaning_of_free_name(name: &str, usage: Usage) -> Meaning {
    match usage {
        Usage::Bare => builtin(name, BARE),
        Usage::Called { arguments: 1 } => builtin(name, CALLED_WITH_ONE),
        Usage::Called { .. } | Usage::Unparsed { is_called: true } => builtin(name, CALLED),
        // A lone letter is far likelier a variable than `C` or `P`.
        Usage::Unparsed { .. } if name.len() == 1 => Meaning::Other,
        Usage::Unparsed { .. } => builtins::find(name).map_or(Meaning::Other, Meaning::Builtin),
    }
}

/// The first of these uses that the word has.
fn builtin(word: &str, uses: &[Category]) -> Meaning {
    uses.iter()
        .find_map(|category| builtins::find_in(*category, word))
        .map_or(Meaning::Other, Meaning::Builtin)
}

fn is_builtin(meaning: Meaning, category: Category, name: &str) -> bool {
    matches!(meaning, Meaning::Builtin(row) if row.category == category && row.name == name)
}

/// The `in` of `in 7 moves` is no test of membership, so it gets the meaning of `moves`.
fn claim_the_in_of(moves: Meaning, earlier: &mut [(Span, Meaning)]) {
    for (_, meaning) in earlier.iter_mut().rev() {
        if is_builtin(*meaning, Clause, "within") {
            return;
        }
        if is_builtin(*meaning, Operator, "in") {
            *meaning = moves;
            return;
        }
    }
}
