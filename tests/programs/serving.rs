//! The server at its everyday work.

use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use nix::sys::signal::Signal;
use serde_json::json;

use crate::support::browser::Browser;
use crate::support::server::Server;
use crate::support::{BINARY, Home, Player, SHORTEST_LOSS, best_line, data, finish, signal};

#[test]
fn whole_games_are_won_and_lost_over_a_websocket() {
    let server = Server::start("");
    let mut client = server.join();
    client.sees("Play Soliterm").types("\r").enters(&best_line("soliterm")).sees("Well done");
    client.enters("english").enters(SHORTEST_LOSS).sees("Game over").enters("q");
    assert_eq!(client.close_code(), 1000);
    assert!(client.last("quit").is_some() && !client.screen().alternate_screen());
}

#[test]
fn two_sockets_do_not_see_each_others_moves() {
    let server = Server::start("");
    let (mut first, mut second) = (server.join(), server.join());
    first.types("\r").enters("h6d h9u").sees("Turns taken: 2");
    second.types("\r").sees("Turns taken: 0").enters("h6d").sees("Turns taken: 1");
    first.types("u").sees("Took back h9-h7");
}

#[test]
fn input_split_at_any_byte_gives_the_same_screen() {
    let server = Server::start("");
    let keys = "\rh6d\r\x1b[B\r\x1b[A\x1b[200~h4d\nh7u\x1b[201~u\x1b[<0;51;6M\x1b[<0;51;6mé!".as_bytes();
    let screens = (0..keys.len()).map(|cut| {
        let mut client = server.join();
        client.types(&keys[..cut]).types(&keys[cut..]).sees("é!").screen().contents()
    });
    let screens: Vec<_> = screens.collect();
    assert!(screens[0].contains("Turns taken: 3") && screens.iter().all(|screen| *screen == screens[0]));
}

#[test]
fn a_save_from_one_server_continues_on_another_with_its_undo_history() {
    let (first, second) = (Server::start(""), Server::start(""));
    let mut client = Browser::default().opens(&first);
    client.types("\r").enters("h6d h9u").sees("Turns taken: 2");
    second.resume(client.last("save").unwrap()).sees("Turns taken: 2").types("uuU").sees("Turns taken: 1");
}

#[test]
fn hints_and_files_work_over_the_socket() {
    let server = Server::start("");
    let mut client = server.join();
    client.enters("english").types("t").sees("The goal is still reachable.");
    let file = std::fs::read(data("peg-files/solved-utf16.txt")).unwrap();
    for (part, more) in [(&file[..101], true), (&file[101..], false)] {
        client.says(json!({ "type": "file", "name": "a.txt", "data": STANDARD.encode(part), "more": more }));
    }
    client.sees("Pegs left: 1 ").enters("save").sees("Kept a copy");
    assert_eq!(client.last("file").unwrap()["text"].as_str().unwrap().lines().count(), 32);
}

#[test]
fn the_page_is_small_compressed_secured_and_never_stale() {
    let server = Server::start("");
    let page = server.get("/", "");
    assert_eq!((page.status, page.header("cache-control")), (200, "no-cache"));
    assert!(page.header("content-security-policy").contains("script-src 'self';"));
    assert_eq!((page.header("x-content-type-options"), page.header("x-frame-options")), ("nosniff", "deny"));
    assert_eq!(server.get("/", &format!("If-None-Match: {}\r\n", page.header("etag").replace("w/", "W/"))).status, 304);

    let text = page.text();
    let script = text.split('"').find(|part| part.ends_with("/app.js")).unwrap();
    let file = server.get(&format!("/{script}"), "Accept-Encoding: br, gzip\r\n");
    assert_eq!(file.header("content-encoding"), "br");
    assert_eq!(server.get(&format!("/{script}"), "Accept-Encoding: gzip\r\n").header("content-encoding"), "gzip");
    assert!(file.header("cache-control").contains("immutable") && file.header("content-type").contains("javascript"));
    assert_eq!(server.get("/assets/older/app.js", "").header("cache-control"), "no-store");
    assert_eq!(server.get("/assets/x/../../Cargo.toml", "").status, 404);
}

#[test]
fn health_is_always_served_and_metrics_on_request() {
    let (plain, measured) = (Server::start(""), Server::start("--metrics"));
    assert_eq!((plain.get("/healthz", "").status, plain.get("/metrics", "").status), (200, 404));
    let mut client = measured.join();
    client.sees("Choose>");
    assert_eq!(measured.metric("sessions"), 1);
}

#[test]
fn only_its_own_origin_and_those_allowed_may_connect() {
    let server = Server::start("--allow-origin https://friend.example");
    let status = |origin: &str| server.connect(&[("origin", origin), ("x-forwarded-host", "evil.example")]).err();
    assert_eq!(status(&format!("http://127.0.0.1:{}", server.port)), None);
    assert_eq!(status("https://friend.example"), None);
    for origin in ["https://evil.example", "http://127.0.0.1:1", "null"] {
        assert_eq!(status(origin), Some(403), "{origin}");
    }
}

#[test]
fn sigterm_closes_sockets_with_1012_and_exits_0_even_if_it_comes_twice() {
    let mut server = Server::start("");
    let (mut playing, mut silent, _deaf) = (server.join(), server.connect(&[]).unwrap(), server.join());
    playing.enters("morris 4").sees("Turn:");
    signal(server.child.id(), Signal::SIGTERM);
    assert_eq!((playing.close_code(), silent.close_code()), (1012, 1012));
    signal(server.child.id(), Signal::SIGTERM);
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_port_in_use_or_a_bad_port_gets_a_plain_error() {
    let (server, home) = (Server::start(""), Home::new());
    let taken = home.run(&format!("serve --port {}", server.port), "");
    assert!(taken.code == 1 && taken.err.contains("is already in use"), "{}", taken.err);
    let also_bad = home.run(&format!("serve --port {} --max-memory 100", server.port), "");
    assert!(also_bad.err.contains("--max-memory must be more than"), "{}", also_bad.err);
    let bad = finish(home.command("serve").env("PORT", "http"), b"");
    assert_eq!((bad.code, bad.err.as_str()), (1, "soliterm: PORT must be a number from 0 to 65535, not \"http\"\n"));
}

#[test]
fn the_procfiles_own_command_serves_on_port() {
    let procfile = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/Procfile")).unwrap();
    let server = Server::start_with(|home| {
        std::fs::create_dir_all(home.path().join("target/release")).unwrap();
        std::os::unix::fs::symlink(BINARY, home.path().join("target/release/soliterm")).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", procfile.trim().strip_prefix("web: ").unwrap()]).env("PORT", "0").current_dir(home.path());
        shell.env("SOLITERM_HOME", home.path()).env_remove("DATABASE_URL");
        shell
    });
    let mut client = server.join();
    client.types("\r").enters("h6d").sees("Turns taken: 1");
    if std::net::TcpListener::bind("[::1]:0").is_ok() {
        std::net::TcpStream::connect(("::1", server.port)).unwrap();
    }
    signal(server.child.id(), Signal::SIGTERM);
    assert_eq!(client.close_code(), 1012);
}

#[test]
fn a_client_that_keeps_nothing_has_its_games_and_results_and_is_sent_no_records() {
    let server = Server::start("");
    let mut client = server.join();
    let export = std::fs::read(data("format-1/export.json")).unwrap();
    client.says(json!({ "type": "file", "name": "a.json", "data": STANDARD.encode(export) }));
    client.sees("Continue Deal 24").enters("level0 a1r d1l").opens_results().sees("Level 0 2 2");
    client
        .enters("saved 4")
        .sees("Pegs left: 30")
        .enters("f3d share saved")
        .types("delete 2\rdelete 2\r")
        .sees("Deleted Deal 24");
    let known = ["announce", "show", "share"];
    assert!(client.messages.iter().all(|message| known.iter().any(|kind| message["type"] == *kind)));
    assert!(client.last("announce").is_some() && client.last("share").is_some());
}

#[test]
fn encodings_and_tags_are_read_as_the_standard_says() {
    let server = Server::start("");
    for (accepted, is_gzip) in
        [("GZIP", true), ("*", true), ("x-gzip;q=0.1", true), ("gzip;Q=0", false), ("gzip; q=0.000, *", false)]
    {
        let response = server.get("/", &format!("Accept-Encoding: {accepted}\r\n"));
        assert_eq!(response.header("content-encoding") == "gzip", is_gzip, "{accepted}");
    }
    let tag = server.get("/", "").header("etag").replace("w/", "");
    for (held, status) in [
        ("*".to_owned(), 304),
        (tag.clone(), 304),
        (format!("\"a\"\r\nIf-None-Match: \"b\", W/{tag}"), 304),
        ("\"a\"".into(), 200),
    ] {
        assert_eq!(server.get("/", &format!("If-None-Match: {held}\r\n")).status, status, "{held}");
    }
}
