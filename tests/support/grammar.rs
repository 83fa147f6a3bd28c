//! Reads `grammar/ways.ebnf`, and makes random sentences from it.

use std::collections::{BTreeMap, BTreeSet};

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until, take_while1};
use nom::character::complete::{char, multispace1};
use nom::combinator::all_consuming;
use nom::multi::{many0, many0_count, many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const SOURCE: &str = include_str!("../../grammar/ways.ebnf");

pub struct Grammar {
    rules: BTreeMap<&'static str, Part>,
    /// For each rule, the fewest rules within rules that lead to a sentence.
    least_depths: BTreeMap<&'static str, usize>,
}

enum Part {
    Literal(&'static str),
    Token(&'static str),
    Rule(&'static str),
    /// `~`
    NoSpace,
    Sequence(Vec<Part>),
    Choice(Vec<Part>),
    Optional(Box<Part>),
    Repeated(Box<Part>),
}

impl Grammar {
    /// Parses the grammar, and finds each rule's least depth by iterating to a fixed point.
    pub fn read() -> Grammar {
        let rule = (name, sign('='), choice, sign(';')).map(|(name, _, body, _)| (name, body));
        let (_, rules) = all_consuming(terminated(many0(rule), blank))
            .parse(SOURCE)
            .expect("the grammar is EBNF");
        let mut grammar = Grammar {
            rules: rules.into_iter().collect(),
            least_depths: BTreeMap::new(),
        };
        for _ in 0..grammar.rules.len() {
            let depths = grammar
                .rules
                .iter()
                .map(|(name, body)| (*name, grammar.least_depth(body).saturating_add(1)));
            grammar.least_depths = depths.collect();
        }
        let endless = grammar
            .least_depths
            .iter()
            .find(|(_, depth)| **depth == usize::MAX);
        assert_eq!(
            endless, None,
            "a rule never ends, or uses one that does not exist"
        );
        grammar
    }

    /// The fewest rules within rules by which the part leads to a sentence, as far as is known.
    fn least_depth(&self, part: &Part) -> usize {
        match part {
            Part::Rule(name) => self.least_depths.get(name).copied().unwrap_or(usize::MAX),
            Part::Sequence(parts) => parts
                .iter()
                .map(|part| self.least_depth(part))
                .max()
                .unwrap_or(0),
            Part::Choice(parts) => parts
                .iter()
                .map(|part| self.least_depth(part))
                .min()
                .unwrap_or(0),
            _ => 0,
        }
    }

    /// Every word and sign in quotes.
    pub fn literals(&self) -> BTreeSet<&'static str> {
        let mut literals = BTreeSet::new();
        let mut parts: Vec<&Part> = self.rules.values().collect();
        while let Some(part) = parts.pop() {
            match part {
                Part::Literal(text) => {
                    literals.insert(*text);
                }
                Part::Sequence(inner) | Part::Choice(inner) => parts.extend(inner),
                Part::Optional(inner) | Part::Repeated(inner) => parts.push(inner),
                Part::Token(_) | Part::Rule(_) | Part::NoSpace => {}
            }
        }
        literals
    }

    /// A sentence of the rule. One seed gives one sentence, and no name comes twice in it.
    pub fn sentence(&self, rule: &str, seed: u64) -> String {
        let random = ChaCha8Rng::seed_from_u64(seed);
        let mut writer = Writer {
            grammar: self,
            random,
            text: String::new(),
            is_glued: true,
            names: 0,
        };
        let depth = self.least_depths[rule] + writer.below(30);
        writer.write(&self.rules[rule], depth);
        writer.text
    }
}

/// The words that the grammar lists as `RESERVED`.
pub fn reserved_words() -> Vec<&'static str> {
    let (_, from_list) = SOURCE.split_once("\n   RESERVED").expect("it lists them");
    let words = from_list.split_whitespace();
    words.take_while(|word| *word != "TEXT").collect()
}

/// Writes one random sentence.
struct Writer<'g> {
    grammar: &'g Grammar,
    random: ChaCha8Rng,
    text: String,
    /// Whether the next token follows with no space.
    is_glued: bool,
    /// How many names have been made up.
    names: usize,
}

impl Writer<'_> {
    /// Writes the part by way of at most `depth` rules within rules, which is at least its
    /// `least_depth`.
    fn write(&mut self, part: &Part, depth: usize) {
        let grammar = self.grammar;
        let fits = |part: &Part| grammar.least_depth(part) <= depth;
        match part {
            Part::Literal(text) => self.push(text),
            Part::Token(kind) => {
                let token = self.token(kind);
                self.push(&token);
            }
            Part::Rule(name) => {
                // Often going straight to the bottom keeps a sentence short.
                let depth = if self.below(8) == 0 {
                    grammar.least_depth(part)
                } else {
                    depth
                };
                self.write(&grammar.rules[name], depth - 1);
            }
            Part::NoSpace => self.is_glued = true,
            Part::Sequence(parts) => {
                for part in parts {
                    self.write(part, depth);
                }
            }
            Part::Choice(parts) => {
                let open: Vec<&Part> = parts.iter().filter(|part| fits(part)).collect();
                let choice = self.below(open.len());
                self.write(open[choice], depth);
            }
            Part::Optional(inner) if fits(inner) && self.below(3) == 0 => self.write(inner, depth),
            Part::Optional(_) => {}
            Part::Repeated(inner) => {
                while fits(inner) && self.below(6) == 0 {
                    self.write(inner, depth);
                }
            }
        }
    }

    /// A random token of a kind that the grammar writes in capitals.
    fn token(&mut self, kind: &str) -> String {
        let samples = match kind {
            "NAME" => {
                self.names += 1;
                return format!("{}{}", ["n", "Item_", "é", "李"][self.below(4)], self.names);
            }
            "INTEGER" => vec!["0", "1", "2", "6", "1_0"],
            "NUMBER" => vec!["0", "1", "2", "3", "5", "8", "12", "1_000", "0.25"],
            "TEXT" => vec!["\"AB\"", "'BANANA'", "“été”", "\"\"", "\"01\""],
            "CARD" => vec!["2C", "5D", "7H", "9S"],
            "LINE_END" => vec!["\n", "\r\n", "\r", "\u{2028}", "# a comment\n"],
            "RESERVED" => reserved_words(),
            _ => panic!("the grammar has no token {kind}"),
        };
        samples[self.below(samples.len())].to_owned()
    }

    fn push(&mut self, token: &str) {
        if !std::mem::take(&mut self.is_glued) {
            self.text.push(' ');
        }
        self.text.push_str(token);
    }

    /// A random number below the bound.
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }
}

fn choice(input: &'static str) -> IResult<&'static str, Part> {
    separated_list1(sign('|'), many1(part).map(Part::Sequence))
        .map(Part::Choice)
        .parse(input)
}

fn part(input: &'static str) -> IResult<&'static str, Part> {
    alt((
        delimited(sign('"'), take_until("\""), char('"')).map(Part::Literal),
        name.map(|name| {
            if name.starts_with(char::is_uppercase) {
                Part::Token(name)
            } else {
                Part::Rule(name)
            }
        }),
        sign('~').map(|_| Part::NoSpace),
        delimited(sign('('), choice, sign(')')),
        delimited(sign('['), choice, sign(']')).map(|inner| Part::Optional(inner.into())),
        delimited(sign('{'), choice, sign('}')).map(|inner| Part::Repeated(inner.into())),
    ))
    .parse(input)
}

fn name(input: &'static str) -> IResult<&'static str, &'static str> {
    preceded(blank, take_while1(|c: char| c.is_alphabetic() || c == '_')).parse(input)
}

fn sign(
    wanted: char,
) -> impl Parser<&'static str, Output = char, Error = nom::error::Error<&'static str>> {
    preceded(blank, char(wanted))
}

/// Spaces and comments.
fn blank(input: &'static str) -> IResult<&'static str, usize> {
    many0_count(alt((
        multispace1,
        delimited(tag("(*"), take_until("*)"), tag("*)")),
    )))
    .parse(input)
}
