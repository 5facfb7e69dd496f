//! Klondike on screen. Everything below this file is given only what the player has seen.

mod cards;
mod place;
mod table;

use ratatui_core::layout::Rect;

use self::place::Place;
use super::canvas::{Canvas, Spot};
use super::context::Context;
use super::help::{Manual, legal_here};
use super::menu::{Item, Menu};
use super::screen::Button;
use super::view::{BREAK, Ending, Fact, Layout, Marks, Pick, View};
use crate::engine::coach::Ask;
use crate::engine::game::Game;
use crate::engine::history::History;
use crate::engine::options::Options;
use crate::engine::text::count;
use crate::games::klondike::deal::Deal;
use crate::games::klondike::notation::{Move, Source, Target};
use crate::games::klondike::position::Position;
use crate::games::klondike::{dealfile, outlook, words};
use crate::term::event::Arrow;

pub(super) struct KlondikeView {
    is_winnable: bool,
}

impl View for KlondikeView {
    type Game = Position;

    const TITLE: &'static str = "Klondike";
    const MENU_ITEM: (&'static str, &'static str) = ("Klondike", "the classic game of cards");
    const LEFT: &'static str = "Cards";
    const MAIN_OPTION: &'static str = "deal";
    const SETTINGS: &'static [&'static str] = &["draw", "passes"];
    const CHEER: u8 = 24;

    fn resolve(options: &Options, cx: &mut Context) -> Options {
        let options = options.clone().or("deal", 1 + cx.rng.below(999_999_999)).or("draw", 1);
        let wanted = options.get("winnable").filter(|value| !["0", "no", "false"].contains(value)).map(str::to_owned);
        let options = options.without("winnable").with_any("winnable", wanted);
        options.only(&["deal", "draw", "passes", "winnable"]).in_lower_case()
    }

    fn new(options: &Options) -> Result<Self, String> {
        Ok(Self { is_winnable: options.get("winnable").is_some() })
    }

    fn menu(options: &Options, _: &Context) -> Menu {
        let chosen = options.only(Self::SETTINGS);
        let items = vec![
            Item::starting("Play a winnable deal", "the solver has won it", &chosen.clone().with("winnable", "yes")),
            Item::starting("Play any deal", "or type klondike NUMBER", &chosen),
            Item::setting("Draw", &chosen, "draw", &["1", "3"]),
            Item::setting("Passes", &chosen, "passes", &["unlimited", "3", "1"]),
        ];
        Menu::new(Self::TITLE, items)
    }

    fn start_in(text: &str) -> Option<Result<Options, String>> {
        let only = |deals: Vec<Deal>| Ok(Options::new(Position::NAME).with("deal", dealfile::only(&deals)?.id()));
        dealfile::looks_like_deals(text).then(|| dealfile::read(text).and_then(only))
    }

    fn again(options: &Options) -> Options {
        options.only(Self::SETTINGS).with_any("winnable", options.get("winnable").map(|_| "yes"))
    }

    fn subtitle(options: &Options) -> String {
        match options.get("deal").filter(|deal| !deal.contains('_')) {
            Some(number) => format!("Deal {number}"),
            None => "Custom deal".to_owned(),
        }
    }

    fn variant(options: &Options) -> String {
        let limit = if options.get("passes").is_some() { "-limited" } else { "" };
        format!("draw-{}{limit}", options.get("draw").unwrap_or("1"))
    }

    fn opening(options: &Options) -> Option<Ask> {
        options.get("winnable").is_some_and(|state| state != "proved").then_some(Ask::Deal)
    }

    fn manual(game: &Position) -> Manual {
        let example = legal_here(game);
        let rules = [
            "Build each suit on its foundation, from the ace up to the king.",
            "Piles build down in alternating colours. Any part of a run may move, and only a king starts an empty \
             pile. A card may come back from a foundation.",
            "Draw from the stock to the waste, whose top card can be played. Hints use only the cards that you have \
             seen; solve, verdict and review look at them all.",
        ];
        let typed = "d draws. Otherwise a source (1-7, w for the waste, or c, d, h or s for a foundation), then a target \
            (1-7, or f for a foundation).";
        Manual {
            rules: rules.map(str::to_owned).into(),
            moves: vec![
                ("Type", format!("{typed}{example}")),
                ("Arrows", "Enter picks up and puts down. Space draws.".to_owned()),
                (
                    "Click",
                    "A card, then its place, or drag it. A second click sends it to the obvious place.".to_owned(),
                ),
            ],
            words: &[],
        }
    }

    fn welcome(&self, _: &Position) -> String {
        format!("Build each suit from ace to king.{}", if self.is_winnable { " This deal can be won." } else { "" })
    }

    fn progress(history: &History<Position>) -> String {
        format!("{} home", count(history.now().visible().cards_home(), "card"))
    }

    fn facts(&self, history: &History<Position>, layout: Layout) -> Vec<Fact> {
        let seen = history.now().visible();
        let limit = seen.rules.passes.map_or(String::new(), |passes| format!(" of {passes}"));
        let mut facts = vec![
            ("Home", format!("{} of 52", seen.cards_home())),
            ("Moves", history.at().to_string()),
            ("Stock", seen.stock_left().to_string()),
            ("Draw", seen.rules.draw.to_string()),
            ("Pass", format!("{}{limit}", u32::from(seen.turned) + 1)),
        ];
        facts.splice(3..3, (layout == Layout::Narrow).then_some(BREAK));
        facts
    }

    fn draw(&self, game: &Position, marks: &Marks<Move>, canvas: &mut Canvas, area: Rect) {
        table::draw(game.visible(), marks, canvas, area);
    }

    fn text(game: &Position) -> String {
        words::layout(game.visible())
    }

    fn describe(before: &Position, mv: Move, after: &Position) -> String {
        words::describe(before.visible(), mv, after.visible())
    }

    /// Many legal moves only shuffle cards about, and a beginner may well play the example.
    fn example(&self, game: &Position) -> Option<String> {
        let is_idle = |mv: &Move| match *mv {
            Move::Carry(source @ Source::Pile(at), target @ Target::Pile(_)) => {
                !game.visible().clears(source, target) || game.visible().down[usize::from(at)] == 0
            }
            _ => false,
        };
        game.legal_moves().into_iter().min_by_key(is_idle).map(|mv| mv.to_string())
    }

    fn suggest(game: &Position, mv: Move) -> String {
        match mv {
            Move::Draw => "d: draw from the stock".to_owned(),
            Move::Carry(source, target) => {
                format!("{mv}: {}", words::journey(game.visible(), source, target))
            }
        }
    }

    fn ending(&self, history: &History<Position>, _: &Options) -> Option<Ending> {
        let (seen, moves) = (history.now().visible(), history.at());
        let (won, left) = (seen.is_won(), 52 - seen.cards_home());
        let (text, offer) = match () {
            () if won => (format!("All 52 cards are home, in {}.", count(moves, "move")), None),
            () if outlook::is_stuck(seen) => {
                (format!("No useful move is left, with {} out.", count(left, "card")), Some(Button::word("review")))
            }
            () => return None,
        };
        Some(Ending { well_done: won, won, text, left: Some(left), moves, offer })
    }

    fn named(game: &Position, typed: &str) -> Option<Spot> {
        // Until more is typed, d is a draw and not the diamonds.
        let source = Source::from_letter(
            typed.chars().next().filter(|_| typed.len() <= 2 && !typed.eq_ignore_ascii_case("d"))?,
        )?;
        game.visible().top(source).map(|_| Place::Cards(source).spot(0))
    }

    fn read_out(game: &Position, spot: Spot) -> String {
        Place::at(spot).0.read_out(game.visible())
    }

    fn home(_: &Position) -> Spot {
        Place::Cards(Source::Pile(0)).spot(0)
    }

    fn step(_: &Position, from: Spot, arrow: Arrow) -> Spot {
        Place::at(from).0.next(arrow).spot(0)
    }

    fn pick(&mut self, game: &Position, selected: Option<Spot>, spot: Spot) -> Option<Pick<Move>> {
        place::pick(game.visible(), selected, spot)
    }

    fn on_space(_: &Position) -> Option<Move> {
        Some(Move::Draw)
    }

    fn finish(game: &Position) -> Option<Vec<Move>> {
        outlook::finish(game)
    }
}
