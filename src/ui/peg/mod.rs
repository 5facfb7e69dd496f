//! Peg solitaire on screen.

mod board;
mod picker;
mod words;

use ratatui_core::layout::Rect;

pub use self::board::in_text;
pub(super) use self::picker::shorthand;
use super::canvas::{Canvas, Spot};
use super::context::{Context, Go};
use super::help::Manual;
use super::menu::Menu;
use super::view::{BREAK, Ending, Fact, Layout, Marks, Pick, View};
use crate::engine::game::{Game, Refusal};
use crate::engine::history::History;
use crate::engine::movefile::{OnFault, Reading};
use crate::engine::options::Options;
use crate::engine::stats::Stats;
use crate::engine::text::count;
use crate::games::peg::board::{Board, Lattice};
use crate::games::peg::hole::{Hole, Jump};
use crate::games::peg::notation::{self, Notation};
use crate::games::peg::position::{IllegalJump, Position};
use crate::games::peg::{catalog, grid, movefile};
use crate::term::event::Arrow;

/// A spot is a hole's index on the board.
pub(super) struct PegView;

fn on_board(name: &str) -> Options {
    Options::new(Position::NAME).with("board", name)
}

/// The board that most published solutions are for.
pub(super) fn classic() -> Options {
    on_board("english")
}

/// The lowest level that the player has not won.
pub(super) fn next_rung(stats: &Stats) -> &'static catalog::Named {
    let mut levels = std::iter::successors(catalog::find("level0"), |level| catalog::next_level(level.name));
    let is_unwon = |level: &&catalog::Named| stats.row(Position::NAME, level.name).wins() == 0;
    levels.clone().find(is_unwon).or(levels.next()).unwrap_or(&catalog::NAMED[0])
}

/// The instructions before any game has started.
pub(super) fn default_manual() -> Manual {
    let start = Position::start(&on_board(catalog::DEFAULT)).expect("the default board is valid");
    words::manual(&start)
}

fn neighbour(board: &Board, from: Spot, arrow: Arrow) -> Spot {
    let place = |hole: &Hole| (hole.col, hole.row);
    arrow.nearest(place(&board.holes()[from]), board.holes().iter().map(place)).unwrap_or(from)
}

impl View for PegView {
    type Game = Position;

    const TITLE: &'static str = "Peg solitaire";
    const MENU_ITEM: (&'static str, &'static str) = ("More peg boards", "English, triangle, a daily puzzle");
    const LEFT: &'static str = "Pegs";
    const MAIN_OPTION: &'static str = "board";

    fn resolve(options: &Options, cx: &mut Context) -> Options {
        catalog::resolve(options, cx.now, &mut cx.rng)
    }

    fn new(_: &Options) -> Result<Self, String> {
        Ok(Self)
    }

    fn menu(_: &Options, cx: &Context) -> Menu {
        picker::menu(cx)
    }

    fn start_in(text: &str) -> Option<Result<Options, String>> {
        grid::looks_like_board(text).then(|| grid::read(text).map(|board| on_board(&grid::write_id(&board))))
    }

    fn again(options: &Options) -> Options {
        if options.get("board").is_some_and(|name| name.starts_with("random")) {
            on_board("random")
        } else {
            options.clone()
        }
    }

    fn subtitle(options: &Options) -> String {
        catalog::title(options)
    }

    fn variant(options: &Options) -> String {
        let name = options.get("board").unwrap_or_default();
        match catalog::find(name) {
            _ if options.get("empty").or(options.get("finish")).is_some() => "custom",
            Some(named) => named.name,
            None if options.get("day").is_some() => "daily",
            None if name.starts_with("random") => "random",
            None => "custom",
        }
        .to_owned()
    }

    fn record(variant: &str) -> Option<usize> {
        catalog::find(variant)?.record
    }

    fn manual(game: &Position) -> Manual {
        words::manual(game)
    }

    fn welcome(&self, game: &Position) -> String {
        words::welcome(game)
    }

    fn progress(history: &History<Position>) -> String {
        count(history.now().pegs_left(), "peg")
    }

    fn facts(&self, history: &History<Position>, layout: Layout) -> Vec<Fact> {
        let game = history.now();
        let pegs = ("Pegs left", game.pegs_left().to_string());
        let turns = ("Turns taken", game.jumps().to_string());
        let moves = ("Moves", game.moves().to_string());
        let open = ("Jumps open", game.open_jumps().count().to_string());
        let goal = ("Goal", game.board().goal_text());
        if layout == Layout::Narrow {
            vec![pegs, moves, open, BREAK, turns, goal]
        } else {
            let caveat = words::warning(game).map(|_| ("", "(ruled out)".to_owned()));
            [pegs, turns, moves, open, BREAK, goal].into_iter().chain(caveat).collect()
        }
    }

    fn draw(&self, game: &Position, marks: &Marks<Jump>, canvas: &mut Canvas, area: Rect) {
        board::draw(game, marks, canvas, area);
    }

    fn text(game: &Position) -> String {
        in_text(game)
    }

    fn describe(before: &Position, jump: Jump, _: &Position) -> String {
        words::describe(before.board(), jump)
    }

    fn example(&self, game: &Position) -> Option<String> {
        game.open_jumps().next().map(|jump| notation::shortest(game, jump))
    }

    fn ending(&self, history: &History<Position>, options: &Options) -> Option<Ending> {
        words::ending(history.now(), options)
    }

    fn named(game: &Position, typed: &str) -> Option<Spot> {
        let hole = match game.board().lattice {
            Lattice::Square => notation::leading_hole(typed)?.0,
            Lattice::Triangle => notation::hole(game.board(), typed.split(['-', ' ']).next()?).ok()?,
        };
        game.board().index(hole).filter(|_| game.has_peg(hole))
    }

    fn read_out(game: &Position, spot: Spot) -> String {
        let hole = game.board().holes()[spot];
        format!("{}, {}", game.board().name(hole), if game.has_peg(hole) { "peg" } else { "empty" })
    }

    fn home(game: &Position) -> Spot {
        game.board().holes().len() / 2
    }

    fn step(game: &Position, from: Spot, arrow: Arrow) -> Spot {
        neighbour(game.board(), from, arrow)
    }

    fn push(game: &Position, selected: Spot, arrow: Arrow) -> Option<Spot> {
        let (board, (dx, dy)) = (game.board(), arrow.step());
        let from = board.holes()[selected];
        if board.lattice == Lattice::Square || dy == 0 {
            return board.index(Jump::towards(from, (dx, dy)).to);
        }
        // Up and down each stand for two ways on the triangle. If both are open, the cursor chooses.
        let open: Vec<_> = game.jumps_from(from).filter(|jump| jump.to.row - from.row == 2 * dy).collect();
        if let [only] = open[..] { board.index(only.to) } else { None }
    }

    fn pick(&mut self, game: &Position, selected: Option<Spot>, spot: Spot) -> Option<Pick<Jump>> {
        let board = game.board();
        let (hole, name) = (board.holes()[spot], board.name(board.holes()[spot]));
        Some(match selected {
            Some(from) if from == spot => return None,
            _ if game.jumps_from(hole).next().is_some() => Pick::Select(spot, format!("Picked {name}. Where to?")),
            Some(from) => Pick::Play(Jump { from: board.holes()[from], to: hole }),
            None if game.has_peg(hole) => Pick::Refuse(Refusal::Move(format!("the peg in {name} has no jump"))),
            None => Pick::Refuse(Refusal::illegal(IllegalJump::NoPeg(name))),
        })
    }

    fn command(word: &str, rest: &str, game: &Position, options: &Options, cx: &mut Context) -> bool {
        let name = options.get("board").unwrap_or_default();
        match (word, catalog::next_level(name)) {
            ("next", Some(level)) => cx.go(Go::Start(on_board(level.name))),
            ("empty", _) if rest.is_empty() || notation::hole(game.board(), rest).is_ok() => {
                cx.go(Go::Run(format!("empty {name}")));
                cx.go(Go::Run(rest.to_owned()));
            }
            _ => return false,
        }
        true
    }

    fn read(game: &Position, text: &str, notation: Option<&str>, on_fault: OnFault) -> Reading<Position> {
        match notation.map(Notation::named).transpose() {
            Ok(notation) => movefile::read(game, text, notation, on_fault),
            Err(why) => Reading::refused(game, why),
        }
    }
}
