//! A sheet that has been read, and what can be looked up in it.

use super::macros::Macros;
use super::nodes::{Node, Prose};
use super::slot::{Block, Marked, Role, Slot, split_at_markers};
use crate::diagnostic::{Problem, Span};
use crate::session::{Failure, Source};
use crate::syntax;
use crate::syntax::tree::{Statement, StatementKind};

pub(crate) struct Sheet {
    /// The file's text, of which only the blocks and the values are code.
    pub source: Source,
    /// From the front matter, or else the first heading. It is empty if there is neither.
    pub(in crate::classroom) title: String,
    pub(in crate::classroom) prose: Prose,
    pub(in crate::classroom) slots: Vec<Slot>,
    pub(in crate::classroom) macros: Macros,
    pub(in crate::classroom) statements: Vec<Statement>,
}

/// Why a file is no sheet, with the text that the places in the errors refer to.
pub(crate) struct Rejected {
    pub source: Source,
    pub failure: Failure,
}

impl Rejected {
    pub(in crate::classroom) fn new(source: &Source, errors: Vec<Problem>) -> Rejected {
        Rejected {
            source: source.clone(),
            failure: Failure::Errors(errors),
        }
    }
}

impl Sheet {
    /// The title, or these words if there is none.
    pub(in crate::classroom) fn title_or<'a>(&'a self, untitled: &'a str) -> &'a str {
        if self.title.is_empty() {
            return untitled;
        }
        &self.title
    }

    /// The statements that start within a span.
    pub(in crate::classroom) fn statements_in(&self, span: Span) -> &[Statement] {
        let before = |offset| {
            let is_before = |statement: &Statement| statement.span.start < offset;
            self.statements.partition_point(is_before)
        };
        &self.statements[before(span.start)..before(span.end)]
    }

    /// The statements within a span that print something.
    pub(in crate::classroom) fn queries_in(&self, span: Span) -> impl Iterator<Item = &Statement> {
        let statements = self.statements_in(span).iter();
        statements.filter(|statement| matches!(statement.kind, StatementKind::Query { .. }))
    }

    /// The query whose result a student is asked for, if this is an answer block: its last.
    pub(in crate::classroom) fn question_in(&self, block: Block) -> Option<Span> {
        if block.role != Role::Answer {
            return None;
        }
        Some(self.queries_in(block.code).last()?.span)
    }

    /// Whether a part of the code has this word.
    pub(in crate::classroom) fn mentions(&self, span: Span, word: &str) -> bool {
        let code = span.text_in(self.source.code());
        let tokens = syntax::tokens(code);
        let mut words = tokens.iter().map(|token| token.span.text_in(code));
        words.any(|written| written.eq_ignore_ascii_case(word))
    }

    /// The block that a node of the prose stands for.
    pub(in crate::classroom) fn block_at(&self, node: &Node) -> Option<Block> {
        match self.slots.get(node.block?)? {
            Slot::Block(block) => Some(*block),
            _ => None,
        }
    }

    pub(in crate::classroom) fn blocks(&self, role: Role) -> impl Iterator<Item = Block> {
        self.slots.iter().filter_map(move |slot| match slot {
            Slot::Block(block) if block.role == role => Some(*block),
            _ => None,
        })
    }

    /// The expression of each value in the prose or in a formula.
    pub(in crate::classroom) fn values(&self) -> impl Iterator<Item = Span> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Value(span) => Some(*span),
            _ => None,
        })
    }

    /// The script that runs only this part of the code.
    pub(in crate::classroom) fn excerpt(&self, span: Span) -> Source {
        self.excerpt_after("", span)
    }

    /// The same with some words before it, in the place of the blanks that come there.
    pub(in crate::classroom) fn excerpt_after(&self, words: &str, span: Span) -> Source {
        let blanks = " ".repeat(span.start.saturating_sub(words.len()));
        let code = span.text_in(self.source.code());
        self.source.with_code(&format!("{blanks}{words}{code}"))
    }

    /// A text with each formula in it as its TeX, and each value as `value_at` gives it.
    pub(in crate::classroom) fn spelt_out(
        &self,
        marked: &str,
        value_at: &dyn Fn(Span) -> String,
    ) -> String {
        let spell = |stretch| match stretch {
            Marked::Text(text) => text.to_owned(),
            Marked::Slot(index) => self.slot_as_text(index, value_at),
        };
        split_at_markers(marked).into_iter().map(spell).collect()
    }

    /// A formula as its TeX, or a value as `value_at` gives it.
    pub(in crate::classroom) fn slot_as_text(
        &self,
        index: usize,
        value_at: &dyn Fn(Span) -> String,
    ) -> String {
        match self.slots.get(index) {
            Some(Slot::Formula(formula)) => self.spelt_out(&formula.tex, value_at),
            Some(Slot::Value(span)) => value_at(*span),
            Some(Slot::Block(_)) | None => String::new(),
        }
    }
}
