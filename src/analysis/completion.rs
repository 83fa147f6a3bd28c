//! The words that can stand at the cursor.

use itertools::{Itertools, chain};
use rustc_hash::FxHashSet;

use super::diagnostics::within_limits;
use super::script::{Part, Script, last_statement};
use super::{keywords, quote, shortened};
use crate::builtins::{self, Builtin, Category};
use crate::diagnostic::Span;
use crate::eval::{self, MemberWords};
use crate::syntax::tree::{Base, Name, Statement, StatementKind};
use crate::syntax::{self, Expected, Token, TokenKind};

/// How much of a definition is shown beside its name.
const LONGEST_DETAIL: usize = 60;

/// More items than this, as in a deck of cards, come after the measures.
const MOST_LEADING_ITEMS: usize = 20;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Completion {
    /// A candidate replaces the text from here to the cursor.
    pub start: usize,
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub word: String,
    /// A few words on it.
    pub detail: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Builtin(&'static Builtin),
    Value,
    Function,
    Item,
    /// A word that has no row of its own, such as `then`.
    Keyword,
}

impl Candidate {
    pub fn new(word: &str, detail: &str, origin: Origin) -> Candidate {
        Candidate {
            word: word.to_owned(),
            detail: detail.to_owned(),
            origin,
        }
    }

    pub fn of(row: &'static Builtin) -> Candidate {
        Candidate::new(row.name, row.help, Origin::Builtin(row))
    }

    /// The word with what must follow it, and each hole to fill in angle brackets.
    pub fn template(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Builtin(row) if row.name == self.word && row.snippet != row.name => {
                Some(row.snippet)
            }
            _ => None,
        }
    }
}

impl Completion {
    /// Keeps the first of each word that begins with what has been typed from `start`.
    pub fn of(
        start: usize,
        typed: &str,
        candidates: impl IntoIterator<Item = Candidate>,
    ) -> Completion {
        let fitting = candidates
            .into_iter()
            .filter(|candidate| begins_with(&candidate.word, typed));
        Completion {
            start,
            candidates: fitting
                .unique_by(|candidate| candidate.word.clone())
                .collect(),
        }
    }
}

fn begins_with(word: &str, typed: &str) -> bool {
    let mut letters = word.chars().flat_map(char::to_lowercase);
    typed
        .chars()
        .flat_map(char::to_lowercase)
        .all(|letter| letters.next() == Some(letter))
}

/// The word being typed at the end of a text, which may be empty, and its start. In a string or comment there is none.
pub(crate) fn word_before(text: &str) -> Option<(usize, &str)> {
    match syntax::tokens(text)
        .last()
        .filter(|token| token.span.end == text.len())
    {
        Some(Token {
            kind: TokenKind::Comment | TokenKind::UnclosedText | TokenKind::Number,
            ..
        }) => None,
        Some(Token {
            kind: TokenKind::Word,
            span,
        }) => Some((span.start, quote(text, *span))),
        _ => Some((text.len(), "")),
    }
}

/// The cursor's own statement, and what came before it.
struct Surroundings<'a> {
    script: &'a Script,
    earlier: &'a [Part],
    text: &'a str,
    /// Where in the script `text` starts.
    offset: usize,
    /// Where in `text` the word being typed starts.
    start: usize,
    typed: &'a str,
}

impl Script {
    pub fn complete(&self, cursor: usize) -> Completion {
        let (earlier, stretch) = self.around(cursor);
        let text = self.quote(stretch);
        let Some((start, typed)) = text.get(..cursor - stretch.start).and_then(word_before) else {
            return Completion::default();
        };
        Completion::of(
            stretch.start + start,
            typed,
            Surroundings {
                script: self,
                earlier,
                text,
                offset: stretch.start,
                start,
                typed,
            }
            .candidates(),
        )
    }
}

impl Surroundings<'_> {
    /// Before the first letter, only the likely words are offered, so that they are not lost among the merely legal.
    fn candidates(&self) -> Vec<Candidate> {
        let expected = self.expected_at(self.text, self.start);
        let family = last_word_of(Category::Family, &self.text[..self.start]);
        let keywords = keywords::offered(&expected, family, !self.typed.is_empty());
        if !expected.operand {
            return keywords;
        }
        let locals = expected
            .locals
            .iter()
            .map(|name| Candidate::new(name, "Bound in this statement.", Origin::Value));
        let bound = locals.chain(self.own_names());
        let of_category = |category| builtins::of_category(category).map(Candidate::of);
        let functions = [Category::Function, Category::Binder, Category::Constant]
            .into_iter()
            .flat_map(of_category);
        let (likely, legal) = match self.member_words(&expected) {
            Some(MemberWords { own, built_in }) => {
                let (mut first, mut last) =
                    (own.iter().map(|name| item(name)).collect_vec(), Vec::new());
                if first.len() > MOST_LEADING_ITEMS {
                    std::mem::swap(&mut first, &mut last);
                }
                let negation = builtins::find("not").filter(|_| expected.words.contains(&"not"));
                let of_member = built_in.into_iter().chain(negation).map(Candidate::of);
                (
                    chain!(first, bound, of_member).collect_vec(),
                    chain!(last, functions, keywords).collect_vec(),
                )
            }
            None => {
                // Outside a condition, the measures that take a list are functions like any other.
                let takes_a_list =
                    |row: &&Builtin| row.signature.contains(" | ") && row.signature.contains("L)");
                let measures = builtins::of_category(Category::Measure)
                    .filter(takes_a_list)
                    .map(Candidate::of);
                let kinds =
                    of_category(Category::Kind).filter(|_| !expected.words.contains(&"let"));
                (
                    chain!(bound, keywords).collect(),
                    chain!(functions, measures, kinds).collect(),
                )
            }
        };
        likely
            .into_iter()
            .chain(legal.into_iter().filter(|_| !self.typed.is_empty()))
            .collect()
    }

    fn expected_at(&self, text: &str, cursor: usize) -> Expected {
        let defined: FxHashSet<&str> = self
            .earlier
            .iter()
            .flat_map(Part::defined)
            .map(|name| &*name.text)
            .collect();
        syntax::expected_at(text, cursor, &|name| {
            defined.contains(name) || self.script.names.is_bound(name)
        })
    }

    /// The user's names that fit what has been typed, the latest first.
    fn own_names(&self) -> Vec<Candidate> {
        let before = &self.text[..self.start];
        let first_token = last_statement(before, &syntax::tokens(before))
            .first()
            .copied();
        let statement_start =
            self.offset + first_token.map_or(self.start, |token| token.span.start);
        let fits =
            |name: &&Name| name.span.start < statement_start && begins_with(&name.text, self.typed);
        let parts = self.script.parts.iter().rev();
        let fitting = parts.flat_map(|part| {
            part.defined()
                .iter()
                .filter(fits)
                .map(move |name| (name, part))
        });
        let in_text = fitting.map(|(name, part)| {
            let line = self.script.quote(Span {
                start: name.span.start,
                end: part.span().end,
            });
            let is_function = matches!(
                part,
                Part::Sound(Statement {
                    kind: StatementKind::Function { .. },
                    ..
                })
            );
            let detail = shortened(line.lines().next().unwrap_or_default(), LONGEST_DETAIL);
            Candidate::new(
                &name.text,
                &detail,
                if is_function {
                    Origin::Function
                } else {
                    Origin::Value
                },
            )
        });
        let from_before = self
            .script
            .names
            .describe()
            .into_iter()
            .map(|(word, detail)| {
                let is_function = self.script.names.signature_of(&word).is_some();
                Candidate {
                    word,
                    detail,
                    origin: if is_function {
                        Origin::Function
                    } else {
                        Origin::Value
                    },
                }
            });
        in_text.chain(from_before).collect()
    }

    /// What can be said of a member here, if the cursor is where one is spoken of.
    fn member_words(&self, expected: &Expected) -> Option<MemberWords> {
        let before = &self.text[..self.start];
        if let Some(base) = &expected.base {
            return Some(
                self.words_of(base, self.text)
                    .unwrap_or_else(|| guess(last_word_of(Category::Family, before))),
            );
        }
        last_word_of(Category::Verb, before)
            .filter(|verb| matches!(verb.name, "mean" | "variance" | "distinct"))?;
        // These verbs take their measure before their family, which is asked for as if it had one more condition.
        let Some(family) = family_after(&self.text[self.start..]) else {
            return Some(guess(None));
        };
        let probe = format!("{family} where ");
        let words = self
            .expected_at(&probe, probe.len())
            .base
            .and_then(|base| self.words_of(&base, &probe));
        Some(words.unwrap_or_else(|| guess(last_word_of(Category::Family, family))))
    }

    fn words_of(&self, base: &Base, text: &str) -> Option<MemberWords> {
        let mut names = self.script.names.clone();
        for part in self.definitions_behind(text) {
            within_limits(|| self.script.rehearse(part, &mut names));
        }
        within_limits(|| eval::member_words(base, text, &names))
    }

    /// The earlier definitions that a text may rest on, in order.
    fn definitions_behind<'t>(&'t self, text: &'t str) -> Vec<&'t Part> {
        let words = |text: &str| -> Vec<_> {
            let words = syntax::tokens(text)
                .into_iter()
                .filter(|token| token.kind == TokenKind::Word);
            words
                .map(|token| super::script::name_at(text, token.span).text)
                .collect()
        };
        let mut wanted: FxHashSet<_> = words(text).into_iter().collect();
        let mut needed = Vec::new();
        for part in self.earlier.iter().rev() {
            if part
                .defined()
                .iter()
                .any(|name| wanted.contains(&name.text))
            {
                wanted.extend(words(self.script.quote(part.span())));
                needed.push(part);
            }
        }
        needed.reverse();
        needed
    }
}

fn item(name: &str) -> Candidate {
    let is_bare = name
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '_');
    Candidate::new(
        &if is_bare {
            name.to_owned()
        } else {
            format!("\"{name}\"")
        },
        "Of this family.",
        Origin::Item,
    )
}

/// The measures and kinds for a family that is known only by its keyword, or not at all.
fn guess(family: Option<&Builtin>) -> MemberWords {
    let fits = |row: &&Builtin| {
        matches!(row.category, Category::Measure | Category::Kind)
            && family.is_none_or(|family| row.fits(family.name))
    };
    MemberWords {
        own: Vec::new(),
        built_in: builtins::all().filter(fits).collect(),
    }
}

/// In the last statement of the text, and not in a bracket that has been closed.
fn last_word_of(category: Category, text: &str) -> Option<&'static Builtin> {
    let mut closed = 0_usize;
    last_statement(text, &syntax::tokens(text))
        .iter()
        .rev()
        .find_map(|token| {
            match token.kind {
                TokenKind::Sign(")" | "]" | "}") => closed += 1,
                TokenKind::Sign("(" | "[" | "{") => closed = closed.saturating_sub(1),
                _ => {}
            }
            builtins::find_in(category, quote(text, token.span)).filter(|_| closed == 0)
        })
}

/// What follows the next `of`, up to the end of its line or bracket.
fn family_after(text: &str) -> Option<&str> {
    let (mut depth, mut of) = (0_i64, None);
    for token in syntax::tokens(text) {
        match (token.kind, of) {
            (TokenKind::Sign("(" | "[" | "{"), _) => depth += 1,
            (TokenKind::Sign(")" | "]" | "}"), None) => depth = (depth - 1).max(0),
            (TokenKind::Sign(")" | "]" | "}"), _) if depth > 0 => depth -= 1,
            (
                TokenKind::Sign(")" | "]" | "}" | ";") | TokenKind::LineEnd | TokenKind::Comment,
                _,
            ) if depth == 0 => {
                return Some(&text[of?..token.span.start]);
            }
            (TokenKind::Word, None)
                if depth == 0 && quote(text, token.span).eq_ignore_ascii_case("of") =>
            {
                of = Some(token.span.end);
            }
            _ => {}
        }
    }
    Some(&text[of?..])
}
