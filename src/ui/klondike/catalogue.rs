//! Choosing a deal and the rules of the stock.

use crate::engine::stats::Stats;
use crate::games::klondike::dealfile;
use crate::games::klondike::position::Position;
use crate::games::klondike::start::{DealName, Start, Winnable};
use crate::games::klondike::visible::Rules;
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::play::view::{About, Catalogue, Variant};

const PASSES: [(&str, Option<u8>); 3] = [("unlimited", None), ("3", Some(3)), ("1", Some(1))];

impl Catalogue for Position {
    const ABOUT: About = About {
        title: "Klondike",
        item: ("Klondike", "the classic game of cards"),
        left: "Cards",
        is_blank_if_unsaved: false,
    };

    fn menu(&Start { rules, .. }: &Start, _: &Stats, _: &Context) -> Menu {
        let any_deal = |rules| Start { rules, ..Start::default() };
        let winnable = Start { winnable: Winnable::Wanted, ..any_deal(rules) };
        let items = vec![
            Item::new("Play a winnable deal", "the solver has won it", Intent::start(winnable)),
            Item::new("Play any deal", "or type klondike NUMBER", Intent::start(any_deal(rules))),
            Item::setting("Draw", rules.draw, &Rules::DRAWS, |draw| any_deal(Rules { draw, ..rules })),
            Item::setting("Passes", rules.passes, &PASSES, |passes| any_deal(Rules { passes, ..rules })),
        ];
        Menu::new(Self::ABOUT.title, items)
    }

    fn variant(name: &str) -> Variant {
        Variant::called(&name.replace("draw-", "Draw ").replace("-limited", ", limited passes"))
    }

    fn start_in(text: &str, current: &Start) -> Option<Result<Start, String>> {
        dealfile::looks_like_deals(text).then(|| {
            let deal = dealfile::only(&dealfile::read(text)?)?.clone();
            Ok(Start { deal: Some(DealName::Cards(deal.into())), rules: current.rules, ..Start::default() })
        })
    }
}
