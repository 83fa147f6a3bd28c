//! A class list: one name to a line, or a CSV as a spreadsheet or a course system exports it.

mod columns;
mod grid;

use itertools::Itertools;

use columns::Layout;
use grid::{Grid, Row};

/// Canvas puts a row with this name under the headings of its gradebook.
const NOT_A_STUDENT: &str = "Points Possible";

pub(crate) struct Roster {
    /// In the order of the file. There is at least one.
    pub names: Vec<String>,
    pub warnings: Vec<String>,
}

impl Roster {
    /// `chosen` are the headings or numbers of the columns that make up a name. If there are none,
    /// the headings must make it clear. Fails with what to tell the user.
    pub fn read(text: &str, chosen: &[String]) -> Result<Roster, String> {
        let (grid, layout) = columns::locate(Grid::readings(text)?, chosen)?;
        let mut roster = Roster {
            names: Vec::new(),
            warnings: Vec::new(),
        };
        for row in &grid.rows[layout.first_row..] {
            roster.add(row, &layout)?;
        }
        if roster.names.is_empty() {
            return Err("it has no names".to_owned());
        }
        for name in roster.names.iter().duplicates() {
            let warning = format!("`{name}` is there more than once, and gets a sheet each time");
            roster.warnings.push(warning);
        }
        Ok(roster)
    }

    fn add(&mut self, row: &Row, layout: &Layout) -> Result<(), String> {
        let line = row.line;
        let cells = layout.columns.iter().map(|column| row.cell(*column));
        let written = cells.format(" ").to_string();
        if written.trim().contains('\n') {
            return Err(format!(
                "the name on line {line} goes on to the next line; is a quotation mark missing?"
            ));
        }
        match written.split_whitespace().join(" ") {
            name if name.is_empty() => {
                let warning = format!("line {line} has no name, and gets no sheet");
                self.warnings.push(warning);
            }
            name if name == NOT_A_STUDENT => {}
            name => self.names.push(name),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str, chosen: &[&str]) -> Result<String, String> {
        let chosen = chosen.iter().map(|column| column.to_string()).collect_vec();
        Roster::read(text, &chosen).map(|roster| roster.names.join("|"))
    }

    #[test]
    fn the_names_are_found_in_the_usual_exports() {
        for text in [
            "Ann Lee\nBo Wu\n",
            "\n Ann  Lee \r\n\r\nBo\u{a0}Wu",
            "Ann Lee,,\nBo Wu,,\n,,\n",
            "Name\nAnn Lee\nBo Wu",
            "id,Full name\n1,Ann Lee\n2,\"Bo Wu\"",
            "sep=;\nid;name\n1;Ann Lee\n2;Bo Wu",
            "Class 4B, spring\n\nSurname\tFirst name\tMark\nLee\tAnn\t1,5\nWu\tBo\t2,5",
            "Student,ID,Section\n    Points Possible,,\nAnn Lee,1,A\nBo Wu,2,A",
            "Student|First Name|Last Name\n17|Ann|Lee\n18|Bo|Wu",
            "Name;Vorname\nLee;Ann\nWu;Bo",
            "```csv\nid,name\n1,Ann Lee\n2,Bo Wu\n```",
        ] {
            assert_eq!(names(text, &[]).as_deref(), Ok("Ann Lee|Bo Wu"), "{text}");
        }
        for text in [
            "Lee, Ann\nWu, Bo",
            "Name\nLee, Ann\nWu, Bo",
            "\"Lee, Ann\"\n\"Wu, Bo\"",
        ] {
            assert_eq!(names(text, &[]).as_deref(), Ok("Lee, Ann|Wu, Bo"), "{text}");
        }
    }

    #[test]
    fn a_sign_in_one_name_does_not_make_a_list_a_table() {
        let list = "Ann;x\nLee, Bo\n=1+1\n../x";
        assert_eq!(names(list, &[]), Ok(list.replace('\n', "|")));
    }

    #[test]
    fn an_unclear_column_is_an_error_until_it_is_chosen() {
        for (text, chosen) in [
            ("who,tutor\nAnn Lee,Kim\nBo Wu,Kim", &["Who"][..]),
            ("Name,Student name\nx,Ann Lee\ny,Bo Wu", &["2"]),
            ("1;Lee;Ann\n2;Wu;Bo", &["3", "2"]),
        ] {
            assert!(names(text, &[]).unwrap_err().contains("--column"), "{text}");
            assert_eq!(
                names(text, chosen).as_deref(),
                Ok("Ann Lee|Bo Wu"),
                "{text}"
            );
        }
    }

    #[test]
    fn no_student_is_lost_without_a_word() {
        assert!(
            names("\"Ann Lee\nBo Wu\n", &[])
                .unwrap_err()
                .contains("line 1")
        );
        assert!(names("name\n", &[]).unwrap_err().contains("no names"));
        let roster = Roster::read("id,name\n1,Ann\n2,\n3,Ann", &[]).unwrap();
        assert_eq!((roster.names.len(), roster.warnings.len()), (2, 2));
    }
}
