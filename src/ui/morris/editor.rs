//! The editor's draft of a Morris position: any discs anywhere, until nothing is wrong with it and play starts.

use std::convert::Infallible;

use ratatui_core::layout::Rect;

use super::board::{self, Scene};
use super::{cursor, speech};
use crate::engine::game::Game;
use crate::engine::start::AnyStart;
use crate::engine::text::sentence;
use crate::games::morris::board::Point;
use crate::games::morris::colour::Colour;
use crate::games::morris::opponent::Opponent;
use crate::games::morris::position::Position;
use crate::games::morris::setup::Setup;
use crate::games::morris::start::Start;
use crate::term::event::Arrow;
use crate::ui::kit::canvas::{Canvas, Spot, is_narrow, split_top};
use crate::ui::kit::chrome::Button;
use crate::ui::kit::context::Context;
use crate::ui::kit::draft::{Draft, DraftControls, DraftView, EditorWords, Request, Response};
use crate::ui::kit::intent::{Action, Intent};
use crate::ui::play::sharing;
use crate::ui::play::view::Marks;

#[derive(Clone, Copy)]
pub struct PositionDraft {
    setup: Setup,
    /// The opponent and the rules for the game that follows.
    start: Start,
    /// Once faults have kept it from being played, those that remain are told and marked.
    is_checking: bool,
}

pub enum Edit {
    Cycle(Point),
    Put(Vec<Point>, Option<Colour>),
    Turn(Colour),
    Hands([u8; 2]),
    Opponent(Opponent),
    Clear,
}

impl PositionDraft {
    pub fn of(start: Start) -> Self {
        Self { setup: start.setup(), start, is_checking: false }
    }

    /// Each side's, at the start of a game.
    fn discs(&self) -> u8 {
        self.setup.board.discs()
    }

    fn as_start(&self) -> Start {
        Start { position: Some(self.setup), ..self.start }
    }

    /// A hand gives up a disc that would be one too many. While discs are being placed and neither side has lost any, a
    /// disc that leaves the board goes back to its hand. That depends only on the position, so a reload changes
    /// nothing.
    fn put(&mut self, point: Point, disc: Option<Colour>, cursor: &mut Spot) {
        let has_every_disc = Colour::BOTH.iter().all(|&colour| self.setup.total(colour) >= usize::from(self.discs()));
        let is_placing = has_every_disc && self.setup.hands != [0, 0];
        let most = self.discs();
        *cursor = point.index();
        self.setup.set(point, disc);
        for (hand, discs) in self.setup.hands.iter_mut().zip(self.setup.discs) {
            let off_board = most.saturating_sub(discs.count_ones() as u8);
            *hand = if is_placing { off_board } else { off_board.min(*hand) };
        }
    }

    fn check(&self) -> Result<(), String> {
        let setup = self.setup;
        let mut reasons: Vec<_> =
            setup.check().err().into_iter().flatten().map(|fault| sentence(&fault.reason)).collect();
        // A finished game can be loaded, but is nothing to start play from.
        if setup.total(setup.turn) == 2 {
            reasons.push(format!("{} has 2 discs; play needs 3.", setup.turn));
        } else if Position::begin(&self.as_start()).is_ok_and(|position| position.legal_moves().is_empty()) {
            reasons.push(format!("{} cannot move, so this game is already over.", setup.turn));
        }
        if reasons.is_empty() { Ok(()) } else { Err(format!("Not playable yet. {}", reasons.join(" "))) }
    }
}

impl Draft for PositionDraft {
    type Edit = Edit;
    type BadEdit = Infallible;

    fn start(&self) -> AnyStart {
        self.as_start().into()
    }

    fn fresh_start(&self) -> AnyStart {
        Start { position: None, ..self.start }.into()
    }

    fn has_same_content(&self, other: &Self) -> bool {
        self.as_start() == other.as_start()
    }

    fn apply(&mut self, edit: &Edit, cursor: &mut Spot) -> Result<(), Infallible> {
        match *edit {
            Edit::Cycle(point) => {
                let next = match self.setup.disc(point) {
                    None => Some(Colour::Red),
                    Some(Colour::Red) => Some(Colour::Blue),
                    Some(Colour::Blue) => None,
                };
                self.put(point, next, cursor);
            }
            Edit::Put(ref points, disc) => points.iter().for_each(|&point| self.put(point, disc, cursor)),
            Edit::Turn(turn) => self.setup.turn = turn,
            Edit::Hands(hands) => self.setup.hands = hands,
            Edit::Opponent(opponent) => self.start.opponent = opponent,
            Edit::Clear => (self.setup.discs, self.setup.hands) = ([0, 0], [0, 0]),
        }
        Ok(())
    }

    fn remark(&self) -> Result<String, String> {
        if self.is_checking { self.check().map(|()| "It can be played now.".to_owned()) } else { Ok(String::new()) }
    }

    fn fulfil(&mut self, request: Request, cx: &mut Context) -> Result<Response, String> {
        self.is_checking = true;
        self.check()?;
        Ok(match request {
            Request::Play => Response::Play(None),
            Request::Challenge => Response::Challenge,
            // Hints are off in a room.
            Request::Check if self.start.opponent == Opponent::Friend => Response::Play(None),
            Request::Check => Response::Play(Some(Action::Analyze)),
            Request::Save => Response::Play(Some(Action::Save)),
            Request::Share => {
                sharing::share(&self.as_start(), cx);
                Response::Done
            }
        })
    }
}

impl DraftControls for PositionDraft {
    fn spots(&self) -> usize {
        self.setup.board.point_count()
    }

    fn initial_cursor(&self) -> Spot {
        cursor::HOME
    }

    fn step(&self, from: Spot, arrow: Arrow) -> Spot {
        cursor::towards(self.setup.board.nth(from), arrow).index()
    }

    fn on_press(&self, spot: Spot) -> Edit {
        Edit::Cycle(self.setup.board.nth(spot))
    }

    fn on_delete(&self, spot: Spot) -> Edit {
        Edit::Put(vec![self.setup.board.nth(spot)], None)
    }

    fn read(&self, words: &[&str]) -> Option<Result<Edit, String>> {
        let colour = |word: &str| Colour::BOTH.into_iter().find(|colour| colour.word() == word);
        let hand = |word: &str| word.parse().ok().filter(|&discs: &u8| discs <= self.discs());
        Some(match *words {
            ["clear"] => Ok(Edit::Clear),
            ["turn", word] => Ok(Edit::Turn(colour(word)?)),
            ["hand", red, blue] => Ok(Edit::Hands([hand(red)?, hand(blue)?])),
            ["opponent", word] => Ok(Edit::Opponent(Opponent::NAMES.into_iter().find(|&(name, _)| name == word)?.1)),
            [word @ ("red" | "blue" | "clear" | "delete"), ref names @ ..] if !names.is_empty() => {
                let points = names.iter().map(|name| self.setup.board.read_point(name)).collect::<Result<_, _>>();
                points.map(|points| Edit::Put(points, colour(word))).map_err(|why| why.to_string())
            }
            [name] => Ok(Edit::Cycle(self.setup.board.read_point(name).ok()?)),
            _ => return None,
        })
    }

    fn settings(&self, is_narrow: bool) -> Vec<Button> {
        let Setup { hands: [red, blue], turn, .. } = self.setup;
        let fewer = |hand: u8| hand.checked_sub(1).unwrap_or(self.discs());
        let opponents = Opponent::ALL.into_iter().cycle();
        let next = opponents.skip_while(|&other| other != self.start.opponent).nth(1).unwrap_or(Opponent::Human);
        let (hand, against) = if is_narrow { ("+", "vs") } else { ("hand: ", "Opponent:") };
        let settings = [
            (format!("Turn: {:4}", turn.to_string()), Edit::Turn(turn.other())),
            (format!("● {hand}{red}"), Edit::Hands([fewer(red), blue])),
            (format!("■ {hand}{blue}"), Edit::Hands([red, fewer(blue)])),
            (format!("{against} {:7}", self.start.opponent_name()), Edit::Opponent(next)),
        ];
        settings.map(|(label, edit)| Button::new("", label, Intent::custom(edit))).into()
    }

    fn buttons() -> Vec<Button> {
        vec![
            Button::new("play", "", Intent::custom(Request::Play)),
            Button::new("analyze", "", Intent::custom(Request::Check)),
            Button::new("clear", "", Intent::custom(Edit::Clear)),
        ]
    }
}

impl DraftView for PositionDraft {
    const WORDS: EditorWords = EditorWords {
        title: "Morris editor",
        pointed: "Click or Enter turns a point red, blue, then empty.",
        touched: "A tap turns a point red, blue, then empty.",
        typed: "red a1, blue b4, clear a1, turn blue, hand 2 2, opponent hard.",
        noun: "set-up",
        commands: &[
            ("red a1 b2", "Put red discs there; blue b4 works alike"),
            ("clear a1", "Empty that point"),
            ("clear", "Empty the board and both hands"),
            ("turn blue", "Choose who is to move"),
            ("hand 2 2", "Set the discs that Red and Blue have yet to place"),
            ("opponent hard", "Choose who plays against you"),
            ("analyze", "Start a game from it, with every move's value shown, which counts as help"),
            ("save", "Start a game from it, and write that to a file"),
        ],
    };

    fn draw(&self, cursor: Spot, canvas: &mut Canvas, room: Rect) {
        let faults = self.setup.check().err().filter(|_| self.is_checking).unwrap_or_default();
        let threatened = faults.iter().fold(0, |all, fault| all | fault.discs);
        // On the smallest screens, the board leaves room for the list of faults.
        let spared = if is_narrow(room) { 3 } else { 0 };
        let room = split_top(room, room.height.saturating_sub(spared).max(board::least_rows(self.setup.board))).0;
        Scene { setup: self.setup, threatened, targets: 0 }.draw(
            &Marks { cursor: Some(cursor), ..Marks::default() },
            canvas,
            room,
        );
    }

    fn drawing(&self) -> String {
        board::in_text(&self.setup)
    }

    fn settings_in_words(&self) -> String {
        let Setup { hands: [red, blue], turn, .. } = self.setup;
        let opponent = self.start.opponent_name();
        format!("Turn: {turn}   In hand: Red {red}, Blue {blue}   Opponent: {opponent}")
    }

    fn read_out(&self, spot: Spot) -> String {
        speech::read_out(&self.setup, self.setup.board.nth(spot))
    }

    fn read_position(&self, part: &str) -> Result<String, String> {
        speech::read(&self.setup, part)
    }
}
