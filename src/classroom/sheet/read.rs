//! Reads a file into a sheet.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::blocks::take_blocks;
use super::divs::take_divs;
use super::draft::Draft;
use super::formulas::take_formulas;
use super::front_matter::{self, FrontMatter};
use super::macros::Macros;
use super::model::{Rejected, Sheet};
use super::nodes::Prose;
use super::slot::{Block, RESERVED, Role, Slot};
use crate::diagnostic::{Problem, Span};
use crate::eval::Names;
use crate::session::{self, Source};

const MARKDOWN_EXTENSIONS: [&str; 4] = ["md", "markdown", "qmd", "rmd"];

/// Whether a file's name says that it is Markdown.
pub(crate) fn is_markdown(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, extension)| MARKDOWN_EXTENSIONS.contains(&&*extension.to_lowercase()))
}

impl Sheet {
    /// Reads a file whose code is to run with these names bound. It is Markdown, unless its name
    /// ends in `.ways`.
    pub fn read(file: &Source, names: &Names) -> Result<Sheet, Rejected> {
        if file.name().is_some_and(|name| name.ends_with(".ways")) {
            return Sheet::of_script(file, names);
        }
        let file = Source::new(file.name().map(str::to_owned), normalised(file.text()));
        let mut draft = Draft::of(file.text());
        let prose = take_apart(&mut draft).map_err(|error| Rejected::new(&file, vec![error]))?;
        let source = file.with_code(&draft.code());
        let mut sheet = Sheet::parsed(source, prose, draft.slots, names)?;
        sheet.macros = draft.macros;
        sheet.title = sheet.spelt_out(&sheet.prose.first_heading(), &|_| "…".to_owned());
        let errors = sheet.missing_queries();
        if !errors.is_empty() {
            return Err(Rejected::new(&sheet.source, errors));
        }
        Ok(sheet)
    }

    /// A script, as a sheet that is all one block.
    pub(in crate::classroom) fn of_script(file: &Source, names: &Names) -> Result<Sheet, Rejected> {
        let block = Block {
            role: Role::Shown,
            code: Span::new(0, file.code().len()),
        };
        let slots = vec![Slot::Block(block)];
        Sheet::parsed(file.clone(), Prose::of_script(), slots, names)
    }

    fn parsed(
        source: Source,
        prose: Prose,
        slots: Vec<Slot>,
        names: &Names,
    ) -> Result<Sheet, Rejected> {
        let parsed = session::parse(source.code(), names);
        let (statements, _) = parsed.map_err(|errors| Rejected::new(&source, errors))?;
        Ok(Sheet {
            source,
            title: String::new(),
            prose,
            slots,
            macros: Macros::default(),
            statements,
        })
    }

    /// An error for each value and each answer that has no query to give it.
    fn missing_queries(&self) -> Vec<Problem> {
        let mut errors = Vec::new();
        for value in self.values() {
            if self.statements_in(value).len() != 1 || self.queries_in(value).count() != 1 {
                let problem = Problem::error(value, "`{ways}` needs one expression after it");
                errors.push(problem.with_help("bind names in a `ways hidden` block"));
            }
        }
        for block in self.blocks(Role::Answer) {
            if self.queries_in(block.code).next().is_none() {
                let message = "a `ways answer` block needs a query that gives the answer";
                errors.push(Problem::error(block.code, message));
            }
        }
        errors
    }
}

/// Moves the slots into the draft, and gives the prose that is left.
pub(super) fn take_apart(draft: &mut Draft) -> Result<Prose, Problem> {
    let mut front_matter = FrontMatter::default();
    let mut body = Span::new(0, draft.text.len());
    if let Some(extent) = front_matter::find(draft.text) {
        take_formulas(draft, extent.yaml, &[]);
        front_matter = front_matter::read(&draft.edited(extent.yaml));
        body.start = extent.end;
    }
    let verbatim = take_blocks(draft, body)?;
    let fences = take_divs(draft, &gaps(body, &verbatim.blocks))?;
    let not_prose = verbatim.blocks.into_iter().chain(fences);
    let not_prose = not_prose.sorted_by_key(|span| span.start).collect_vec();
    for part in gaps(body, &not_prose) {
        take_formulas(draft, part, &verbatim.inlines);
    }
    Ok(Prose::read(&front_matter, &draft.edited(body)))
}

/// What is left of a span without these parts of it, which are in order.
fn gaps(whole: Span, parts: &[Span]) -> Vec<Span> {
    let mut gaps = Vec::new();
    let mut rest = whole;
    for part in parts {
        gaps.push(rest.before(*part));
        rest = rest.after(*part);
    }
    gaps.push(rest);
    gaps
}

/// The text with one kind of line end and of accent, and with nothing that could pass for a marker.
fn normalised(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text: String = text.replace(RESERVED, "\u{fffd}").nfc().collect();
    text.split_inclusive('\n').map(with_plain_marks).collect()
}

/// A no-break space among the marks that open a line would turn a heading, an item or a fence into
/// plain words.
fn with_plain_marks(line: &str) -> String {
    let words = line.trim_start_matches(|letter| "#-*+>.):`~0123456789 \t\u{a0}".contains(letter));
    line[..line.len() - words.len()].replace('\u{a0}', " ") + words
}
