//! The code of a sheet that is still being written, for an editor.

use super::blocks::opens_ways;
use super::draft::Draft;
use super::formulas::VALUE_PREFIX;
use super::model::Sheet;
use super::read::take_apart;
use super::slot::{RESERVED, Slot};
use crate::diagnostic::{Problem, Span};

pub(crate) struct SheetCode {
    /// As long as the file, and blank but for the code.
    pub text: String,
    /// Where each block and value lies.
    pub stretches: Vec<Span>,
    /// What kept the rest of the file from being read.
    pub fault: Option<Problem>,
}

impl Sheet {
    /// Unlike [`Sheet::read`], it keeps every offset of the text as given, and parses no code.
    pub fn code_in(markdown: &str) -> SheetCode {
        let text = markdown.replace("\r\n", " \n").replace('\r', "\n");
        // The stand-in has as many bytes as a marker's letter.
        let text = text.replace(RESERVED, "\u{fffd}");
        let mut draft = Draft::of(&text);
        let fault = take_apart(&mut draft).err();
        let stretches = draft.slots.iter().filter_map(|slot| match slot {
            Slot::Block(block) => Some(block.code),
            Slot::Value(span) => Some(*span),
            Slot::Formula(_) => None,
        });
        SheetCode {
            text: draft.code(),
            stretches: stretches.collect(),
            // Other Markdown is none of our business.
            fault: fault.filter(|_| text.lines().any(opens_ways) || text.contains(VALUE_PREFIX)),
        }
    }
}
