//! The code in a document: all of a script, or only the blocks and values of a Markdown sheet.

use lsp_types::TextDocumentItem;

use crate::analysis::{Script, touches};
use crate::classroom::{Sheet, is_markdown};
use crate::diagnostic::{Problem, Span};
use crate::eval::Names;

/// What editors call Markdown and its dialects.
const NAMES_OF_MARKDOWN: [&str; 5] = ["markdown", "md", "quarto", "qmd", "rmd"];

#[derive(Clone, Copy)]
pub(super) enum Language {
    Ways,
    Markdown,
}

impl Language {
    pub fn of(item: &TextDocumentItem) -> Language {
        let is_declared = NAMES_OF_MARKDOWN.contains(&item.language_id.as_str());
        if is_declared || is_markdown(&item.uri.0) {
            Language::Markdown
        } else {
            Language::Ways
        }
    }
}

pub(super) struct Code {
    /// It has the document's offsets, with blanks in place of any prose.
    pub script: Script,
    /// What is wrong with the Markdown around the code.
    pub fault_of_sheet: Option<Problem>,
    stretches: Vec<Span>,
}

impl Code {
    pub fn of(content: &str, language: Language) -> Code {
        let names = Names::default();
        match language {
            Language::Ways => Code {
                script: Script::new(content, &names),
                fault_of_sheet: None,
                stretches: vec![Span::new(0, content.len())],
            },
            Language::Markdown => {
                let found = Sheet::code_in(content);
                Code {
                    script: Script::new(&found.text, &names),
                    fault_of_sheet: found.fault,
                    stretches: found.stretches,
                }
            }
        }
    }

    /// Whether a cursor at this offset is in code.
    pub fn holds(&self, cursor: usize) -> bool {
        let mut stretches = self.stretches.iter();
        stretches.any(|stretch| touches(*stretch, cursor))
    }
}
