//! Gives syntax its meaning: names, expressions, families and verbs. Nothing here prints.
//!
//! There is one evaluator, and it is partial. What it can work out becomes a constant; what depends
//! on a member becomes a term for the counting core. To *lower* an expression is to do that to it.
//! The evaluator is the methods of [`scope::Scope`], and each file adds those for one construct.
//!
//! Start at `statement`, which runs one statement, and `expression`, which lowers one expression.

mod answer;
mod arithmetic;
mod assertion;
mod binder;
mod box_names;
mod box_or_size;
mod braces;
mod call;
mod callback;
mod comparison;
mod constant;
mod counting_call;
mod defining;
mod definitions;
mod domain;
mod dry_run;
mod excerpt;
pub(crate) mod explain;
mod expression;
mod extremes;
mod family;
mod formal;
mod function;
mod graph;
mod grid;
pub(crate) mod handle;
mod headings;
mod join;
mod kind;
mod lint;
mod list;
mod logic;
mod long_range;
mod lookup;
mod loops;
mod lottery;
mod measure;
mod measuring;
mod member_words;
mod message;
mod method;
mod modular;
mod mood;
mod named_kinds;
mod object;
mod output;
mod over_family;
mod pace;
mod per_member;
pub(crate) mod picture;
mod random;
mod random_source;
mod range;
mod rank;
mod regions;
mod relay;
pub(crate) mod report;
mod sampling;
mod scope;
pub(crate) mod sequence;
mod setting;
mod show;
mod square;
mod statement;
mod statistics;
mod stop;
mod subject;
mod tables;
mod trace;
mod unknown_word;
mod verb;
mod weighing;
mod whole_member;
mod written;

pub(crate) use assertion::FALSE_ASSERTION;
pub(crate) use definitions::Names;
pub(crate) use dry_run::dry_run;
pub(crate) use lottery::Draw;
pub(crate) use member_words::{MemberWords, member_words};
pub(crate) use random_source::RandomSource;
pub(crate) use statement::execute;
