//! Choosing an opponent, the rules and a position.

use super::editor::Arrangement;
use crate::engine::matches::Match;
use crate::engine::reading::notes::Noted;
use crate::engine::start::Start as _;
use crate::engine::stats::Stats;
use crate::games::morris::board::Colour;
use crate::games::morris::opponent::{Level, Opponent};
use crate::games::morris::position::Position;
use crate::games::morris::setup::Setup;
use crate::games::morris::start::{First, SET_UP, SET_UP_FOR_TWO, Start};
use crate::games::morris::state::Rules;
use crate::ui::kit::context::Context;
use crate::ui::kit::editor::Editor;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::screen::Screen;
use crate::ui::play::view::{About, Catalogue, Drafting, Variant};

const FIRSTS: [(&str, First); 3] =
    [("random", First::Open), ("red", First::Chosen(Colour::Red)), ("blue", First::Chosen(Colour::Blue))];

impl Catalogue for Position {
    const ABOUT: About = About {
        title: "Six Men's Morris",
        item: ("Six Men's Morris", "against a friend or the computer"),
        left: "",
        is_blank_if_unsaved: true,
    };
    const DRAFTING: Option<Drafting> = Some(Drafting { record: "draft", label: "Your set-up", is_resumed: true });

    fn menu(chosen: &Start, _: &Stats, _: &Context) -> Menu {
        let chosen = chosen.again();
        let against = |opponent| Intent::start(Start { opponent, ..chosen });
        let level = |label, detail, level| Item::new(label, detail, against(Opponent::Computer(level)));
        let edit = Intent::editor(Start { opponent: Opponent::Human, ..chosen });
        let items = vec![
            level("Play easy", "misses most of your threats", Level::Easy),
            level("Play medium", "looks three moves ahead", Level::Medium),
            level("Play hard", "looks eleven moves ahead", Level::Hard),
            level("Play perfect", "cannot be beaten", Level::Perfect),
            Item::new("Two players", "at one keyboard", against(Opponent::Human)),
            Item::setting("Your colour", chosen.colour, &Colour::NAMES, |colour| Start { colour, ..chosen }),
            Item::setting("First move", chosen.first, &FIRSTS, |first| Start { first, ..chosen }),
            Item::setting("Rules", chosen.rules, &Rules::NAMES, |rules| Start { rules, ..chosen }),
            Item::new("Set up a position", "in the editor", edit),
            Item::new("Invite a friend", "by sending a link", against(Opponent::Friend)),
        ];
        Menu::new(Self::ABOUT.title, items)
    }

    fn start_in(text: &str, current: &Start) -> Option<Result<Noted<Start>, String>> {
        Setup::find(text).map(|setup| Ok(Noted::plain(Start { position: Some(setup?), ..*current })))
    }

    fn usual_starts() -> Vec<Start> {
        vec![Start::default()]
    }

    fn variant(name: &str) -> Variant {
        let for_two = |name| Variant { sides: Some(["Red", "Blue"]), ..Variant::called(name) };
        match name {
            SET_UP => Variant::called("From a set-up"),
            SET_UP_FOR_TWO => for_two("Two, from a set-up"),
            _ if Opponent::NAMES.contains(&(name, Opponent::Human)) => for_two("Two players"),
            _ if Opponent::NAMES.contains(&(name, Opponent::Friend)) => Variant::called("With a friend"),
            level => Variant::called(&format!("Against {level}")),
        }
    }

    fn to_edit(game: &Match<Self>) -> Start {
        Start { position: Some(game.position().setup()), ..*game.start() }
    }

    fn editor(start: &Start, earlier: Option<&Start>) -> Result<Box<dyn Screen>, String> {
        Ok(Box::new(Editor::new(Arrangement::of(*start), earlier.copied().map(Arrangement::of))))
    }
}
