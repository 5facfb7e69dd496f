//! `soliterm klondike replay`: checks a file of moves.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::{DEAL, Stock, deals};
use crate::cli::Style;
use crate::cli::output::{Failure, print, print_json, report_faults, with_notes};
use crate::engine::game::Game;
use crate::engine::movefile::{OnFault, ReadAs, Reading, own_start};
use crate::engine::text::{MAX_FILE, count};
use crate::engine::turn::{Outcome, Status};
use crate::games::klondike::position::Position;
use crate::games::klondike::start::{DealName, Start};
use crate::games::klondike::visible::Rules;
use crate::games::klondike::{dealfile, score, words};
use crate::host::local::files;

#[derive(Args)]
pub struct Replay {
    #[arg(help = DEAL)]
    deal: String,
    /// A file of moves or a log, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    stock: Stock,
    /// Report each bad token in the file, and carry on
    #[arg(long)]
    skip_invalid: bool,
}

impl Replay {
    pub fn run(self, style: Style) -> Result<(), Failure> {
        let given = deals::read(std::slice::from_ref(&self.deal), self.stock.rules())?;
        let first = dealfile::only(&given)?.position(self.stock.rules());
        let on_fault = if self.skip_invalid { OnFault::Skip } else { OnFault::Stop };
        let reading = match self.read(&first, &self.file) {
            Ok((start, text)) => start.read(&text, &ReadAs { on_fault, notation: None }),
            Err(why) => Reading::refused(&first, why),
        };
        show(&reading, style)?;
        report_faults(&reading, on_fault)
    }

    /// The file's text, and what to play it from. A log knows its own rules, and which deal `daily` was.
    fn read(&self, first: &Position, file: &Path) -> Result<(Position, String), Failure> {
        let text = files::read_text(file, MAX_FILE)?;
        let is_daily = self.deal.parse() == Ok(DealName::Daily);
        let fits = |logged: &Start| {
            let dealt =
                logged.deal.as_ref().and_then(DealName::deal).map(|deal| Position::new(deal, self.stock.rules()));
            dealt.is_some_and(|dealt| dealt == *first || is_daily && logged.day.is_some())
        };
        let Some(logged) = own_start(&text, fits)? else { return Ok((first.clone(), text)) };
        let (draw, passes) = (self.stock.draw.unwrap_or(logged.rules.draw), self.stock.passes.or(logged.rules.passes));
        Ok((Position::begin(&Start { rules: Rules { draw, passes }, ..logged })?, text))
    }
}

fn show(Reading { moves, end, faults, notes, .. }: &Reading<Position>, style: Style) -> Result<(), Failure> {
    let (seen, is_stuck) = (end.visible(), end.status() == Status::Over(Outcome::Stuck));
    if style.json {
        let result = json!({
            "moves": moves.len(), "home": seen.cards_home(), "won": seen.is_won(), "stuck": is_stuck,
            "score": end.points(), "vegas": score::vegas(seen), "errors": faults,
        });
        return print_json(&with_notes(result, notes));
    }
    let ending = match () {
        () if seen.is_won() => " The game is won.",
        () if is_stuck => " No useful move is left.",
        () => "",
    };
    let (moves, home) = (count(moves.len(), "move"), count(seen.cards_home(), "card"));
    print(format!("{}{moves}, {home} home, scoring {}.{ending}", words::layout(seen), end.score_text()))
}
