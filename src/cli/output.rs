//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use crate::engine::game::Game;
use crate::engine::movefile::{OnFault, Reading};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Input(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// Bad input that has been explained already.
    #[error("bad input")]
    Reported,
}

impl From<String> for Failure {
    fn from(why: String) -> Self {
        Self::Input(why)
    }
}

/// Unlike `println!`, this does not panic on a closed pipe.
pub fn print(line: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string(value).map_err(io::Error::from)?)
}

pub fn note(line: impl Display) {
    let line = line.to_string();
    if !line.is_empty() {
        _ = writeln!(io::stderr(), "{line}");
    }
}

/// Adds a reader's notes to a result, if it has any.
pub fn with_notes(mut result: Value, notes: &[String]) -> Value {
    if !notes.is_empty() {
        result["notes"] = notes.into();
    }
    result
}

/// A line of moves, wrapped for reading.
pub fn wrapped(moves: &str) -> String {
    textwrap::fill(moves, textwrap::Options::new(78).word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// Prints a reading's notes and faults. The faults fail the command unless they were skipped as asked.
pub fn report_faults<G: Game>(
    Reading { faults, moves, notes, .. }: &Reading<G>,
    on_fault: OnFault,
) -> Result<(), Failure> {
    notes.iter().for_each(note);
    faults.iter().for_each(|fault| note(format!("soliterm: {fault}")));
    let were_skipped = on_fault == OnFault::Skip && !moves.is_empty() && faults.iter().all(|fault| fault.line > 0);
    if faults.is_empty() || were_skipped { Ok(()) } else { Err(Failure::Reported) }
}
