//! A start and a file of moves, as the command line names them.

use std::path::Path;

use clap::Args;

use super::choices::Choices;
use crate::cli::output::{Failure, note, report_faults};
use crate::engine::game::Game;
use crate::engine::movefile::{OnFault, ReadAs, Reading, own_start};
use crate::engine::rng::Rng;
use crate::engine::start::{Start as _, StartContext};
use crate::engine::text::MAX_FILE;
use crate::games::peg::name::BoardName;
use crate::games::peg::notation::Notation;
use crate::games::peg::position::Position;
use crate::games::peg::start::Start;
use crate::host::local::files;
use crate::host::system;

#[derive(Args)]
pub struct Reader {
    /// Report each bad token in the file, and carry on
    #[arg(long)]
    skip_invalid: bool,
    /// Such as coordinates, letters, numbers, numbers-0 or row-column [default: detect it]
    #[arg(long, value_name = "N", value_parser = |name: &str| Notation::named(name).map(|_| name.to_owned()))]
    notation: Option<String>,
}

impl Reader {
    pub fn how(&self) -> ReadAs {
        ReadAs {
            on_fault: if self.skip_invalid { OnFault::Skip } else { OnFault::Stop },
            notation: self.notation.clone(),
        }
    }

    pub fn report(&self, reading: &Reading<Position>) -> Result<(), Failure> {
        report_faults(reading, self.how().on_fault)
    }
}

/// The start, and a file's moves played from it. An unreadable file is a fault of the reading.
pub fn read(
    board: &str,
    choices: &Choices,
    file: Option<&Path>,
    reader: &Reader,
) -> Result<(Start, Reading<Position>), Failure> {
    let given = choices.on(Some(board))?;
    let board = given.board.clone();
    let asked = given.resolved(&mut StartContext { today: system::today(), rng: &mut Rng::new(system::seed()) });
    let first = Position::begin(&asked)?;
    let text = match file.map(|file| files::read_text(file, MAX_FILE)) {
        Some(Ok(text)) => text,
        Some(Err(why)) => return Ok((asked, Reading::refused(&first, why))),
        None => {
            if board == BoardName::Random {
                note(format!("The puzzle is {}.", asked.board));
            }
            return Ok((asked, Reading::empty(&first)));
        }
    };
    // A log knows its own start, and which puzzle `random` or `daily` was.
    let is_open = matches!(board, BoardName::Random | BoardName::Today);
    let fits = |logged: &Start| is_open || logged.board().is_ok_and(|own| own.holes() == first.board().holes());
    let logged = if asked.empty.is_empty() { own_start(&text, fits) } else { Ok(None) };
    let start = match logged {
        Ok(Some(logged)) => {
            Start { finish: asked.finish.or(logged.finish), lattice: asked.lattice.or(logged.lattice), ..logged }
        }
        Ok(None) => asked,
        Err(why) => return Ok((asked, Reading::refused(&first, why))),
    };
    let reading = Position::begin(&start)?.read(&text, &reader.how());
    Ok((start, reading))
}
