//! `ways quiz`: a sheet's questions as a file for a course system.

use std::io::{self, IsTerminal};
use std::path::Path;

use num_bigint::BigInt;

use super::files::{STREAM, beside, write_result};
use super::opened::Opened;
use crate::classroom::quiz::{Quiz, moodle_xml, qti_package};
use crate::cli::arguments::{QuizArguments, QuizFormat};
use crate::cli::status::{Outcome, cannot_write, failed, trouble};
use crate::session::Session;

pub(in crate::cli) fn make(
    arguments: &QuizArguments,
    seed: Option<&BigInt>,
    session: &mut Session,
) -> Outcome {
    let default = match arguments.to {
        QuizFormat::Moodle => beside(&arguments.file, ".xml"),
        QuizFormat::Qti => beside(&arguments.file, ".zip"),
    };
    let output = arguments.output.as_ref().unwrap_or(&default);
    let is_to_screen = output == Path::new(STREAM) && io::stdout().is_terminal();
    if is_to_screen && arguments.to == QuizFormat::Qti {
        return Err(trouble("a QTI package is a zip file; name it with -o"));
    }
    let opened = Opened::new(&arguments.file, session, seed, arguments.variants)?;
    let images = |path: &str| opened.image(path);
    let quiz = Quiz::of(&opened.sheet, &opened.variants, session, &images)
        .map_err(|failure| failed(failure, &opened.sheet.source))?;
    opened.warn(&quiz.warnings);
    let bytes = match arguments.to {
        QuizFormat::Moodle => moodle_xml(&quiz),
        QuizFormat::Qti => qti_package(&quiz),
    };
    write_result(&arguments.file, output, &bytes.map_err(cannot_write)?)
}
