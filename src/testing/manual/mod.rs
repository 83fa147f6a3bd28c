//! Tests that keep README.md and docs/ true to the product.

mod examples;
mod reference;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Limits, Session};

/// An example that would run for ever fails, and is named.
fn session() -> Session {
    let mut session = Session::new();
    session.set_limits(Limits {
        time: Some(Duration::from_secs(120)),
        ..Limits::default()
    });
    session
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The text of a page, with the same line ends in every checkout.
pub(crate) fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

pub(crate) fn pages() -> Vec<PathBuf> {
    fn gather(folder: &Path, pages: &mut Vec<PathBuf>) {
        for path in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                gather(&path, pages);
            } else if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
    }
    let mut pages = vec![in_project("README.md")];
    gather(&in_project("docs"), &mut pages);
    pages.sort();
    pages
}

#[test]
fn the_readme_leads_to_every_page() {
    let readme = read(&in_project("README.md"));
    let folder = in_project("docs");
    for page in pages()
        .iter()
        .filter(|page| page.parent() == Some(folder.as_path()))
    {
        let name = page.file_name().unwrap().to_string_lossy();
        assert!(readme.contains(&format!("(docs/{name})")), "{name}");
    }
}
