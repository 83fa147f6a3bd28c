//! The files for a whole class: a page for each student, one page to print them all, and the key.

use itertools::Itertools;

use super::filler::Filler;
use super::key_table::{self, Seat};
use crate::classroom::html::{Images, Reader, Template};
use crate::classroom::sheet::Sheet;
use crate::classroom::variants::Variants;
use crate::diagnostic::Problem;
use crate::eval::explain::Table;
use crate::render::sheet::{html, xml_escaped};

/// A letter takes up to four bytes, and file systems allow 255.
const MOST_LETTERS_IN_A_FILE_NAME: usize = 50;
/// The digits of the number in a page's file name. They do not grow with the class, so that a late
/// student renames no file.
const DIGITS: usize = 3;
const UNNAMED_PREFIX: &str = "variant-";

pub(crate) struct ClassSet {
    title: String,
    seats: Vec<Seat>,
    /// The students' copy of each variant.
    questions: Vec<String>,
    /// The teacher's copy of each variant.
    answers: Vec<String>,
    key: Table,
    pub warnings: Vec<Problem>,
}

impl ClassSet {
    /// Deals the variants to the students in turn, and starts again if they run out. A student may
    /// have no name. Fails if an image cannot be embedded.
    pub fn of(
        sheet: &Sheet,
        variants: &Variants,
        students: &[Option<String>],
        images: Images,
    ) -> Result<ClassSet, Problem> {
        let variants = &variants.found;
        let mut filler = Filler::new(sheet);
        let mut copies_for = |reader| -> Result<Vec<String>, Problem> {
            let template = Template::of(sheet, sheet.prose.whole(), reader, images)?;
            let copies = variants.iter();
            Ok(copies
                .map(|variant| filler.fill(&template, variant))
                .collect())
        };
        let questions = copies_for(Reader::Student)?;
        let answers = copies_for(Reader::Teacher)?;
        let seats = students.iter().enumerate();
        let seats = seats
            .map(|(place, name)| seat(place, name.as_deref(), variants.len()))
            .collect_vec();
        Ok(ClassSet {
            title: sheet.title_or("Handout").to_owned(),
            key: key_table::of(sheet, variants, &seats),
            seats,
            questions,
            answers,
            warnings: filler.warnings,
        })
    }

    /// Hands each file's name and text to `write`.
    pub fn write<E: From<csv::Error>>(
        &self,
        mut write: impl FnMut(&str, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        for seat in &self.seats {
            let page = html::page(&self.title, &self.sheet_for(seat));
            write(&seat.file, page.as_bytes())?;
        }
        let sheets: String = self.seats.iter().map(|seat| self.sheet_for(seat)).collect();
        write("all.html", html::page(&self.title, &sheets).as_bytes())?;
        write("key.html", self.key_page().as_bytes())?;
        write("key.csv", &key_table::as_csv(&self.key)?)
    }

    fn sheet_for(&self, seat: &Seat) -> String {
        section(&seat.name, &self.questions[seat.variant])
    }

    /// The table of all the answers, and then each variant worked out once.
    fn key_page(&self) -> String {
        let title = format!("Key: {}", self.title);
        let tables = key_table::for_print(&self.key);
        let mut body = section(&title, &tables.iter().map(html::table).join("\n"));
        for (variant, answers) in self.answers.iter().enumerate() {
            let seats = self.seats.iter().skip(variant).step_by(self.answers.len());
            let names = seats.map(|seat| &seat.name).join("; ");
            body += &section(&format!("Key for {names}"), answers);
        }
        html::page(&title, &body)
    }
}

/// A part of a page that starts a new sheet of paper, under a line of text.
fn section(label: &str, html: &str) -> String {
    let label = xml_escaped(label);
    format!("<section class=\"sheet\">\n<p class=\"student\">{label}</p>\n{html}</section>\n")
}

/// `place` counts from 0.
fn seat(place: usize, name: Option<&str>, variants: usize) -> Seat {
    let number = place + 1;
    let file = match name {
        Some(name) => format!("{number:0DIGITS$}-{}.html", file_stem(name)),
        None => format!("{UNNAMED_PREFIX}{number:0DIGITS$}.html"),
    };
    Seat {
        name: name.map_or_else(|| format!("Variant {number}"), str::to_owned),
        file,
        variant: place % variants,
    }
}

/// The letters and digits of a name, with hyphens between its words. The number before it keeps it
/// apart from other names, and from the names that Windows reserves.
fn file_stem(name: &str) -> String {
    let is_kept = |letter: char| {
        letter.is_alphanumeric() || unicode_normalization::char::is_combining_mark(letter)
    };
    let words = name.split(|letter| !is_kept(letter));
    let stem = words.filter(|word| !word.is_empty()).join("-");
    if stem.is_empty() {
        return "student".to_owned();
    }
    stem.chars().take(MOST_LETTERS_IN_A_FILE_NAME).collect()
}

/// Whether a file is named as a student's page would be.
pub(crate) fn is_page_name(file: &str) -> bool {
    let numbered = file.strip_prefix(UNNAMED_PREFIX).unwrap_or(file);
    let digits = numbered.bytes().take_while(u8::is_ascii_digit).count();
    digits >= DIGITS && file.ends_with(".html")
}
