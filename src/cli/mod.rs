//! The `ways` command: reads its arguments, runs scripts or the REPL, and chooses the exit status.

mod arguments;

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches};

use crate::analysis::cookbook;
use crate::render::{Format, console, style};
use crate::repl;
use crate::session::{Canceller, Failure, Session, Source, Unreadable};
use arguments::{Arguments, Input, Tool};

/// How long an interrupted script may take to write out its earlier results.
const LAST_MOMENT: Duration = Duration::from_millis(80);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    QueryFailed = 1,
    Trouble = 2,
    Interrupted = 130,
}

pub(crate) fn run() -> ExitCode {
    style::leave_colour_to_palettes();
    let matches = Arguments::command().get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = match &arguments.tool {
        Some(tool) => run_tool(tool).map_or_else(|error| cannot_write(&error), |()| Status::Success),
        None => run_queries(&arguments, arguments.inputs(&matches)),
    };
    ExitCode::from(status as u8)
}

fn run_tool(tool: &Tool) -> io::Result<()> {
    let mut text = Vec::new();
    match tool {
        Tool::Completions { shell } => clap_complete::generate(*shell, &mut Arguments::command(), "ways", &mut text),
        Tool::Man => clap_mangen::Man::new(Arguments::command()).render(&mut text)?,
    }
    io::stdout().write_all(&text)?;
    io::stdout().flush()
}

fn run_queries(arguments: &Arguments, mut inputs: Vec<Input>) -> Status {
    // Without the flag, the pool starts when a count first needs it.
    if let Some(threads) = arguments.threads
        && let Err(error) = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global()
    {
        return trouble(&format!("cannot start {threads} threads: {error}"));
    }
    // The process is about to end, and freeing large tables first would take seconds.
    let session = Box::leak(Box::<Session>::default());
    session.caps = arguments.caps();
    session.options.shard.clone_from(&arguments.shard);
    if inputs.is_empty() && io::stdin().is_terminal() {
        return repl::run(session, arguments.format).map_or_else(|error| cannot_write(&error), |()| Status::Success);
    }
    if inputs.is_empty() {
        inputs.push(Input::File("-".into()));
    }
    exit_on_ctrl_c(session.canceller.clone());
    match inputs.into_iter().map(read).collect::<Result<Vec<_>, _>>() {
        Ok(sources) => {
            let mut statuses = sources.iter().map(|source| run_script(session, source, arguments.format));
            statuses.find_map(Result::err).unwrap_or(Status::Success)
        }
        Err(unreadable) => trouble(&unreadable.to_string()),
    }
}

fn read(input: Input) -> Result<Source, Unreadable> {
    match input {
        Input::Queries(text) => Ok(Source::new(None, text)),
        Input::File(path) if path == Path::new("-") => {
            let mut bytes = Vec::new();
            Source::decode("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        }
        Input::File(path) => Source::read(&path),
    }
}

/// Fails with the status to end on, if no further script should run.
fn run_script(session: &mut Session, source: &Source, format: Option<Format>) -> Result<(), Status> {
    console::run(session, source, format, None).map(drop).map_err(|failure| match failure {
        _ if failure.is_interruption() => Status::Interrupted,
        Failure::Output(error) => cannot_write(&error),
        Failure::Errors(errors) => {
            errors.into_iter().for_each(|error| console::show_problem(&cookbook::advise(error, source), source));
            Status::QueryFailed
        }
    })
}

/// The main thread may be blocked on a pipe, so the handler ends the process itself if need be.
fn exit_on_ctrl_c(canceller: Canceller) {
    let handler = move || {
        canceller.cancel();
        std::thread::sleep(LAST_MOMENT);
        std::process::exit(Status::Interrupted as i32);
    };
    // Without the handler, Ctrl-C still ends the process.
    ctrlc::set_handler(handler).unwrap_or_default();
}

/// A reader that has seen enough, such as `head`, is no fault.
fn cannot_write(error: &io::Error) -> Status {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Status::Success,
        _ => trouble(&format!("cannot write the results: {error}")),
    }
}

fn trouble(message: &str) -> Status {
    console::show_error(message);
    Status::Trouble
}
