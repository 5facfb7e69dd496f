//! Six Men's Morris on screen.

mod board;
mod editor;
mod words;

use ratatui_core::layout::Rect;

use self::board::Scene;
use self::editor::Editor;
use super::canvas::{Canvas, Spot};
use super::context::Context;
use super::help::Manual;
use super::menu::{Item, Menu};
use super::view::{Ending, Fact, Layout, Marks, Pick, View};
use crate::engine::game::{Game, Refusal};
use crate::engine::history::History;
use crate::engine::options::Options;
use crate::engine::text::{count, sentence};
use crate::games::morris::board::{Colour, Point, Points};
use crate::games::morris::opponent::OPPONENTS;
use crate::games::morris::position::Position;
use crate::games::morris::setup::Setup;
use crate::games::morris::state::Move;
use crate::term::event::Arrow;

/// A spot is a point's index.
pub(super) struct MorrisView {
    computer: Option<Colour>,
    /// A move that makes a mill, and the discs that it may take, while the player chooses one.
    mill: Option<(Move, Points)>,
}

impl MorrisView {
    /// Plays a step, unless it makes a mill: then a disc must be chosen first.
    fn step_to(&mut self, game: &Position, from: Option<Point>, to: Point) -> Pick<Move> {
        let mv = Move { from, to, takes: None };
        match game.check_step(from, to) {
            Ok(0) | Err(_) => Pick::Play(mv),
            Ok(takeable) => {
                self.mill = Some((mv, takeable));
                Pick::Prompt(format!("A mill! {}", sentence(&words::take_one(takeable))))
            }
        }
    }
}

impl View for MorrisView {
    type Game = Position;

    const TITLE: &'static str = "Six Men's Morris";
    const MENU_ITEM: (&'static str, &'static str) = ("Six Men's Morris", "against a friend or the computer");
    const LEFT: &'static str = "";
    const MAIN_OPTION: &'static str = "position";
    const SETTINGS: &'static [&'static str] = &["opponent", "colour", "rules"];
    const INCIDENTAL: Option<&'static str> = Some("first");
    const BLANK_IF_UNSAVED: bool = true;

    fn resolve(options: &Options, cx: &mut Context) -> Options {
        let options = options.clone().or("opponent", "easy").or("colour", "red").or("rules", "standard");
        let options = match options.get("position") {
            Some(_) => options.without("first"),
            None => options.or("first", Colour::NAMES[cx.rng.below(2)].0),
        };
        let options = if options.get("opponent") == Some("human") { options.without("colour") } else { options };
        options.only(&["position", "opponent", "colour", "rules", "first"]).in_lower_case()
    }

    fn new(options: &Options) -> Result<Self, String> {
        let player = options.choice("colour", &Colour::NAMES)?;
        Ok(Self { computer: options.choice("opponent", &OPPONENTS)?.map(|_| player.other()), mill: None })
    }

    fn menu(options: &Options, _: &Context) -> Menu {
        let chosen = options.only(&["colour", "rules", "first"]);
        let play = |label, detail, opponent| Item::starting(label, detail, &chosen.clone().with("opponent", opponent));
        let mut items = vec![
            play("Play easy", "misses most of your threats", "easy"),
            play("Play medium", "looks three moves ahead", "medium"),
            play("Play hard", "looks eleven moves ahead", "hard"),
            play("Play perfect", "cannot be beaten", "perfect"),
            play("Two players", "at one keyboard", "human"),
            Item::setting("Your colour", &chosen, "colour", &["red", "blue"]),
            Item::setting("First move", &chosen, "first", &["random", "red", "blue"]),
            Item::setting("Rules", &chosen, "rules", &["standard", "late-mills"]),
        ];
        let edit = play("Set up a position", "in the editor", "human");
        items.push(Item { line: edit.line + " then=edit", ..edit });
        Menu::new(Self::TITLE, items)
    }

    fn start_in(text: &str) -> Option<Result<Options, String>> {
        Setup::find(text).map(|setup| Ok(Options::new(Position::NAME).with("position", setup?)))
    }

    fn again(options: &Options) -> Options {
        options.only(Self::SETTINGS)
    }

    fn subtitle(options: &Options) -> String {
        let late = if options.get("rules") == Some("late-mills") { ", late mills" } else { "" };
        match options.get("opponent").unwrap_or("human") {
            "human" => format!("Morris for two{late}"),
            level => format!("Morris v {level}{late}"),
        }
    }

    fn variant(options: &Options) -> String {
        let opponent = options.get("opponent").unwrap_or("human");
        if options.get("position").is_some() { "set-up" } else { opponent }.to_owned()
    }

    fn manual(game: &Position) -> Manual {
        words::manual(game)
    }

    fn welcome(&self, game: &Position) -> String {
        let you = self.computer.map_or(String::new(), |computer| format!("You are {}. ", computer.other()));
        format!("{you}{} moves first.", game.turn())
    }

    fn progress(history: &History<Position>) -> String {
        count(history.at(), "turn")
    }

    fn facts(&self, history: &History<Position>, layout: Layout) -> Vec<Fact> {
        words::facts(history, self.computer, layout)
    }

    fn draw(&self, game: &Position, marks: &Marks<Move>, canvas: &mut Canvas, area: Rect) {
        let mut scene = Scene { setup: game.setup(), threatened: 0, targets: 0 };
        if let Some((mv, takeable)) = self.mill {
            mv.from.inspect(|&from| scene.setup.set(from, None));
            scene.setup.set(mv.to, Some(game.turn()));
            scene.threatened = takeable;
        } else if let Some(from) = marks.selected.map(Point::nth).filter(|from| from.is_in(game.state().mine)) {
            scene.targets = from.neighbours() & game.state().empty();
        }
        scene.draw(marks, canvas, area);
    }

    fn text(game: &Position) -> String {
        board::in_text(&game.setup())
    }

    fn describe(before: &Position, mv: Move, _: &Position) -> String {
        words::describe(before.turn(), mv)
    }

    fn example(&self, game: &Position) -> Option<String> {
        match self.mill {
            Some((_, takeable)) => Some(format!("x{}", Point::nth(takeable.trailing_zeros() as usize))),
            None => game.legal_moves().first().map(Move::to_string),
        }
    }

    fn ending(&self, history: &History<Position>, _: &Options) -> Option<Ending> {
        words::ending(history, self.computer)
    }

    fn named(game: &Position, typed: &str) -> Option<Spot> {
        let point: Point = typed.get(..2)?.parse().ok()?;
        point
            .is_in(if game.state().is_placing() { game.state().empty() } else { game.state().mine })
            .then(|| point.index())
    }

    fn read_out(game: &Position, spot: Spot) -> String {
        board::read_out(&game.setup(), Point::nth(spot))
    }

    fn home(_: &Position) -> Spot {
        board::HOME
    }

    fn step(_: &Position, from: Spot, arrow: Arrow) -> Spot {
        board::towards(Point::nth(from), arrow).index()
    }

    fn push(_: &Position, selected: Spot, arrow: Arrow) -> Option<Spot> {
        board::along_line(Point::nth(selected), arrow).map(Point::index)
    }

    fn pick(&mut self, game: &Position, selected: Option<Spot>, spot: Spot) -> Option<Pick<Move>> {
        let point = Point::nth(spot);
        Some(match (self.mill, selected, game.check_disc(point)) {
            (Some((mv, _)), ..) => Pick::Play(Move { takes: Some(point), ..mv }),
            _ if game.state().is_placing() => self.step_to(game, None, point),
            (_, Some(from), _) if from == spot => return None,
            (.., Ok(())) if point.neighbours() & game.state().empty() == 0 => {
                Pick::Refuse(Refusal::Move(format!("the disc on {} has nowhere to go", point.name())))
            }
            (.., Ok(())) => Pick::Select(spot, format!("Picked {}. Where to?", point.name())),
            (_, Some(from), _) => self.step_to(game, Some(Point::nth(from)), point),
            (_, None, Err(why)) => Pick::Refuse(Refusal::illegal(why)),
        })
    }

    fn pick_typed(&mut self, game: &Position, line: &str) -> Option<Pick<Move>> {
        match (self.mill, line.trim_start_matches(['x', 'X', ' ']).parse::<Point>()) {
            (Some((mv, _)), Ok(taken)) => Some(Pick::Play(Move { takes: Some(taken), ..mv })),
            (Some((_, takeable)), _) if !line.contains(['x', 'X']) => {
                Some(Pick::Refuse(Refusal::Move(format!("first {}", words::take_one(takeable)))))
            }
            _ => {
                let Move { from, to, .. } = line.parse::<Move>().ok().filter(|mv| mv.takes.is_none())?;
                Some(self.step_to(game, from, to))
            }
        }
    }

    fn reset(&mut self) -> bool {
        self.mill.take().is_some()
    }

    fn is_waiting(&self, game: &Position) -> bool {
        self.computer == Some(game.turn()) && game.end().is_none()
    }

    fn command(word: &str, _: &str, game: &Position, options: &Options, cx: &mut Context) -> bool {
        if word == "edit" {
            Editor::open(game.setup(), Self::again(options), cx);
        }
        word == "edit"
    }
}
