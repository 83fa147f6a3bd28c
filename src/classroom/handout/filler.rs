//! Fills the gaps of a template with the values, formulas and blocks of one variant.

use super::block::{answered, unanswered};
use crate::classroom::html::{Piece, Reader, Template};
use crate::classroom::sheet::{Formula, Marked, Sheet, Slot, split_at_markers};
use crate::classroom::variants::Variant;
use crate::diagnostic::Problem;
use crate::render::sheet::mathml::Typesetter;
use crate::render::sheet::{html, mathml, xml_escaped};
use crate::render::style::harmless;

pub(in crate::classroom) struct Filler<'a> {
    sheet: &'a Sheet,
    typesetter: Typesetter,
    /// One for each formula that could not be read, however often it was met.
    pub warnings: Vec<Problem>,
}

impl<'a> Filler<'a> {
    pub fn new(sheet: &'a Sheet) -> Filler<'a> {
        Filler {
            sheet,
            typesetter: Typesetter::default(),
            warnings: Vec::new(),
        }
    }

    pub fn fill(&mut self, template: &Template, variant: &Variant) -> String {
        // Each page numbers its equations from 1.
        self.typesetter = Typesetter::default();
        let mut filled = String::new();
        for piece in &template.pieces {
            match piece {
                Piece::Html(html) => filled += html,
                Piece::Slot(index) => filled += &self.slot(*index, template.reader, variant),
                Piece::SlotAsText(index) => {
                    let value_at = |span| variant.value_at(span);
                    filled += &xml_escaped(&self.sheet.slot_as_text(*index, &value_at));
                }
            }
        }
        filled
    }

    fn slot(&mut self, index: usize, reader: Reader, variant: &Variant) -> String {
        let sheet = self.sheet;
        match (sheet.slots.get(index), reader) {
            (Some(Slot::Value(span)), _) => html::value(&variant.value_at(*span)),
            (Some(Slot::Formula(formula)), _) => self.formula(formula, variant),
            (Some(Slot::Block(block)), Reader::Teacher) => answered(sheet, *block, variant),
            (Some(Slot::Block(block)), Reader::Student) => unanswered(sheet, *block, variant),
            (None, _) => String::new(),
        }
    }

    /// TeX with each marker replaced by its value.
    fn with_values(&self, marked: &str, variant: &Variant) -> String {
        let mut tex = String::new();
        let mut stretches = split_at_markers(marked).into_iter().peekable();
        while let Some(stretch) = stretches.next() {
            let following = match stretches.peek() {
                Some(Marked::Text(text)) => text.trim_start(),
                _ => "",
            };
            let is_base = following.starts_with(['^', '!']);
            let as_tex = |span| mathml::value_as_tex(&variant.value_at(span), is_base);
            match stretch {
                Marked::Text(text) => tex += text,
                Marked::Slot(index) => tex += &self.sheet.slot_as_text(index, &as_tex),
            }
        }
        tex
    }

    /// A formula that cannot be read is shown as it was typed, with a warning.
    fn formula(&mut self, formula: &Formula, variant: &Variant) -> String {
        let tex = self.with_values(&formula.tex, variant);
        let expanded = self.sheet.macros.expanded(&harmless(&tex));
        let reason = match expanded.and_then(|tex| self.typesetter.set(&tex, formula.is_display)) {
            Ok(mathml) => return mathml,
            Err(reason) => reason,
        };
        let span = formula.span;
        if self.warnings.iter().all(|warning| warning.span != span) {
            let warning = Problem::warning(span, "this formula is shown as it is typed");
            self.warnings.push(warning.with_help(reason));
        }
        let (opening, closing) = formula.delimiters;
        let value_at = |span| variant.value_at(span);
        let typed = self.sheet.spelt_out(&formula.tex, &value_at);
        let typed = xml_escaped(&format!("{opening}{typed}{closing}"));
        format!("<code>{typed}</code>")
    }
}
