//! A quiz as Moodle XML, for a question bank. Each pool of several versions has a category of its
//! own, from which a quiz can take a random question.

use std::io;

use super::key::Key;
use super::model::{Question, Quiz, pool_name, question_name};
use super::xml::{Element, element};

pub(crate) fn moodle_xml(quiz: &Quiz) -> io::Result<Vec<u8>> {
    // A slash parts the levels of a category, unless it is doubled.
    let title = quiz.title.trim_matches('/').replace('/', "//");
    let top = format!("$course$/top/{title}");
    let mut entries = Vec::new();
    for (place, pool) in quiz.pools.iter().enumerate() {
        entries.push(match pool.len() {
            1 => category(&top),
            _ => category(&format!("{top}/{}", pool_name(place))),
        });
        for (version, asked) in pool.iter().enumerate() {
            entries.push(question(&question_name(place, version, pool), asked));
        }
    }
    element("quiz").children(entries).document()
}

/// The questions that follow go in the category with this path.
fn category(path: &str) -> Element {
    element("question")
        .attribute("type", "category")
        .child(holding_text("category", path))
}

fn question(name: &str, question: &Question) -> Element {
    let common = element("question")
        .child(holding_text("name", name))
        .child(holding_html("questiontext", &question.text))
        .child(holding_html("generalfeedback", &question.feedback))
        .child(element("defaultgrade").text("1"));
    match &question.key {
        Key::Integer(value) => common
            .attribute("type", "numerical")
            .child(right_answer(value).child(element("tolerance").text("0"))),
        Key::Text(spellings) => common
            .attribute("type", "shortanswer")
            .child(element("usecase").text("1"))
            .children(spellings.iter().map(|text| right_answer(&literal(text)))),
        Key::Essay => common.attribute("type", "essay"),
    }
}

/// In a short answer, a bare star matches anything.
fn literal(text: &str) -> String {
    text.replace('*', "\\*")
}

fn right_answer(text: &str) -> Element {
    holding_text("answer", text)
        .attribute("fraction", "100")
        .attribute("format", "plain_text")
}

fn holding_html(name: &'static str, html: &str) -> Element {
    holding_text(name, html).attribute("format", "html")
}

fn holding_text(name: &'static str, text: &str) -> Element {
    element(name).child(element("text").text(text))
}
