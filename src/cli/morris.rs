//! `soliterm morris`.

use std::path::Path;

use clap::Subcommand;
use serde_json::json;

use super::output::note;
use super::output::{Failure, print, print_json};
use super::progress::ProgressMonitor;
use super::{PlayArgs, Style, one_of};
use crate::engine::game::Game;
use crate::engine::movefile::{ReadAs, logged_start};
use crate::engine::reading::notes::passed_over;
use crate::engine::reading::tokens::is_number;
use crate::engine::rng::Rng;
use crate::engine::room::{Entrance, Invitation};
use crate::engine::start::StartError;
use crate::engine::start::from_pairs;
use crate::engine::text::MAX_FILE;
use crate::engine::text::uncommented;
use crate::games::morris::board::Colour;
use crate::games::morris::coach::list;
use crate::games::morris::opponent::{Level, Opponent};
use crate::games::morris::oracle::Oracle;
use crate::games::morris::position::Position;
use crate::games::morris::setup::Setup;
use crate::games::morris::start::{First, Start};
use crate::games::morris::state::Rules;
use crate::games::morris::table::Table;
use crate::host::local::{Launch, files, remote};
use crate::ui::app::Opening;
use crate::ui::kit::intent::{Action, Intent};

#[derive(Subcommand)]
pub enum Command {
    /// Play
    #[command(after_help = "Example:\n  soliterm morris play --opponent hard --colour blue")]
    Play {
        /// Start from these 20 digits
        position: Option<String>,
        /// Who plays the other side [default: easy]
        #[arg(long, value_parser = one_of(&Opponent::NAMES))]
        opponent: Option<Opponent>,
        /// Your side against the computer or a friend [default: red]
        #[arg(long, alias = "color", value_parser = one_of(&Colour::NAMES))]
        colour: Option<Colour>,
        /// Who moves first [default: by chance]
        #[arg(long, value_name = "COLOUR", value_parser = one_of(&Colour::NAMES))]
        first: Option<Colour>,
        #[arg(long, help = RULES, value_parser = one_of(&Rules::NAMES))]
        rules: Option<Rules>,
        /// Where to make the room, for a friend
        #[arg(long, env = "SOLITERM_SERVER", value_name = "URL")]
        server: Option<String>,
        /// Open the editor
        #[arg(long)]
        edit: bool,
        #[command(flatten)]
        play: PlayArgs,
    },
    /// Take the seat that a friend has invited you to, or watch if it is taken
    #[command(
        after_help = "Example:\n  soliterm morris join 'https://example.org/#room=0123456789abcdef0123456789abcdef'"
    )]
    Join {
        /// The invitation
        link: String,
    },
    /// Give each position's value, its best move and the value of every move
    #[command(after_help = "Example:\n  soliterm morris solve 21111000200202011000")]
    Solve {
        /// 20 digits, a file of them, or a log
        #[arg(required = true, value_name = "POSITION")]
        positions: Vec<String>,
        #[arg(long, help = RULES, value_parser = one_of(&Rules::NAMES))]
        rules: Option<Rules>,
    },
}

const RULES: &str = "When mills count [default: standard]";

pub fn run(command: Command, style: Style) -> Result<(), Failure> {
    match command {
        Command::Play { position, opponent, colour, first, rules, server, edit, play } => {
            let has_choices = position.is_some() || opponent.is_some() || colour.or(first).is_some() || rules.is_some();
            let usual = Start::default();
            let start = Start {
                position: position.map(|digits| digits.parse()).transpose()?,
                opponent: opponent.unwrap_or(usual.opponent),
                colour: colour.unwrap_or(usual.colour),
                rules: rules.unwrap_or(usual.rules),
                first: first.map_or(First::Open, First::Chosen),
            };
            let opening = play.opening(start, has_choices, ReadAs::default())?;
            let server = server.as_deref().map(remote::page_address).transpose()?;
            style.play_through(Launch { opening, then: edit.then_some(Intent::Act(Action::Edit)) }, server)
        }
        Command::Join { link } => {
            let Invitation { name, server } = Invitation::read(&link)?;
            let server = remote::page_address(&server)?;
            let opening = Opening::Room(Invitation { name, server: server.clone() }, Entrance::Join);
            style.play_through(Launch { opening, then: None }, Some(server))
        }
        Command::Solve { positions, rules } => {
            let positions: Result<Vec<_>, _> = positions.iter().map(|text| read(text, rules)).collect();
            positions?.concat().iter().try_for_each(|position| solve(position, style))
        }
    }
}

/// The positions that one argument gives.
fn read(argument: &str, rules: Option<Rules>) -> Result<Vec<Position>, Failure> {
    let path = Path::new(argument);
    if is_number(argument) && !path.exists() {
        let position = read_digits(argument, rules).map_err(|why| Failure::usage(format!("{argument:.24}: {why}")));
        return Ok(vec![position?]);
    }
    read_file(&files::read_text(path, MAX_FILE)?, rules).map_err(|failure| failure.in_file(path))
}

/// A log, one position, or a position on each line.
fn read_file(text: &str, rules: Option<Rules>) -> Result<Vec<Position>, Failure> {
    if let Some(pairs) = logged_start(text) {
        let reading = begin(from_pairs(&pairs?)?, rules)?.read(text, &ReadAs::default());
        return match reading.faults.first() {
            Some(fault) => Err(Failure::usage(fault.to_string())),
            None => Ok(vec![reading.end]),
        };
    }
    if let Some(setup) = Setup::find(text) {
        return Ok(vec![begin_at(setup?, rules)?]);
    }
    let first_word = |line| uncommented(line).split([' ', '\t', ',', ';', '"']).find(|word| !word.is_empty());
    let words = text.lines().zip(1..).filter_map(|(line, number)| Some((first_word(line)?, number)));
    let (rows, titles): (Vec<_>, Vec<_>) = words.partition(|(word, _)| word.starts_with(|c: char| c.is_ascii_digit()));
    let title_lines: Vec<_> = titles.into_iter().map(|(_, number)| number).collect();
    passed_over("", &title_lines).into_iter().for_each(note);
    if rows.is_empty() {
        return Err(Failure::usage("there is no position in it"));
    }
    let read_row =
        |(word, number)| read_digits(word, rules).map_err(|why| Failure::usage(format!("line {number}: {why}")));
    rows.into_iter().map(read_row).collect()
}

fn read_digits(digits: &str, rules: Option<Rules>) -> Result<Position, StartError> {
    begin_at(digits.parse()?, rules)
}

fn begin_at(setup: Setup, rules: Option<Rules>) -> Result<Position, StartError> {
    begin(Start { position: Some(setup), ..Start::default() }, rules)
}

/// `rules` are the flag's, which come before the start's own.
fn begin(start: Start, rules: Option<Rules>) -> Result<Position, StartError> {
    Position::begin(&Start { rules: rules.unwrap_or(start.rules), ..start })
}

fn solve(position: &Position, style: Style) -> Result<(), Failure> {
    let (table, ..) = ProgressMonitor::default().watch(0, None, |search| Table::get(position.rules, search));
    let oracle = Oracle::new(table, position);
    let (value, moves) = (oracle.value().grade(), oracle.moves());
    let best = Level::Perfect.choose(&oracle, &mut Rng::new(0)).map(|mv| mv.to_string());
    if style.json {
        let moves = moves
            .iter()
            .map(|(mv, value)| json!({ "move": mv.to_string(), "verdict": value.verdict(), "plies": value.plies() }));
        let moves: Vec<_> = moves.collect();
        return print_json(&json!({ "verdict": value.verdict, "plies": value.plies, "best": best, "moves": moves }));
    }
    let best = best.map_or(String::new(), |best| format!(" Best move: {best}\n  {}", list(&moves)));
    print(format!("{}: {} {}.{best}", position.setup(), position.turn(), value.in_words()))
}
