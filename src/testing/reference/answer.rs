//! Results in a form that both interpreters can give, and what the reference asks of them.

use std::fmt;

use itertools::Itertools;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Answer {
    /// A number, a truth or a text, as it prints.
    Word(String),
    /// A list, a collection, a member, a listing, or a table by its rows.
    List(Vec<Answer>),
}

pub enum Expected {
    Exactly(Answer),
    /// A text whose last number is this, as `check` and `explain` give.
    EndingIn(Answer),
    /// So many of these members, or else one that is in no list.
    Draws {
        members: Vec<Answer>,
        number: Option<usize>,
        may_repeat: bool,
    },
}

impl Answer {
    /// A text. A square becomes its pair of numbers, and a domino its pair of squares, so that it
    /// does not matter how they were spelt.
    pub fn of_text(text: &str) -> Answer {
        let squares: Option<Vec<Answer>> = text.split('-').map(square).collect();
        match squares {
            Some(mut squares) if squares.len() == 1 => squares.remove(0),
            Some(squares) => Answer::List(squares),
            None => Answer::Word(text.to_owned()),
        }
    }

    /// The answer with each of its words changed.
    pub fn map_words(&self, change: &impl Fn(&str) -> String) -> Answer {
        match self {
            Answer::Word(word) => Answer::Word(change(word)),
            Answer::List(parts) => {
                Answer::List(parts.iter().map(|part| part.map_words(change)).collect())
            }
        }
    }
}

/// The file and rank of `a4` or `(1,4)`.
fn square(text: &str) -> Option<Answer> {
    let (file, rank): (u8, u8) = match text.strip_prefix('(') {
        Some(rest) => {
            let (file, rank) = rest.strip_suffix(')')?.split_once(',')?;
            (file.parse().ok()?, rank.parse().ok()?)
        }
        None => {
            let file = text.bytes().next().filter(u8::is_ascii_lowercase)?;
            (file - b'a' + 1, text[1..].parse().ok()?)
        }
    };
    Some(Answer::List(vec![
        Answer::Word(file.to_string()),
        Answer::Word(rank.to_string()),
    ]))
}

impl Expected {
    pub fn is_met_by(&self, answer: &Answer) -> bool {
        match (self, answer) {
            (Expected::Exactly(wanted), _) => wanted == answer,
            (Expected::EndingIn(Answer::Word(wanted)), Answer::Word(text)) => {
                let words = text.split(|sign: char| !sign.is_ascii_digit() && !"/-".contains(sign));
                words.rev().find(|word| !word.is_empty()) == Some(wanted)
            }
            (
                Expected::Draws {
                    members,
                    number: None,
                    ..
                },
                _,
            ) => members.contains(answer),
            (
                Expected::Draws {
                    members,
                    number,
                    may_repeat,
                },
                Answer::List(drawn),
            ) => {
                Some(drawn.len()) == *number
                    && drawn.iter().all(|member| members.contains(member))
                    && (*may_repeat || drawn.iter().all_unique())
            }
            _ => false,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Word(word) => out.pad(word),
            Answer::List(parts) => out.pad(&format!("[{}]", parts.iter().join(", "))),
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expected::Exactly(answer) | Expected::EndingIn(answer) => answer.fmt(out),
            Expected::Draws { members, .. } => {
                out.pad(&format!("draws from {}", members.iter().join(", ")))
            }
        }
    }
}
