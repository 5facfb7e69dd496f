//! The daily puzzle on screen: the ways to it, its picture and its result.

use super::board;
use super::layout::{Labels, Outline};
use crate::engine::daily::{Date, Win};
use crate::engine::game::Game;
use crate::engine::matches::Match;
use crate::engine::par::Par;
use crate::engine::start::Start as _;
use crate::engine::text::count;
use crate::games::peg::coach::shape_of;
use crate::games::peg::graded;
use crate::games::peg::name::{BoardName, Series};
use crate::games::peg::position::Position;
use crate::games::peg::start::Start;
use crate::ui::kit::days::{Days, ParSearch};
use crate::ui::kit::picture::Picture;
use crate::ui::play::sharing::{self, SharedResult};
use crate::ui::play::view::Marks;

pub const DAYS: Days = Days {
    game: Start::GAME,
    title: "Daily puzzles",
    start: |day| Start::on(day.map_or(BoardName::Today, BoardName::daily)).into(),
    won_from: |day, win| won_from(day, win).into(),
    thumbnail: Some(thumbnail),
    par: Some(ParSearch::of::<Position>()),
    share: |day, win, par, cx| sharing::share_day(&won_from(day, win), result_of(day, win, par), cx),
};

/// The widest boards fit in this at the smallest scale.
const THUMBNAIL_WIDTH: u16 = 22;

/// Every win of a graded puzzle has a shape.
fn won_from(day: Date, win: Win) -> Start {
    Start::on(if win.shape.is_some() { BoardName::daily(day) } else { BoardName::Daily(day, Series::Numbered) })
}

fn thumbnail(day: Date) -> Option<(Picture, String)> {
    let game = Position::begin(&Start::on(BoardName::daily(day))).ok()?;
    let pegs = count(game.pegs_left(), "peg");
    let caption = graded::grade(day).map_or(pegs.clone(), |grade| format!("{pegs}, {grade}"));
    let outline = Outline { labels: Labels::None, ..Outline::of(game.board().lattice, game.board().holes()) };
    let picture = Picture::new(THUMBNAIL_WIDTH, outline.rows + 2, move |canvas, area| {
        board::draw(&game, &Marks::default(), outline, canvas, area);
    });
    Some((picture, caption))
}

/// There is one if the player has solved a daily puzzle.
pub fn result(game: &Match<Position>) -> Option<SharedResult> {
    let (day, attempt) = (game.start().day().filter(|_| game.is_won_here())?, game.history().attempt());
    attempt.id?;
    let (moves, shape) = (game.position().moves() as u32, shape_of(game.history().played()));
    Some(result_of(day, Win { moves, helped: attempt.helped, shape }, game.par()))
}

fn result_of(day: Date, Win { moves, helped, shape }: Win, par: Option<Par>) -> SharedResult {
    let par = par.map_or(String::new(), |par| format!(", par {} {}", par.moves, par.stars(moves, helped)));
    let help = if helped { " with help" } else { "" };
    SharedResult { text: format!("Soliterm daily {day}: {}{help}{par}", count(moves as usize, "move")), shape }
}
