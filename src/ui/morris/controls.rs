//! Placing, sliding and taking by arrows and clicks, and the words that only Morris has.

use super::{cursor, speech};
use crate::engine::game::Refusal;
use crate::engine::matches::Match;
use crate::engine::text::sentence;
use crate::games::morris::board::{Point, points};
use crate::games::morris::position::Position;
use crate::games::morris::state::Move;
use crate::term::event::Arrow;
use crate::ui::kit::canvas::Spot;
use crate::ui::kit::commands::Words;
use crate::ui::kit::intent::{Action, Intent};
use crate::ui::kit::theme::Appearance;
use crate::ui::play::view::{Controls, Held, Pick};

impl Controls for Position {
    fn initial_cursor(&self) -> Spot {
        cursor::HOME
    }

    fn step(&self, from: Spot, arrow: Arrow, _: Appearance) -> Spot {
        cursor::towards(Point::nth(from), arrow).index()
    }

    fn push(&self, held: Spot, arrow: Arrow) -> Option<Spot> {
        cursor::along_line(Point::nth(held), arrow).map(Point::index)
    }

    fn pick(&self, held: Held<Move>, spot: Spot) -> Pick<Move> {
        let point = Point::nth(spot);
        match (held, self.check_disc(point)) {
            (Held::Begun(mill), _) => Pick::Play(Move { takes: Some(point), ..mill }),
            _ if self.state().is_placing() => step_to(self, None, point),
            (Held::Piece(from), _) if from == spot => Pick::DROP,
            (_, Ok(())) if point.neighbours() & self.state().empty() == 0 => {
                Pick::Refuse(Refusal::Move(format!("the disc on {} has nowhere to go", point.name())))
            }
            (_, Ok(())) => {
                Pick::piece(spot, &point.name(), &speech::names(point.neighbours() & self.state().empty(), "or"))
            }
            (Held::Piece(from), _) => step_to(self, Some(Point::nth(from)), point),
            (Held::Nothing, Err(why)) => Pick::Refuse(Refusal::illegal(why)),
        }
    }

    fn pick_typed(&self, begun: Option<Move>, line: &str) -> Option<Pick<Move>> {
        match (begun, line.trim_start_matches(['x', 'X', ' ']).parse::<Point>()) {
            (Some(mill), Ok(taken)) => Some(Pick::Play(Move { takes: Some(taken), ..mill })),
            (Some(mill), _) if !line.contains(['x', 'X']) => {
                Some(Pick::Refuse(Refusal::Move(format!("first {}", take_one(self, mill)))))
            }
            _ => {
                // While discs are being placed, two points are two moves.
                let line = if self.state().is_placing() {
                    line
                } else {
                    &line.split_whitespace().collect::<Vec<_>>().join("-")
                };
                let Move { from, to, .. } = line.parse::<Move>().ok().filter(|mv| mv.takes.is_none())?;
                Some(step_to(self, from, to))
            }
        }
    }

    fn named(&self, typed: &str) -> Option<Spot> {
        let (point, state): (Point, _) = (typed.get(..2)?.parse().ok()?, self.state());
        point.is_in(if state.is_placing() { state.empty() } else { state.mine }).then(|| point.index())
    }

    fn command(_: &Match<Self>, words: &Words) -> Option<Intent> {
        (words.first == "edit" && words.rest.is_empty()).then_some(Intent::Act(Action::Edit))
    }
}

/// Plays a step, unless it makes a mill: then a disc must be chosen first.
fn step_to(game: &Position, from: Option<Point>, to: Point) -> Pick<Move> {
    let mv = Move { from, to, takes: None };
    match game.takeable(mv) {
        0 => Pick::Play(mv),
        _ => Pick::Hold(Held::Begun(mv), format!("A mill! {}", sentence(&take_one(game, mv)))),
    }
}

fn take_one(game: &Position, mill: Move) -> String {
    let names: Vec<_> = points(game.takeable(mill)).map(|point| point.to_string()).collect();
    format!("take a disc marked x: {}", names.join(", "))
}
