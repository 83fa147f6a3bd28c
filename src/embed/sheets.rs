//! Lessons and a teacher's own files: to step through, to answer, and to print.

use std::collections::HashMap;
use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::marks::Code;
use super::seeding::reseed;
use crate::classroom::exercise::{Exercise, Mark};
use crate::classroom::variants::Variants;
use crate::classroom::worksheet::{Cell, Worksheet};
use crate::classroom::{Reader, Rejected, Sheet, handout};
use crate::diagnostic::Problem;
use crate::render::number;
use crate::render::sheet::{html, is_number};
use crate::session::{Failure, Session, Source};

/// A sheet or a script, with all that it takes to run it the same way again.
#[derive(Clone, PartialEq, Deserialize)]
pub(super) struct Document {
    name: String,
    text: String,
    seed: u32,
    /// In Base64, by the name of the file.
    images: HashMap<String, String>,
}

#[derive(Deserialize)]
pub(super) struct CellAddress {
    document: Document,
    index: usize,
}

#[derive(Default, Serialize)]
pub(super) struct Opened {
    title: String,
    html: String,
    cells: Vec<CellView>,
    remarks: Vec<Remark>,
}

#[derive(Serialize)]
struct CellView {
    code: Code,
    prints: bool,
    question: Option<Question>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Question {
    can_be_marked: bool,
    hints: Vec<String>,
    solution: String,
}

/// A problem in a file.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Remark {
    is_warning: bool,
    line: usize,
    message: String,
    help: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase", tag = "mark")]
pub(super) enum Verdict {
    Right,
    NotYet { value: Option<String> },
    NoAttempt,
}

#[derive(Default, Serialize)]
pub(super) struct Printout {
    /// A whole page.
    html: String,
    remarks: Vec<Remark>,
}

/// Keeps the document that was run last.
#[derive(Default)]
pub(super) struct Shelf(Option<(Document, Worksheet)>);

impl Shelf {
    pub fn open(&mut self, document: &Document) -> Opened {
        match self.worksheet(document) {
            Ok(sheet) => Opened {
                title: sheet.title.clone(),
                html: sheet.html.clone(),
                cells: sheet.cells.iter().map(view_of).collect(),
                remarks: remarks(&sheet.warnings, &sheet.source),
            },
            Err(rejected) => Opened {
                remarks: reasons(rejected),
                ..Opened::default()
            },
        }
    }

    pub fn cell(&mut self, address: &CellAddress) -> Result<&Cell, String> {
        let sheet = self.worksheet(&address.document).ok();
        let cell = sheet.and_then(|sheet| sheet.cells.get(address.index));
        cell.ok_or_else(|| "the sheet no longer runs; open it again".to_owned())
    }

    pub fn mark(&mut self, address: &CellAddress, attempt: &str) -> Result<Verdict, String> {
        let cell = self.cell(address)?;
        let exercise = cell.exercise.as_ref().ok_or("this is no question")?;
        Ok(match exercise.mark(attempt, &cell.session) {
            Mark::Right => Verdict::Right,
            Mark::NotYet(value) => Verdict::NotYet {
                value: value.map(in_brief),
            },
            Mark::NoAttempt | Mark::Interrupted => Verdict::NoAttempt,
        })
    }

    fn worksheet(&mut self, document: &Document) -> Result<&Worksheet, Rejected> {
        let kept = match self.0.take() {
            Some(kept) if kept.0 == *document => kept,
            _ => (document.clone(), document.run()?),
        };
        Ok(&self.0.insert(kept).1)
    }
}

impl Document {
    /// The students' copy, or the key.
    pub fn printout(&self, is_key: bool) -> Printout {
        let reader = if is_key {
            Reader::Teacher
        } else {
            Reader::Student
        };
        self.page(reader).unwrap_or_else(|rejected| Printout {
            remarks: reasons(rejected),
            ..Printout::default()
        })
    }

    fn page(&self, reader: Reader) -> Result<Printout, Rejected> {
        let session = Session::default();
        let sheet = Sheet::read(&self.source(), session.names())?;
        let rejected = |failure| Rejected {
            source: sheet.source.clone(),
            failure,
        };
        let variants = Variants::draw(&sheet, &session, &self.seed.into(), 1).map_err(rejected)?;
        let page = handout::page(&sheet, &variants, reader, &|name| self.image(name));
        let page = page.map_err(|error| rejected(Failure::Errors(vec![error])))?;
        Ok(Printout {
            html: page.html,
            remarks: remarks(&page.warnings, &sheet.source),
        })
    }

    fn run(&self) -> Result<Worksheet, Rejected> {
        let seed = BigInt::from(self.seed);
        let images = |name: &str| self.image(name);
        Worksheet::of(&self.source(), &Session::default(), Some(&seed), &images)
    }

    /// Also makes the draws that have no seed of their own the same on each run.
    fn source(&self) -> Source {
        reseed(&self.seed.to_string());
        Source::new(Some(self.name.clone()), self.text.as_str())
    }

    /// A browser tells a file's name, but not its folder.
    fn image(&self, path: &str) -> Result<Vec<u8>, String> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let missing = || format!("choose the image {name} along with the sheet");
        let encoded = self.images.get(name).ok_or_else(missing)?;
        STANDARD.decode(encoded).map_err(|error| error.to_string())
    }
}

/// The text of a file whose bytes are given in Base64.
pub(super) fn decode(name: String, bytes: &str) -> Result<String, String> {
    let bytes = STANDARD.decode(bytes).map_err(|error| error.to_string())?;
    let source = Source::decode(name, Ok(io::Cursor::new(bytes)));
    let source = source.map_err(|unreadable| unreadable.to_string())?;
    Ok(source.text().to_owned())
}

fn view_of(cell: &Cell) -> CellView {
    CellView {
        code: Code::of(&cell.code, cell.session.names()),
        prints: !cell.answer.is_empty(),
        question: cell.exercise.as_ref().map(question),
    }
}

fn question(exercise: &Exercise) -> Question {
    Question {
        can_be_marked: exercise.can_be_marked(),
        hints: exercise.hints().iter().map(html::step).collect(),
        solution: exercise.solution_as_html(),
    }
}

fn in_brief(value: String) -> String {
    if !is_number(&value) {
        return value;
    }
    number::abbreviated(&value).unwrap_or(value)
}

fn reasons(rejected: Rejected) -> Vec<Remark> {
    match rejected.failure {
        Failure::Errors(errors) => remarks(&errors, &rejected.source),
        Failure::Output(error) => {
            let problem = Problem::error(Default::default(), error.to_string());
            remarks(&[problem], &rejected.source)
        }
    }
}

fn remarks(problems: &[Problem], source: &Source) -> Vec<Remark> {
    let remark = |problem: &Problem| Remark {
        is_warning: problem.is_warning,
        line: source.place(problem.span.start).line,
        message: problem.message.clone(),
        help: problem.help.clone(),
    };
    problems.iter().map(remark).collect()
}
