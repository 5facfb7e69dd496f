//! `link`, `unlink`, `erase` and the cookie. `.ci/run` runs these again on PostgreSQL.

use serde_json::json;

use crate::support::browser::Browser;
use crate::support::linking::{new_code, uses};
use crate::support::server::{Client, Server};
use crate::support::site::Site;
use crate::support::{Player, history};

/// A laptop and a phone, linked, each with a tab open on a replica of its own.
fn linked(site: &Site) -> [(Browser, Client); 2] {
    let (laptop, phone) = (Browser::default(), Browser::default());
    let (mut at_laptop, mut at_phone) = (laptop.opens(site.replica(0)), phone.opens(site.replica(1)));
    let code = new_code(at_laptop.enters("english d2d"));
    uses(&mut at_phone, &code).sees("Linked.").sees("Continue English board, 31 pegs");
    at_laptop.sees("Linked.");
    [(laptop, at_laptop), (phone, at_phone)]
}

#[test]
fn linking_merges_both_ways_counts_each_result_once_and_keeps_the_later_setting() {
    let (site, laptop, phone) = (Site::start(""), Browser::default(), Browser::default());
    let (mut at_laptop, mut at_phone) = (laptop.opens(site.replica(0)), phone.opens(site.replica(1)));
    at_laptop.types("theme light\r").enters("level0 a1r d1l english d2d").sees("Turns taken: 1");
    // The phone has the laptop's records from an export already, and has played on.
    let export = json!({ "soliterm": 3, "records": at_laptop.exports() }).to_string();
    at_phone
        .imports(export.as_bytes())
        .sees("Imported")
        .enters("continue d5u level0 a1r d1l")
        .types("theme contrast\r");

    let code = new_code(&mut at_laptop);
    uses(&mut at_phone, &code.to_lowercase().replace('-', " ")).sees("Linked.").sees("Continue English board, 30 pegs");
    at_phone.opens_results().sees("Level 0 2 2 100%");
    at_laptop.until("the phone's theme", |tab| tab.last("theme").unwrap()["theme"] == "contrast");
    at_laptop.opens_results().sees("Level 0 2 2 100%").waits_until_idle();
    assert_eq!((phone.games(), phone.records()), (3, laptop.records()));
    assert_eq!(phone.cookie, laptop.cookie);
}

#[test]
fn the_tab_that_shows_a_code_says_when_a_device_has_linked_by_it_and_at_no_other_change() {
    let (site, laptop) = (Site::start(""), Browser::default());
    let mut showing = laptop.opens(site.replica(0));
    let code = new_code(showing.enters("english d2d"));
    let mut other_tab = laptop.opens(site.replica(1));
    other_tab.sees("Continue").types("theme light\r").waits_until_idle();
    showing.until("the other tab's theme", |tab| tab.last("theme").is_some_and(|last| last["theme"] == "light"));
    showing.waits_until_idle().sees(&code);

    // This phone has nothing to add, so no record changes.
    uses(&mut Browser::default().opens(site.replica(1)), &code).sees("Linked.");
    assert!(!showing.sees("Linked.").sees("Continue English board").screen().contents().contains(&code));
    assert!(!other_tab.waits_until_idle().screen().contents().contains("Linked."));

    // A player who has gone back to their game is told there, and is left in it.
    let code = new_code(&mut showing);
    showing.enters("continue d5u").sees("Turns taken: 2");
    uses(Browser::default().opens(site.replica(1)).enters("level0 a1r d1l"), &code).sees("Linked.");
    showing.sees("Linked.").sees("Turns taken: 2").opens_results().sees("Level 0 1 1");
}

#[test]
fn a_code_that_is_used_before_or_after_a_reload_closes_its_screen() {
    let (site, laptop) = (Site::start(""), Browser::default());
    let mut at_laptop = laptop.opens(site.replica(0));
    let link_a_phone = |code: &str| _ = uses(&mut Browser::default().opens(site.replica(0)), code).sees("Linked.");
    for is_used_first in [true, false] {
        let code = new_code(&mut at_laptop);
        let hello = json!({ "desk": at_laptop.waits_until_idle().last("desk") });
        drop(at_laptop);
        if is_used_first {
            link_a_phone(&code);
            at_laptop = laptop.opens_with(site.replica(1), hello);
        } else {
            at_laptop = laptop.opens_with(site.replica(1), hello);
            at_laptop.sees(&code).waits_until_idle();
            link_a_phone(&code);
        }
        assert!(!at_laptop.sees("Linked.").screen().contents().contains(&code));
    }
}

#[test]
fn a_move_on_one_device_comes_under_continue_on_the_other_and_lines_that_part_are_both_kept() {
    let site = Site::start("");
    let [(laptop, mut at_laptop), (phone, mut at_phone)] = linked(&site);
    at_laptop.enters("continue d5u").sees("Turns taken: 2");
    at_phone.sees("Continue English board, 30 pegs").enters("continue b4r").sees("Turns taken: 3");
    at_laptop.enters("f4l b4r").sees("Turns taken: 3").enters("saved").sees("English board, 29 pegs");
    at_phone.until("the laptop's line", |_| phone.games() == 2);
    at_laptop.enters("delete delete").sees("Deleted English board");
    at_phone.until("the deletion", |_| phone.games() == 1 && phone.records() == laptop.records());
}

#[test]
fn a_deletion_removes_only_what_the_player_had_seen() {
    let mut site = Site::start("");
    let [(laptop, mut at_laptop), (phone, mut at_phone)] = linked(&site);
    at_laptop.waits_until_idle();
    site.with_database_away(|_| {
        at_laptop
            .enters("continue d5u")
            .sees("Turns taken: 2")
            .until("a warning", |tab| tab.server_problem().is_some());
        at_phone.enters("saved delete delete").sees("Deleted English board, 31 pegs");
    });
    at_laptop.until("the warning to go", |tab| tab.server_problem().is_none());
    at_phone.enters("menu").sees("Continue English board, 30 pegs");
    assert_eq!((phone.games(), laptop.games()), (1, 1));
}

#[test]
fn opening_the_link_only_asks_and_a_code_works_once_and_for_ten_minutes() {
    let (site, laptop) = (Site::start(""), Browser::with_legacy(&history(1)));
    let mut at_laptop = laptop.opens(site.replica(0));
    let code = new_code(&mut at_laptop);
    let follows =
        |browser: &Browser, code| browser.opens_with(site.replica(1), json!({ "start": format!("link={code}") }));
    let (scanner, phone) = (Browser::default(), Browser::default());
    follows(&scanner, &code).sees("Type yes or no").types("\r").sees("Play Soliterm").waits_until_idle();
    assert!(scanner.records().is_empty() && scanner.cookie != laptop.cookie);
    follows(&phone, &code).enters("yes").sees("Linked.").sees("Continue Deal 1");
    follows(&scanner, &code).enters("yes").sees("That code is wrong, or used");

    let code = new_code(&mut at_laptop);
    let mut sql = site.database.connect();
    let left: i64 =
        sql.run("SELECT expires_at FROM link_codes")[0].parse::<i64>().unwrap() - chrono::Utc::now().timestamp_millis();
    assert!((500_000..=600_000).contains(&left), "{left}");
    sql.run("UPDATE link_codes SET expires_at = expires_at - 600000");
    follows(&scanner, &code).enters("yes").sees("more than 10 minutes old");
    let code = new_code(&mut at_laptop);
    follows(&phone, &code).enters("yes").sees("This device has those games already");
}

#[test]
fn guesses_are_limited_for_an_address_across_replicas() {
    let site = Site::start("--trust-proxy");
    let code = new_code(&mut Browser::default().opens(site.replica(0)));
    let from = |address| Browser { address: Some(address), ..Browser::default() };
    for guess in 0..10 {
        uses(&mut from("192.0.2.1").opens(site.replica(guess)), "0000-0000").sees("That code is wrong");
    }
    uses(&mut from("192.0.2.1").opens(site.replica(0)), &code).sees("Too many wrong codes");
    uses(&mut from("192.0.2.2").opens(site.replica(0)), &code).sees("Linked.");
}

#[test]
fn a_device_follows_when_its_player_is_linked_to_another_and_brings_what_only_it_had() {
    let mut site = Site::start("");
    let [(laptop, mut at_laptop), (_, mut at_phone)] = linked(&site);
    site.with_database_away(|_| {
        at_laptop
            .enters("triangle 4-1")
            .sees("Turns taken: 1")
            .until("a warning", |tab| tab.server_problem().is_some());
        at_laptop.enters("level0 a1r").sees("Pegs left: 2");
        drop(at_laptop);
    });
    site.awaits_database();
    let tablet = Browser::with_legacy(&history(1));
    let mut at_tablet = tablet.opens(site.replica(0));
    let code = new_code(&mut at_tablet);
    uses(at_phone.until("no warning", |tab| tab.server_problem().is_none()), &code).sees("Linked.");

    laptop.opens(site.replica(0)).sees("Continue Level 0").waits_until_idle();
    at_tablet.until("the laptop's games", |_| tablet.games() == 4 && tablet.records() == laptop.records());
    assert_eq!(laptop.cookie, tablet.cookie);
}

#[test]
fn devices_stay_linked_when_the_database_is_lost() {
    let mut site = Site::start("");
    let [(laptop, _), (phone, _)] = linked(&site);
    site.with_database_down(|database| database.replace(None));
    site.awaits_database();
    laptop.opens(site.replica(0)).enters("continue d5u menu").sees("Continue").waits_until_idle();
    phone.opens(site.replica(1)).sees("Continue English board, 30 pegs");
}

#[test]
fn unlink_clears_only_this_device_and_first_hands_over_its_last_move() {
    let site = Site::start("");
    let [(laptop, mut at_laptop), (phone, mut at_phone)] = linked(&site);
    at_phone.enters("unlink").sees("Type yes or no").enters("no").sees("Continue");
    at_phone.enters("continue d5u unlink yes").sees("Unlinked.").enters("saved").sees("There are no other saved games");
    assert!(phone.records().is_empty() && phone.cookie != laptop.cookie);
    at_laptop.until("the phone's move", |_| laptop.records().values().any(|record| record.contains("30 pegs")));
    phone.opens(site.replica(0)).enters("continue").sees("There is no game to continue");
}

#[test]
fn erase_clears_the_server_and_every_device_and_one_that_comes_back_uploads_nothing() {
    let site = Site::start("");
    let [(laptop, mut at_laptop), (phone, mut at_phone)] = linked(&site);
    let away = Browser::default();
    uses(&mut away.opens(site.replica(0)), &new_code(&mut at_laptop)).sees("Linked.");
    let showing = away
        .opens(site.replica(0))
        .enters("continue d5u")
        .sees("Turns taken: 2")
        .waits_until_idle()
        .last("save")
        .cloned();
    at_phone.enters("level0 a1r").sees("Pegs left: 2");

    at_laptop.enters("erase").sees("This cannot be undone").enters("yes").sees("Erased.");
    at_phone.sees("erased on another device").enters("continue").sees("There is no game to continue");
    let mut returned = away.opens_with(site.replica(1), json!({ "resume": showing }));
    returned.sees("erased on another device").enters("q").close_code();
    assert!(returned.last("save").is_none());
    assert!([&laptop, &phone, &away].iter().all(|browser| browser.copy.borrow().entries.is_empty()));
    let mut sql = site.database.connect();
    assert_eq!(["records", "indexes", "link_codes"].map(|table| sql.count(table)), [0; 3]);

    at_laptop.enters("english d2d menu").sees("Continue").waits_until_idle();
    assert_eq!(sql.count("players WHERE state = 'active'"), 1);
}

#[test]
fn no_secret_or_code_is_in_the_database_a_log_an_export_or_a_link() {
    let site = Site::start("--log trace");
    let [(laptop, mut at_laptop), _] = linked(&site);
    let (code, secret) = (new_code(&mut at_laptop), laptop.cookie.borrow().clone().unwrap());
    let mut sql = site.database.connect();
    let mut texts = ["players", "records", "link_codes", "counters"]
        .map(|table| sql.run(&format!("SELECT * FROM {table}")))
        .concat();
    texts.extend([0, 1].map(|which| site.replica(which).log()));
    assert!(texts.iter().all(|text| !text.contains(&code)));
    texts.push(at_laptop.screen().contents());
    texts.extend(at_laptop.exports().into_values());
    texts.push(
        at_laptop
            .enters("continue share")
            .until("a link", |tab| tab.last("share").is_some())
            .last("share")
            .unwrap()
            .to_string(),
    );
    assert!(texts.len() > 8 && texts.iter().all(|text| !text.contains(&secret)));
}

#[test]
fn the_cookie_is_hidden_from_scripts_and_other_sites_and_is_renewed_on_each_visit() {
    let server = Server::start("");
    let first = server.connect(&[]).unwrap().set_cookie;
    let (cookie, attributes) = first.split_once("; ").unwrap();
    assert_eq!(attributes, "Max-Age=34560000; HttpOnly; SameSite=Lax");
    assert_eq!(server.connect(&[("cookie", cookie)]).unwrap().set_cookie, first);
    assert_ne!(server.connect(&[("cookie", "soliterm=short")]).unwrap().set_cookie[..20], first[..20]);
    for header in [("x-forwarded-proto", "https"), ("origin", &format!("https://127.0.0.1:{}", server.port))] {
        assert_eq!(server.connect(&[("cookie", cookie), header]).unwrap().set_cookie, format!("{first}; Secure"));
    }

    let secret = cookie.strip_prefix("soliterm=").unwrap();
    assert_eq!(server.post("/player", "", secret).header("set-cookie"), first.to_lowercase());
    assert_eq!(server.post("/player", "Origin: https://evil.example\r\n", secret).status, 403);
    assert_eq!(server.post("/player", "", "x; Domain=example.org").status, 400);
}

#[test]
fn continue_leaves_the_game_in_play_for_one_that_another_device_has_played_since() {
    let site = Site::start("");
    let [(laptop, mut at_laptop), (_, mut at_phone)] = linked(&site);
    let showing = at_laptop.enters("continue").sees("Turns taken: 1").last("save").cloned();
    at_phone.enters("continue d5u").sees("Turns taken: 2");
    at_laptop.sees("has been played on elsewhere").sees("Turns taken: 1");
    at_laptop.enters("menu").sees("Continue English board, 30 pegs").types("\r").sees("Turns taken: 2");
    laptop.opens_with(site.replica(0), json!({ "resume": showing })).sees("has been played on elsewhere");

    at_laptop.enters("menu").sees("Continue English").waits_until_idle();
    at_phone.enters("triangle 4-1");
    at_laptop.sees("Continue Triangle").waits_until_idle();
    assert_eq!(laptop.games(), 2);
}

#[test]
fn a_game_that_another_device_has_finished_is_not_said_to_be_in_the_menu() {
    let site = Site::start("");
    let [(_, mut at_laptop), (_, mut at_phone)] = linked(&site);
    at_laptop.enters("level0 a1r").sees("Turns taken: 1");
    at_phone.sees("Continue Level 0").enters("continue d1l").sees("Well done");
    at_laptop.sees("has been finished elsewhere");
}
