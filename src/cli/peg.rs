//! `soliterm peg`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::json;

use super::output::{Failure, note, print, print_json, wrapped};
use super::progress::Watcher;
use super::{PlayArgs, Style};
use crate::engine::game::Game;
use crate::engine::matches::Match;
use crate::engine::movefile::{OnFault, ReadAs, Reading, logged_start};
use crate::engine::rng::Rng;
use crate::engine::search::Verdict;
use crate::engine::start::{Chance, Start as _, from_pairs};
use crate::engine::text::{MAX_FILE, count, quote};
use crate::games::peg::notation::Notation;
use crate::games::peg::position::Position;
use crate::games::peg::solver::{self, OnLoss, Proof, Solution};
use crate::games::peg::start::{BoardName, Finish, Start};
use crate::games::peg::{catalog, grid};
use crate::host::local::{Launch, files};
use crate::host::system;
use crate::ui::app::Opening;
use crate::ui::kit::intent::{Action, Intent};
use crate::ui::play::Play;
use crate::ui::play::view::Drawing;

const BOARD: &str = "A name, a grid file, random, random:NUMBER, daily, or a Pegs game ID";

#[derive(Subcommand)]
pub enum Command {
    /// Play, skipping the title
    #[command(after_help = "Example:\n  soliterm peg play english --empty c1")]
    Play {
        #[arg(help = BOARD)]
        board: Option<String>,
        #[command(flatten)]
        holes: Holes,
        #[command(flatten)]
        play: PlayArgs,
        #[command(flatten)]
        reader: Reader,
    },
    /// List and draw the boards
    #[command(after_help = "Example:\n  soliterm peg boards")]
    Boards,
    /// Check a file of moves
    #[command(after_help = "Example:\n  soliterm peg replay english solution.txt")]
    Replay {
        #[arg(help = BOARD)]
        board: String,
        /// The moves, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        holes: Holes,
        #[command(flatten)]
        reader: Reader,
    },
    /// Find the best result
    #[command(after_help = "Example:\n  soliterm peg solve wiegleb --watch")]
    Solve(Solve),
}

#[derive(Args)]
pub struct Reader {
    /// Report each bad token in the file, and carry on
    #[arg(long)]
    skip_invalid: bool,
    /// directions, coordinates, letters, numbers or row-column [default: detect it]
    #[arg(long, value_name = "N", value_parser = |name: &str| Notation::named(name).map(|_| name.to_owned()))]
    notation: Option<String>,
}

#[derive(Args)]
pub struct Solve {
    #[arg(help = BOARD)]
    board: String,
    #[command(flatten)]
    holes: Holes,
    /// Solve from the position after these moves
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    reader: Reader,
    /// The most nodes to expand
    #[arg(long, value_name = "NODES", default_value_t = solver::DEFAULT_BUDGET)]
    budget: u64,
    /// Play the line on the board
    #[arg(long)]
    watch: bool,
}

#[derive(Args)]
pub struct Holes {
    /// Start with this hole empty instead; may be repeated
    #[arg(long, value_name = "HOLE", value_delimiter = ',')]
    empty: Vec<String>,
    /// Make the goal one peg on this hole, or on any
    #[arg(long, value_name = "HOLE|any")]
    finish: Option<String>,
}

pub fn run(command: Command, style: Style) -> Result<(), Failure> {
    match command {
        Command::Play { board, holes, play, reader } => {
            let has_choices = board.is_some() || !holes.empty.is_empty() || holes.finish.is_some();
            let start = holes.on(board.as_deref().map(name_board).transpose()?.unwrap_or_default())?;
            style.play(Launch { opening: play.opening(start, has_choices, reader.how())?, then: None })
        }
        Command::Boards => catalog::NAMED.iter().try_for_each(|named| list(named, style)),
        Command::Replay { board, file, holes, reader } => {
            let reading = read(&board, &holes, Some(&file), &reader)?.1;
            print_reading(&reading, style)?;
            reader.report(&reading)
        }
        Command::Solve(arguments) => solve(&arguments, style),
    }
}

fn name_board(argument: &str) -> Result<BoardName, String> {
    let path = Path::new(argument);
    if BoardName::is_one(argument) {
        argument.parse()
    } else if argument == "-" || path.exists() {
        let board = grid::read(&files::read_text(path, MAX_FILE)?).map_err(|why| files::refusal(path, why))?;
        Ok(BoardName::Drawn(board.into()))
    } else {
        Err(format!("{} is not a board or a file; soliterm peg boards lists the names", quote(argument)))
    }
}

impl Holes {
    fn on(&self, board: BoardName) -> Result<Start, String> {
        let empty = self.empty.iter().map(|hole| hole.parse()).collect::<Result<_, _>>()?;
        Ok(Start { board, empty, finish: self.finish.as_deref().map(str::parse::<Finish>).transpose()? })
    }
}

fn list(named: &catalog::Named, style: Style) -> Result<(), Failure> {
    let start = Position::new(named.board()?);
    let (holes, goal) = (start.board().holes().len(), start.board().goal_text());
    if style.json {
        print_json(&json!({ "name": named.name, "holes": holes, "pegs": start.pegs_left(), "goal": goal }))
    } else {
        print(format!("{}: {holes} holes. Goal: {goal}\n{}", named.name, start.text()))
    }
}

/// The start, and a file's moves played from it. An unreadable file is a fault of the reading.
fn read(
    board: &str,
    holes: &Holes,
    file: Option<&Path>,
    reader: &Reader,
) -> Result<(Start, Reading<Position>), String> {
    let board = name_board(board)?;
    let asked =
        holes.on(board.clone())?.settled(&mut Chance { date: system::now().date, rng: &mut Rng::new(system::seed()) });
    let first = Position::begin(&asked)?;
    let text = match file.map(|file| files::read_text(file, MAX_FILE)) {
        Some(Ok(text)) => text,
        Some(Err(why)) => return Ok((asked, Reading::refused(&first, why))),
        None => {
            if board == BoardName::Random {
                note(format!("The puzzle is {}.", asked.board));
            }
            return Ok((asked, Reading { moves: Vec::new(), end: first, faults: Vec::new() }));
        }
    };
    // A log knows its own start, and which puzzle `random` or `daily` was.
    let start = match logged_start(&text).transpose()? {
        Some(pairs) if asked.empty.is_empty() => {
            let is_open = matches!(board, BoardName::Random | BoardName::Today);
            let fits = |logged: &Start| is_open || logged.board().is_ok_and(|own| own.holes() == first.board().holes());
            let Some(logged) = from_pairs(&pairs).ok().filter(fits) else {
                return Ok((asked, Reading::refused(&first, format!("this is a log of another game: {pairs}"))));
            };
            Start { finish: asked.finish.or(logged.finish), ..logged }
        }
        _ => asked,
    };
    let reading = Position::begin(&start)?.read(&text, &reader.how());
    Ok((start, reading))
}

fn print_reading(Reading { end, faults, .. }: &Reading<Position>, style: Style) -> Result<(), Failure> {
    let pegs: Vec<_> = end.filled().map(|hole| end.board().spell(hole)).collect();
    if style.json {
        let (jumps, moves) = (end.jumps(), end.moves());
        print_json(
            &json!({ "jumps": jumps, "moves": moves, "pegs_left": pegs.len(), "pegs": pegs, "errors": faults }),
        )?;
    } else {
        let (jumps, moves, left) = (count(end.jumps(), "jump"), count(end.moves(), "move"), count(pegs.len(), "peg"));
        let places = if pegs.len() <= 5 { format!(": {}", pegs.join(", ")) } else { String::new() };
        let goal = if end.is_won() { " The goal is met." } else { "" };
        print(format!("{}{jumps} in {moves}. {left} left{places}.{goal}", end.text()))?;
    }
    Ok(())
}

impl Reader {
    fn how(&self) -> ReadAs {
        ReadAs {
            on_fault: if self.skip_invalid { OnFault::Skip } else { OnFault::Stop },
            notation: self.notation.clone(),
        }
    }

    /// Prints a reading's faults. They fail the command unless they were skipped as asked.
    fn report(&self, Reading { faults, moves, .. }: &Reading<Position>) -> Result<(), Failure> {
        faults.iter().for_each(|fault| note(format!("soliterm: {fault}")));
        let were_skipped = self.skip_invalid && !moves.is_empty() && faults.iter().all(|fault| fault.line > 0);
        if faults.is_empty() || were_skipped { Ok(()) } else { Err(Failure::Reported) }
    }
}

fn solve(arguments: &Solve, style: Style) -> Result<(), Failure> {
    let Solve { board, holes, load, reader, budget, watch } = arguments;
    let (start, reading) = read(board, holes, load.as_deref(), reader)?;
    reader.report(&reading)?;
    let Reading { moves, end, .. } = reading;
    let (solution, expanded, seconds) =
        Watcher::catching_interrupts()?.watch(*budget, None, |search| solver::solve(&end, OnLoss::FindFewest, search));
    let Solution { verdict, line, pegs_left, proof, generated } = &solution;
    if *watch && !style.json && !line.is_empty() {
        let game = Play::new(Match::<Position>::after(start, &[&moves[..], line].concat(), system::seed())?);
        let then = Some(Intent::Act(Action::Replay(Some(moves.len()))));
        style.watch(Launch { opening: Opening::Given(Box::new(game)), then })?;
    }
    if style.json {
        let line: Vec<_> = line.iter().map(|&jump| end.write(jump)).collect();
        return print_json(&json!({
            "verdict": verdict, "line": line, "pegs_left": pegs_left, "optimal": proof.is_some(),
            "expanded": expanded, "generated": generated, "seconds": seconds,
        }));
    }
    let goal = end.board().goal_text();
    let verdict = match verdict {
        Verdict::Win => format!("win: the goal, {goal}, is met"),
        Verdict::Loss => format!("loss: the goal, {goal}, is proved out of reach"),
        _ => format!("unknown: the search stopped before it reached the goal, {goal}"),
    };
    let proof = match proof {
        Some(Proof::Parity) => "proved best by parity",
        Some(Proof::Exhaustion) => "proved best by exhausting the search",
        None => "the best found",
    };
    let rate = expanded as f64 / seconds.max(1e-9);
    print(format!(
        "Verdict: {verdict}\nPegs left: {pegs_left}, {proof}\n\
         Nodes: {expanded} expanded, {generated} generated, {rate:.0} a second\nTime: {seconds:.3} s\n{}",
        wrapped(&end.write_line(line))
    ))
}
