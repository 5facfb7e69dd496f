//! Choosing a deal and the rules of the stock.

use super::words;
use crate::engine::daily;
use crate::engine::reading::notes::Noted;
use crate::engine::start::Start as _;
use crate::engine::start::StartError;
use crate::engine::stats::Stats;
use crate::engine::text::{after_title, count, is_same_name};
use crate::games::klondike::dealfile;
use crate::games::klondike::position::Position;
use crate::games::klondike::score::Scoring;
use crate::games::klondike::start::{DealName, Start, Winnable};
use crate::games::klondike::variant::Variant;
use crate::games::klondike::visible::Rules;
use crate::ui::kit::commands::Words;
use crate::ui::kit::context::Context;
use crate::ui::kit::days::Days;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::preferences::{DECKS, Preference, Preferences, SIDES};
use crate::ui::play::sharing;
use crate::ui::play::view::{About, Catalogue, Heading};

pub const DAYS: Days = Days {
    game: Start::GAME,
    title: "Daily deals",
    start: |day| Start::daily(day).into(),
    won_from: |day, _| Start::daily(Some(day)).into(),
    thumbnail: None,
    par: None,
    share: |day, win, _, cx| {
        let result = words::daily_result(day, &count(win.moves as usize, "move"), win.helped);
        sharing::share_day(&Start::daily(Some(day)), result, cx);
    },
};
pub const DAILY_DEAL: &str = "Daily deal";
const PASSES: [(&str, Option<u8>); 3] = [("unlimited", None), ("3", Some(3)), ("1", Some(1))];

impl Catalogue for Position {
    const ABOUT: About = About {
        title: "Klondike",
        item: ("Klondike", "the classic game of cards"),
        left: "Cards",
        is_blank_if_unsaved: false,
    };
    const DAYS: Option<Days> = Some(DAYS);

    fn shorthand(words: &Words) -> Option<Intent> {
        (words.first == "calendar").then(|| Intent::open_game_screen(DAYS))
    }

    fn titled(name: &str) -> Option<Intent> {
        let numbered = || Some(Start { deal: Some(after_title(name, "Deal")?.parse().ok()?), ..Start::default() });
        let dated = || Some(Start::daily(Some(daily::read_day(after_title(name, DAILY_DEAL)?).ok()?)));
        let today = is_same_name(name, DAILY_DEAL).then(|| Start::daily(None));
        today.or_else(dated).or_else(numbered).map(Intent::start)
    }

    fn menu(&Start { rules, scoring, .. }: &Start, stats: &Stats, cx: &Context) -> Menu {
        let any_deal = |rules: Rules, scoring| match scoring {
            Scoring::Vegas => Start { rules: Rules::vegas(rules.draw), scoring, ..Start::default() },
            Scoring::Standard => Start { rules, ..Start::default() },
        };
        let winnable = Start { winnable: Winnable::Wanted, ..any_deal(rules, scoring) };
        let mut items = vec![
            Item::new("Play a winnable deal", "the solver has won it", Intent::start(winnable)),
            Item::new(
                "Play any deal",
                cx.keys_or_touch("or type klondike NUMBER", "it may not be winnable"),
                Intent::start(any_deal(rules, scoring)),
            ),
            Item::setting("Draw", rules.draw, &Rules::DRAWS, |draw| any_deal(Rules { draw, ..rules }, scoring)),
            // Vegas has its own passes, so to choose others is to leave it.
            Item::setting("Passes", rules.passes, &PASSES, |passes| {
                any_deal(Rules { passes, ..rules }, Scoring::Standard)
            }),
            Item::setting("Scoring", scoring, &Scoring::NAMES, |scoring| {
                any_deal(Rules { passes: None, ..rules }, scoring)
            }),
            DAYS.item(DAILY_DEAL, stats, cx.today()),
            Item::new("Past deals", "the daily calendar", Intent::open_game_screen(DAYS)),
        ];
        items.extend(Self::switches(cx));
        Menu::new(Self::ABOUT.title, items)
    }

    fn heading(variant: Variant) -> Heading {
        match variant {
            Variant::Unlimited { draw } => Heading::called(format!("Draw {draw}")),
            Variant::Limited { draw } => Heading::called(format!("Draw {draw}, limited passes")),
            Variant::Vegas { draw } => Heading {
                spell_points: |dollars| Scoring::Vegas.spell(dollars),
                ..Heading::called(format!("Draw {draw}, Vegas"))
            },
            Variant::Daily => Heading::called(DAYS.title),
        }
    }

    fn switches(cx: &Context) -> Vec<Item> {
        let Preferences { auto, quick, four_colours, clock, stock_on_right, .. } = cx.preferences;
        let quick = Item::switch("Quick keys", "cards move with no Enter", quick, Preference::Quick);
        let items = [
            Some(Item::switch("Auto", "safe cards go home unasked", auto, Preference::Auto)),
            cx.keys_or_touch(Some(quick), None),
            Some(Item::preference(
                "Deck colours",
                "four tells the suits apart",
                four_colours,
                &DECKS,
                Preference::FourColours,
            )),
            Some(Item::switch("Clock", "shows the playing time", clock, Preference::Clock)),
            Some(Item::preference(
                "Stock",
                "the side that you draw from",
                stock_on_right,
                &SIDES,
                Preference::StockOnRight,
            )),
        ];
        items.into_iter().flatten().collect()
    }

    fn start_in(text: &str, current: &Start) -> Option<Result<Noted<Start>, StartError>> {
        dealfile::looks_like_deals(text).then(|| {
            let Noted { value: deals, notes } = dealfile::read(text)?;
            let deal = Some(DealName::Cards(dealfile::only(&deals)?.clone().into()));
            Ok(Noted {
                value: Start { deal, rules: current.rules, scoring: current.scoring, ..Start::default() },
                notes,
            })
        })
    }
}
