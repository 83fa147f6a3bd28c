//! The command's arguments. The help, the man page and the shell completions are all made from
//! these declarations.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgMatches, Args, Parser, Subcommand, ValueEnum, ValueHint};
use itertools::Itertools;
use num_bigint::{BigInt, BigUint, Sign};

use crate::classroom::lessons;
use crate::counting::budget::Caps;
use crate::eval::report::Shard;
use crate::render::Format;
use crate::session::Source;

const MOST_THREADS: usize = 1024;
const MOST_VARIANTS: usize = 10_000;
const LEAST_MEMORY_BYTES: u64 = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  ways -e \"paths king a4 -> d4 on 8x8\"
  ways -e \"perm 1..9 limit 20\"
  ways -e \"prob dice 2d6 where sum = 7\"
  ways lesson 1

Exit status: 0; 1 for an error in a query, or a failed `assert` or `check`; 2 for wrong usage, \
an unreadable file or\n\
results that cannot be written; 130 when interrupted.

The REPL keeps its history at WAYS_HISTORY, if that is set. NO_COLOR turns colour off, and\n\
CLICOLOR_FORCE on.";

/// Counts, lists, indexes and samples combinatorial families, exactly.
///
/// With no FILE and no query, starts the REPL on a terminal, or runs piped input as a script.
#[derive(Debug, Parser)]
#[command(name = "ways", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub tool: Option<Tool>,

    /// Scripts to run in turn, sharing their names; `-` is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// Run a query; may repeat
    #[arg(
        short = 'e',
        long = "eval",
        value_name = "QUERY",
        allow_hyphen_values = true
    )]
    queries: Vec<String>,

    /// Answer each line of piped input as it arrives, and go on after an error
    #[arg(short, long, conflicts_with_all = ["files", "queries", "step"])]
    pub interactive: bool,

    /// Present a script, or a Markdown file: show each query, and answer it when Enter is pressed
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["files", "queries"])]
    pub step: Option<PathBuf>,

    /// How to write results [default: plain, but laid out for reading on a terminal]
    #[arg(long)]
    pub format: Option<Format>,

    /// List or count only the Kth of N consecutive slices of each family
    #[arg(long, value_name = "K/N", value_parser = shard)]
    pub shard: Option<Shard>,

    /// A number or a word that settles what `random` draws [default: 1 for a handout or a quiz,
    /// and otherwise another each time]
    #[arg(long, global = true, value_name = "S", value_parser = seed)]
    #[arg(allow_negative_numbers = true)]
    pub seed: Option<BigInt>,

    /// How many threads may share one count [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,

    /// Refuse a number with more digits than this
    #[arg(long, global = true, value_name = "N", value_parser = positive::<u64>)]
    #[arg(default_value_t = Caps::default().digits)]
    max_digits: u64,

    /// Refuse calls that nest deeper than this
    #[arg(long, global = true, value_name = "N", value_parser = positive::<usize>)]
    #[arg(default_value_t = Caps::default().depth)]
    max_depth: usize,

    /// Stop a script that needs more memory than this, such as 500M or 8G [default: 2G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,

    /// Stop a script, or an input to the REPL, after this many seconds
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

// A tool's arguments are built only if it is named, so that a quick query starts sooner.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum Tool {
    /// Make a Markdown file into an HTML page with the answers in place, or a page for each student
    Handout(HandoutArguments),
    /// Make the `ways answer` blocks of a Markdown file into a quiz for Moodle or Canvas
    Quiz(QuizArguments),
    /// List the built-in lessons
    Lessons,
    /// Step through a built-in lesson
    Lesson {
        /// The lesson's number
        #[arg(value_name = "N", value_parser = lessons::find)]
        lesson: Source,
        /// Print its Markdown instead, to adapt or to make a handout of
        #[arg(long)]
        source: bool,
    },
    /// Run the language server, on standard input and output
    Lsp {
        /// Changes nothing; some editors add it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that completes this command's arguments in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man {
        /// Write it into this folder instead, with a page for each command
        #[arg(value_hint = ValueHint::DirPath)]
        folder: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub(super) struct HandoutArguments {
    /// The Markdown file; `-` is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,

    /// The page to write, or the folder for a class; `-` is standard output [default: NAME.html,
    /// NAME-students.html or NAME-sheets, beside FILE]
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub output: Option<PathBuf>,

    /// Make the students' copy, with room to write in place of each answer
    #[arg(long)]
    pub hide_answers: bool,

    /// Make a variant for each student in this list of names or CSV file, and a key
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub roster: Option<PathBuf>,

    /// The roster's column of names, by heading or by number; repeat it to join several
    #[arg(long, value_name = "COLUMN", requires = "roster")]
    pub column: Vec<String>,

    /// Make this many variants with no names on them, and a key
    #[arg(long, value_name = "N", value_parser = variants, conflicts_with = "roster")]
    pub variants: Option<usize>,
}

#[derive(Debug, Args)]
pub(super) struct QuizArguments {
    /// The Markdown file; `-` is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,

    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    pub to: QuizFormat,

    /// The file to write; `-` is standard output [default: NAME.xml or NAME.zip, beside FILE]
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,

    /// Make up to this many variants of each question
    #[arg(long, value_name = "N", value_parser = variants, default_value_t = 1)]
    pub variants: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum QuizFormat {
    /// Moodle XML
    Moodle,
    /// A zipped package of QTI 1.2, which Canvas imports
    Qti,
}

/// One script to run.
pub(super) enum Input {
    File(PathBuf),
    Queries(String),
}

impl Arguments {
    pub fn caps(&self) -> Caps {
        let memory_bytes = self.max_memory.unwrap_or(Caps::default().memory_bytes);
        Caps {
            digits: self.max_digits,
            depth: self.max_depth,
            memory_bytes,
            time: self.timeout,
        }
    }

    /// Whether `-e 'perm 5'` has come as the query `'perm` and the file `5'`, as it does from cmd.
    pub fn has_split_quotes(&self) -> bool {
        let opens = |query: &String| query.starts_with('\'') && query.matches('\'').count() == 1;
        let closes = |file: &PathBuf| file.to_string_lossy().ends_with('\'');
        self.queries.iter().any(opens) && self.files.iter().any(closes)
    }

    /// The scripts in the order written. Queries that follow one another are the lines of one
    /// script.
    pub fn inputs(&self, matches: &ArgMatches) -> Vec<Input> {
        let positions = |id| matches.indices_of(id).into_iter().flatten();
        let files = positions("files").zip(self.files.iter().cloned().map(Input::File));
        let queries = positions("queries").zip(self.queries.iter().cloned().map(Input::Queries));
        let in_order = files
            .merge_by(queries, |file, query| file.0 < query.0)
            .map(|(_, input)| input);
        let joined = in_order.coalesce(|earlier, later| match (earlier, later) {
            (Input::Queries(lines), Input::Queries(line)) => {
                Ok(Input::Queries(lines + "\n" + &line))
            }
            apart => Err(apart),
        });
        joined.collect()
    }
}

/// Reads a whole number from 1 up, which may have `_` between its digits.
fn positive<T: std::str::FromStr + Default + PartialOrd>(text: &str) -> Result<T, &'static str> {
    text.replace('_', "")
        .parse()
        .ok()
        .filter(|number| *number > T::default())
        .ok_or("expected a whole number from 1 up")
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|threads: &NonZeroUsize| threads.get() <= MOST_THREADS)
        .ok_or("expected a number from 1 to 1024")
}

fn variants(text: &str) -> Result<usize, &'static str> {
    let count = positive(text).ok().filter(|count| *count <= MOST_VARIANTS);
    count.ok_or("expected a number from 1 to 10000")
}

/// A word stands for the number that its bytes make, with the first the least significant.
fn seed(text: &str) -> Result<BigInt, &'static str> {
    if text.is_empty() {
        return Err("expected a number or a word");
    }
    let of_word = |_| BigInt::from_bytes_le(Sign::Plus, text.as_bytes());
    Ok(text.parse().unwrap_or_else(of_word))
}

/// Reads `K/N`, where K counts from 1.
fn shard(text: &str) -> Result<Shard, &'static str> {
    const EXPECTED: &str = "expected K/N with K from 1 to N, such as 2/8";
    let (position, shards) = text.split_once('/').ok_or(EXPECTED)?;
    match (positive::<BigUint>(position), positive(shards)) {
        (Ok(position), Ok(shards)) if position <= shards => Ok(Shard {
            index: position - 1_u8,
            shards,
        }),
        _ => Err(EXPECTED),
    }
}

/// Each unit is 1024 of the one before, however it is spelled. A bare number is bytes.
fn size(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size of at least 1M, such as 500M or 8G";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_lowercase();
    let prefix = unit
        .strip_suffix("ib")
        .or(unit.strip_suffix('b'))
        .unwrap_or(&unit);
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|known| *known == prefix)
        .ok_or(EXPECTED)?;
    let number: f64 = number.trim().parse().map_err(|_| EXPECTED)?;
    let bytes = (number * 1024_f64.powi(power as i32)) as u64;
    if bytes < LEAST_MEMORY_BYTES {
        return Err(EXPECTED);
    }
    Ok(bytes)
}

/// Reads `10`, `0.5` or `10s`.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a positive number of seconds, such as 10 or 0.5";
    let number = text.strip_suffix('s').unwrap_or(text);
    let number = number.parse().map_err(|_| EXPECTED)?;
    match Duration::try_from_secs_f64(number) {
        Ok(time) if !time.is_zero() => Ok(time),
        _ => Err(EXPECTED),
    }
}
