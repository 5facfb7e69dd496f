use proptest::prelude::*;

use super::super::coach::winnable;
use super::super::dealfile::{self, Json};
use super::super::start::{DealName, Start};
use super::*;
use crate::engine::record::encode;
use crate::engine::search::Search;
use crate::testing::seeded;

fn read(text: &str) -> Result<Vec<Deal>, String> {
    dealfile::read(text).map(|found| found.value).map_err(|error| error.to_string())
}

#[test]
fn numbers_give_pysolfc_deals() {
    let cases = reference("klondike-numbers.jsonl");
    assert_eq!(cases.len(), 8);
    for (case, _) in cases {
        let deal = case["number"].as_str().unwrap().parse::<DealName>().unwrap().deal().unwrap();
        assert_eq!(serde_json::to_value(Json::from(&deal)).unwrap(), case["deal"]);
    }
    for bad in ["0", "", "+5", "-1", "100000000000000000000", "#", "ms", "ms32001", "##1"] {
        assert!(bad.parse::<DealName>().is_err(), "{bad}");
    }
}

#[test]
fn numbers_are_read_as_pysolfc_shows_them() {
    for text in ["#24", "ms24", "MS24", "#ms24"] {
        assert_eq!(text.parse(), Ok(DealName::Number(24)));
    }
}

/// A change to the solver must not change them.
#[test]
fn the_daily_deals_stay_as_they_are() {
    let days = crate::engine::daily::read_day("2026-12-01").unwrap().iter_days().take(400);
    let passed_over = days.map(|day| {
        let found = winnable(&Start::daily(Some(day)), &mut Search::unmonitored(u64::MAX)).unwrap();
        found.deal.unwrap().to_string().pop().unwrap()
    });
    insta::assert_snapshot!(passed_over.collect::<String>());
}

#[test]
fn a_bad_card_is_named_with_its_place() {
    let good = encode(&Json::from(&Deal::numbered(1)));
    for (from, to, why) in [
        ("\"10S\"", "\"14S\"", "\"14S\", card 2 of pile 2, is not a card"),
        ("\"6H\",", "", "6H is missing"),
        ("\"2H\"", "\"QH\"", "QH is repeated: it is card 1 of pile 1 and card 2 of the stock; 2H is missing"),
        ("\"5d\"", "\"5D\"", "9S is face down on a face-up card in pile 3"),
        ("[\"QH\"],", "", "must be a list of 7 piles"),
    ] {
        let found = read(&format!("{good}\n\n{}\n", good.replace(from, to))).unwrap_err();
        assert!(found.starts_with("line 3, deal 2: ") && found.contains(why), "{found}");
    }
}

#[test]
fn broken_json_is_placed_and_explained() {
    assert_eq!(read("\n{\"stock\":[1,]}").unwrap_err(), "line 2, column 13: it is not valid JSON (trailing comma)");
}

#[test]
fn deals_read_the_same_however_they_are_saved() {
    let deal = Deal::numbered(24);
    let (line, pretty) = (encode(&Json::from(&deal)), serde_json::to_string_pretty(&Json::from(&deal)).unwrap());
    for text in [
        format!("My deals\n\n{line};\n# another\n{pretty}\n"),
        format!("[{pretty},\n{line}]"),
        format!("{}\n{}", line.to_uppercase(), line.to_lowercase().replace("10", "t")),
    ] {
        assert_eq!(read(&text).unwrap(), [deal.clone(), deal.clone()]);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_deal_survives_json_and_its_id(number in 1..100_000_000_000_000_000_000u128) {
        let deal = Deal::numbered(number);
        prop_assert_eq!(read(&encode(&Json::from(&deal))), Ok(vec![deal.clone()]));
        prop_assert_eq!(Deal::from_id(&deal.id()), Ok(deal));
    }
}
