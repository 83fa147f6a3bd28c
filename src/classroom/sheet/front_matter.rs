//! The YAML at the very top of a file, whose title, author and date head the page.

use std::iter::once;

use itertools::Itertools;
use yaml_rust2::{Yaml, YamlLoader};

use super::draft::lines_in;
use crate::diagnostic::Span;

/// Each field is Markdown, and is empty if it is not given.
#[derive(Default)]
pub(super) struct FrontMatter {
    pub title: String,
    /// The subtitle, the author and the date.
    pub bylines: Vec<String>,
}

/// Where the front matter lies.
pub(super) struct Extent {
    pub yaml: Span,
    /// The offset after its closing line.
    pub end: usize,
}

/// Finds the front matter: `---`, lines of which the first is a field, and `---` or `...`. Any
/// other text between two rules is prose.
pub(super) fn find(text: &str) -> Option<Extent> {
    let written = |line: &Span| line.text_in(text).trim_end();
    let lines = lines_in(text, Span::new(0, text.len()));
    let mut lines = lines.filter(|line| !written(line).is_empty());
    let opening = lines.next().filter(|line| written(line) == "---")?;
    let closing = lines.find(|line| matches!(written(line), "---" | "..."))?;
    let yaml = opening.gap_to(closing);
    let mut fields = yaml.text_in(text).lines().map(str::trim);
    let first = fields.find(|line| !line.is_empty() && !line.starts_with('#'))?;
    let (key, _) = first.split_once(':')?;
    let is_key_letter = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let follows_rule_at_once = !yaml.text_in(text).starts_with("\n\n");
    let is_field = key.chars().all(is_key_letter) && (follows_rule_at_once || key == "title");
    is_field.then_some(Extent {
        yaml,
        end: closing.end,
    })
}

/// Each field is read by itself, so that a slip in one of the others costs nothing.
pub(super) fn read(yaml: &str) -> FrontMatter {
    let yaml = yaml.replace('\u{a0}', " ");
    let field = |key| field(&yaml, key).unwrap_or_default();
    FrontMatter {
        title: field("title"),
        bylines: ["subtitle", "author", "date"].map(field).into(),
    }
}

/// Plain words are taken as they are. YAML would refuse `Week 4: sets`, and cut `Sheet #4` short.
fn field(yaml: &str, key: &str) -> Option<String> {
    let mut lines = yaml.lines();
    let first = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?;
    let more = lines.take_while(|line| line.starts_with([' ', '\t', '-']));
    let written = once(first).chain(more).join("\n");
    let is_plain =
        !first.trim().is_empty() && !first.trim().starts_with(['"', '\'', '[', '|', '>']);
    if !is_plain && let Ok(documents) = YamlLoader::load_from_str(&format!("{key}:{written}")) {
        return Some(words_of(&documents.first()?[key]));
    }
    Some(written.split_whitespace().join(" "))
}

/// A field as text. Authors may be a list, of names or of records with a `name`.
fn words_of(field: &Yaml) -> String {
    match field {
        Yaml::String(words) | Yaml::Real(words) => words.split_whitespace().join(" "),
        Yaml::Integer(number) => number.to_string(),
        Yaml::Array(fields) => fields.iter().map(words_of).join(", "),
        Yaml::Hash(_) => words_of(&field["name"]),
        _ => String::new(),
    }
}
