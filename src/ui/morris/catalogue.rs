//! Choosing an opponent, the rules and a position.

use super::editor::PositionDraft;
use crate::engine::matches::Match;
use crate::engine::pairs::name_of;
use crate::engine::reading::notes::Noted;
use crate::engine::start::Start as _;
use crate::engine::start::StartError;
use crate::engine::stats::Stats;
use crate::engine::text::is_same_name;
use crate::games::morris::board::Colour;
use crate::games::morris::opponent::{Level, Opponent};
use crate::games::morris::position::Position;
use crate::games::morris::setup::Setup;
use crate::games::morris::start::{First, Start};
use crate::games::morris::state::Rules;
use crate::games::morris::variant::Variant;
use crate::ui::kit::context::Context;
use crate::ui::kit::editor::Editor;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::screen::Screen;
use crate::ui::play::view::{About, Catalogue, DraftInfo, Heading, Wording};

const FIRSTS: [(&str, First); 3] =
    [("random", First::Open), ("red", First::Chosen(Colour::Red)), ("blue", First::Chosen(Colour::Blue))];

impl Catalogue for Position {
    const ABOUT: About = About {
        title: "Six Men's Morris",
        item: ("Six Men's Morris", "against a friend or the computer"),
        left: "",
        is_blank_if_unsaved: true,
    };
    const DRAFT_INFO: Option<DraftInfo> = Some(DraftInfo { record: "draft", label: "Your set-up", is_resumed: true });

    fn menu(chosen: &Start, _: &Stats, cx: &Context) -> Menu {
        let chosen = chosen.again();
        let against = |opponent| Intent::start(Start { opponent, ..chosen });
        let level = |label, detail, level| Item::new(label, detail, against(Opponent::Computer(level)));
        let edit = Intent::editor(Start { opponent: Opponent::Human, ..chosen });
        let items = vec![
            level("Play easy", "misses most of your threats", Level::Easy),
            level("Play medium", "looks three moves ahead", Level::Medium),
            level("Play hard", "looks eleven moves ahead", Level::Hard),
            level("Play perfect", "cannot be beaten", Level::Perfect),
            Item::new(
                "Two players",
                cx.keys_or_touch("at one keyboard", "taking turns on this device"),
                against(Opponent::Human),
            ),
            Item::setting("Your colour", chosen.colour, &Colour::NAMES, |colour| Start { colour, ..chosen }),
            Item::setting("First move", chosen.first, &FIRSTS, |first| Start { first, ..chosen }),
            Item::setting("Rules", chosen.rules, &Rules::NAMES, |rules| Start { rules, ..chosen }),
            Item::new("Set up a position", "in the editor", edit),
            Item::new("Invite a friend", "by sending a link", against(Opponent::Friend)),
        ];
        Menu::new(Self::ABOUT.title, items)
    }

    fn titled(name: &str) -> Option<Intent> {
        let under = |(_, rules)| Opponent::NAMES.map(|(_, opponent)| Start { opponent, rules, ..Start::default() });
        let mut starts = Rules::NAMES.into_iter().flat_map(under);
        starts.find(|start| is_same_name(&Self::subtitle(start), name)).map(Intent::start)
    }

    fn start_in(text: &str, current: &Start) -> Option<Result<Noted<Start>, StartError>> {
        Setup::find(text).map(|setup| Ok(Noted::plain(Start { position: Some(setup?), ..*current })))
    }

    fn usual_starts() -> Vec<Start> {
        vec![Start::default()]
    }

    fn heading(variant: Variant) -> Heading {
        let sides = Some(Colour::BOTH.map(|colour| Self::side_name(colour.side())));
        match variant {
            Variant::SetUp => Heading::called("From a set-up"),
            Variant::SetUpForTwo => Heading { sides, ..Heading::called("Two, from a set-up") },
            Variant::Against(Opponent::Human) => Heading { sides, ..Heading::called("Two players") },
            Variant::Against(Opponent::Friend) => Heading::called("With a friend"),
            Variant::Against(computer) => Heading::called(format!("Against {}", name_of(&computer, &Opponent::NAMES))),
        }
    }

    fn to_edit(game: &Match<Self>) -> Start {
        Start { position: Some(game.position().setup()), ..*game.start() }
    }

    fn editor(start: &Start, earlier: Option<&Start>) -> Result<Option<Box<dyn Screen>>, StartError> {
        Ok(Some(Box::new(Editor::new(PositionDraft::of(*start), earlier.copied().map(PositionDraft::of)))))
    }
}
