//! A sheet that has been read from its file, and whose variants have been drawn.

use std::fs;
use std::path::Path;

use num_bigint::BigInt;

use crate::classroom::variants::Variants;
use crate::classroom::{Rejected, Sheet};
use crate::cli::arguments::Input;
use crate::cli::interrupt::exit_on_ctrl_c;
use crate::cli::scripts::read;
use crate::cli::status::{Outcome, Status, failed};
use crate::console;
use crate::diagnostic::Problem;
use crate::session::{Failure, Session};

/// With a fixed seed, a key and a students' copy that are made one after the other agree.
const DEFAULT_SEED: u8 = 1;

pub(super) struct Opened<'a> {
    path: &'a Path,
    pub sheet: Sheet,
    pub variants: Variants,
}

impl<'a> Opened<'a> {
    /// Shows any errors and warnings, among them one if there are fewer variants than are wanted.
    pub fn new(
        path: &'a Path,
        session: &mut Session,
        seed: Option<&BigInt>,
        wanted: usize,
    ) -> Outcome<Opened<'a>> {
        exit_on_ctrl_c(session);
        let file = read(Input::File(path.to_owned()))?;
        let sheet = Sheet::read(&file, session.names()).map_err(rejected)?;
        let seed = seed.cloned().unwrap_or(DEFAULT_SEED.into());
        let variants = Variants::draw(&sheet, session, &seed, wanted)
            .map_err(|failure| failed(failure, &sheet.source))?;
        let opened = Opened {
            path,
            sheet,
            variants,
        };
        opened.warn(&opened.variants.warnings);
        if let Some(shortage) = opened.variants.shortage(wanted) {
            console::show_warning(&shortage);
        }
        Ok(opened)
    }

    /// Reads an image, whose path is from the sheet's folder.
    pub fn image(&self, path: &str) -> Result<Vec<u8>, String> {
        let path = self.path.with_file_name(path);
        fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))
    }

    pub fn warn(&self, warnings: &[Problem]) {
        for warning in warnings {
            console::show_problem(warning, &self.sheet.source);
        }
    }

    /// Shows an error in the sheet, and gives the status for that.
    pub fn fail(&self, error: Problem) -> Status {
        failed(Failure::Errors(vec![error]), &self.sheet.source)
    }
}

/// Shows why a file is no sheet, and gives the status for that.
pub(super) fn rejected(Rejected { source, failure }: Rejected) -> Status {
    failed(failure, &source)
}
