//! Pictures that carry an argument, as plain data. One that would be too large to help is `None`.

use itertools::Itertools;

const MOST_TOKENS: i128 = 32;
const MOST_SLOTS: usize = 12;
const MOST_BRANCHES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sketch {
    /// The number of choices at each place of a row.
    Slots(Vec<String>),
    /// One example of an arrangement.
    Row(Vec<Token>),
    /// Each case, with its count.
    Tree(Vec<(String, String)>),
    /// The height of a path after each move. It is mirrored from where it first reaches `edge`.
    Mirror { heights: Vec<i128>, edge: i128 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// Something that is arranged, whatever it is.
    Thing,
    /// The names of some items that are glued together.
    Block(String),
    Gap,
    Star,
    Bar,
}

impl Token {
    /// How it is written in a line of text.
    pub fn text(&self) -> String {
        match self {
            Token::Thing => "o".to_owned(),
            Token::Block(names) => format!("[{names}]"),
            Token::Gap => "_".to_owned(),
            Token::Star => "*".to_owned(),
            Token::Bar => "|".to_owned(),
        }
    }
}

impl Sketch {
    pub(super) fn slots(choices: &[i128]) -> Option<Sketch> {
        let fits = (2..=MOST_SLOTS).contains(&choices.len());
        fits.then(|| Sketch::Slots(choices.iter().map(i128::to_string).collect()))
    }

    pub(super) fn tree(cases: Vec<(String, String)>) -> Option<Sketch> {
        (2..=MOST_BRANCHES)
            .contains(&cases.len())
            .then_some(Sketch::Tree(cases))
    }

    /// Stars that bars cut into shares, as evenly as can be.
    pub(super) fn stars_and_bars(stars: i128, shares: i128) -> Option<Sketch> {
        if stars.saturating_add(shares) > MOST_TOKENS {
            return None;
        }
        let mut tokens = Vec::new();
        for share in 0..shares {
            let own = stars / shares + i128::from(share < stars % shares);
            tokens.extend((share > 0).then_some(Token::Bar));
            tokens.extend((0..own).map(|_| Token::Star));
        }
        Some(Sketch::Row(tokens))
    }

    /// Things with a gap after each. In a row there is one before the first as well.
    pub(super) fn gaps(things: i128, is_circle: bool) -> Option<Sketch> {
        if things > MOST_TOKENS / 2 {
            return None;
        }
        let first = (!is_circle).then_some(Token::Gap);
        let later = (0..things).flat_map(|_| [Token::Thing, Token::Gap]);
        Some(Sketch::Row(first.into_iter().chain(later).collect()))
    }

    /// Blocks of items, and then other things, so that there are so many `things` in all.
    pub(super) fn blocks(blocks: Vec<Vec<String>>, things: i128) -> Option<Sketch> {
        let glued: usize = blocks.iter().map(Vec::len).sum();
        if things + glued as i128 > MOST_TOKENS / 2 {
            return None;
        }
        let others = (blocks.len() as i128..things).map(|_| Token::Thing);
        let blocks = blocks.iter().map(|names| Token::Block(names.join(" ")));
        Some(Sketch::Row(blocks.chain(others).collect()))
    }

    /// A path of so many moves that goes from `start` to `edge`, on to `end`, and then bides its
    /// time: on the level if it `goes_straight`, and otherwise in a zigzag.
    pub(super) fn mirror(
        [start, edge, end]: [i128; 3],
        moves: i128,
        goes_straight: bool,
    ) -> Option<Sketch> {
        let needed = (edge - start).abs() + (end - edge).abs();
        if moves > MOST_TOKENS || needed > moves {
            return None;
        }
        let mut heights = vec![start];
        for (from, to) in [start, edge, end].into_iter().tuple_windows() {
            heights.extend((1..=(to - from).abs()).map(|step| from + step * (to - from).signum()));
        }
        let swing = if goes_straight {
            0
        } else {
            (end - edge).signum()
        };
        heights.extend((1..=moves - needed).map(|step| end + swing * (step % 2)));
        Some(Sketch::Mirror { heights, edge })
    }
}
