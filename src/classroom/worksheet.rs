//! A sheet for a browser to step through: its prose as HTML, with a cell for each query.

use itertools::Itertools;
use num_bigint::BigInt;

use super::exercise::Exercise;
use super::handout::Filler;
use super::html::{Images, Piece, Reader, Template};
use super::passage::passages;
use super::run::run;
use super::sheet::{Block, Rejected, Role, Sheet, Slot};
use super::variants::{Variant, settle_draws};
use crate::diagnostic::{Problem, Span};
use crate::render::sheet::{Exhibit, html, xml_escaped};
use crate::session::{Failure, Session, Source};

pub(crate) struct Worksheet {
    pub title: String,
    /// It has `<div class="cell" data-cell="0"></div>` where the first cell goes, and so on. Each
    /// solution is there too, in an element of the class `solution`.
    pub html: String,
    pub cells: Vec<Cell>,
    pub warnings: Vec<Problem>,
    /// What the places in the warnings refer to.
    pub source: Source,
}

/// A statement to show, or a question to ask.
pub(crate) struct Cell {
    /// The statement, after the comments that lead up to it. Those of a script are prose instead.
    pub code: String,
    /// What it prints, as HTML. It is empty for a `let`.
    pub answer: String,
    /// It has the names that are bound before the statement.
    pub session: Session,
    /// The question, if the statement ends a `ways answer` block.
    pub exercise: Option<Exercise>,
}

/// Where a cell is to be.
struct Stop {
    slot: usize,
    statement: Span,
    /// What goes before the cell, as HTML.
    introduction: String,
    code: String,
    is_question: bool,
}

impl Worksheet {
    /// Reads a sheet and runs it. If it calls `random`, it is another variant each time unless
    /// there is a seed.
    pub fn of(
        file: &Source,
        session: &Session,
        seed: Option<&BigInt>,
        images: Images,
    ) -> Result<Worksheet, Rejected> {
        let sheet = Sheet::read(file, session.names())?;
        Worksheet::of_sheet(&sheet, session.clone(), seed, images).map_err(|failure| Rejected {
            source: sheet.source.clone(),
            failure,
        })
    }

    fn of_sheet(
        sheet: &Sheet,
        mut session: Session,
        seed: Option<&BigInt>,
        images: Images,
    ) -> Result<Worksheet, Failure> {
        let template = Template::of(sheet, sheet.prose.whole(), Reader::Teacher, images);
        let template = template.map_err(|error| Failure::Errors(vec![error]))?;
        settle_draws(sheet, &mut session, seed)?;
        let stops = stops(sheet);
        let (cells, exhibits) = run_with_stops(sheet, &stops, session)?;
        let mut filler = Filler::new(sheet);
        let variant = Variant::new(sheet, Vec::new(), exhibits)?;
        let html = filler.fill(&with_places_for_cells(template, sheet, &stops), &variant);
        Ok(Worksheet {
            title: sheet.title_or("Worksheet").to_owned(),
            html,
            cells,
            warnings: filler.warnings,
            source: sheet.source.clone(),
        })
    }
}

/// They are in the order of the file.
fn stops(sheet: &Sheet) -> Vec<Stop> {
    let mut stops = Vec::new();
    for (index, slot) in sheet.slots.iter().enumerate() {
        if let Slot::Block(block) = slot {
            stops.extend(stops_in(sheet, index, *block));
        }
    }
    stops
}

fn stops_in(sheet: &Sheet, slot: usize, block: Block) -> Vec<Stop> {
    let question = sheet.question_in(block);
    let mut stops = Vec::new();
    for passage in passages(sheet, block.code) {
        let Some(statement) = passage.statement else {
            continue;
        };
        let is_question = question == Some(statement.span);
        if block.role == Role::Shown || is_question {
            let mut lines = passage.comments.clone();
            let mut introduction = String::new();
            if sheet.prose.is_script && !lines.is_empty() {
                let words = lines
                    .drain(..)
                    .map(|line| line.trim_start_matches('#').trim());
                introduction = format!("<p>{}</p>\n", xml_escaped(&words.format(" ").to_string()));
            }
            lines.push(&passage.query);
            stops.push(Stop {
                slot,
                statement: statement.span,
                introduction,
                code: lines.join("\n"),
                is_question,
            });
        }
    }
    stops
}

/// Runs all the code, and gives a cell for each stop and an exhibit for each statement.
fn run_with_stops(
    sheet: &Sheet,
    stops: &[Stop],
    mut session: Session,
) -> Result<(Vec<Cell>, Vec<Exhibit>), Failure> {
    let mut cells = Vec::new();
    let mut exhibits = Vec::new();
    let mut rest = Span::new(0, sheet.source.code().len());
    for stop in stops {
        let before = sheet.excerpt(rest.before(stop.statement));
        exhibits.extend(run(&mut session, &before)?.exhibits);
        let mut cell = Cell {
            code: stop.code.clone(),
            answer: String::new(),
            session: session.clone(),
            exercise: None,
        };
        if stop.is_question {
            cell.exercise = Some(Exercise::set(sheet, stop.statement, &session)?);
        }
        for exhibit in run(&mut session, &sheet.excerpt(stop.statement))?.exhibits {
            if !exhibit.parts.is_empty() {
                cell.answer = html::answer(&exhibit.parts);
            }
            exhibits.push(exhibit);
        }
        cells.push(cell);
        rest = rest.after(stop.statement);
    }
    exhibits.extend(run(&mut session, &sheet.excerpt(rest))?.exhibits);
    Ok((cells, exhibits))
}

/// Puts an empty element for each of a block's cells in the place of the block.
fn with_places_for_cells(mut template: Template, sheet: &Sheet, stops: &[Stop]) -> Template {
    for piece in &mut template.pieces {
        if let Piece::Slot(index) = *piece
            && matches!(sheet.slots.get(index), Some(Slot::Block(_)))
        {
            let own = stops.iter().zip(0..).filter(|(stop, _)| stop.slot == index);
            *piece = Piece::Html(own.map(|(stop, number)| place_of(stop, number)).collect());
        }
    }
    template
}

fn place_of(stop: &Stop, number: usize) -> String {
    let introduction = &stop.introduction;
    format!("{introduction}<div class=\"cell\" data-cell=\"{number}\"></div>\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classroom::exercise::Mark;

    fn worksheet(name: &str, text: &str) -> Worksheet {
        let file = Source::new(Some(name.to_owned()), text);
        let no_images = |_: &str| Err(String::new());
        let read = Worksheet::of(&file, &Session::default(), None, &no_images);
        read.map_err(|rejected| rejected.failure).unwrap()
    }

    #[test]
    fn a_cell_has_the_names_of_its_place_and_a_question_can_be_marked() {
        let text = "```ways hidden\nlet n = 4\n```\nOrders of `{ways} n`?\n\
                    ```ways answer\nperm n\n```\n```ways\nlet n = 9\nn + 1\n```";
        let Worksheet { html, cells, .. } = worksheet("sheet.md", text);
        assert!(html.contains("Orders of 4?") && html.matches("data-cell").count() == 3);
        let exercise = cells[0].exercise.as_ref().unwrap();
        assert!(matches!(
            exercise.mark("n!", &cells[0].session),
            Mark::Right
        ));
        assert!(cells[1].answer.is_empty() && cells[2].answer.contains(">10<"));
    }

    #[test]
    fn the_comments_of_a_script_are_its_prose() {
        let Worksheet { html, cells, .. } = worksheet("talk.ways", "# Is 1 < 2?\nperm 3  # => 6");
        assert!(html.starts_with("<p>Is 1 &lt; 2?</p>\n<div class=\"cell\""));
        assert_eq!(cells[0].code, "perm 3");
    }
}
