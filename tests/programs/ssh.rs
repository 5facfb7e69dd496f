//! The server over SSH. `cargo test` leaves out the tests that need OpenSSH's client, and `.ci/run` runs them.

use std::io::{Read, Write};
use std::net::TcpStream;

use vt100::Color;

use crate::support::browser::Browser;
use crate::support::linking::{new_code, uses};
use crate::support::pty::Pty;
use crate::support::server::{Client, Server};
use crate::support::site::Site;
use crate::support::ssh::SshUser;
use crate::support::{Home, Player, SHORTEST_LOSS, TIMEOUT, data, json_data};

const SSH: &str = "--ssh-port 0";

fn server_with(flags: &str) -> Server {
    Server::start(&format!("{SSH} --metrics {flags}"))
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_key_is_a_player_on_every_replica_and_after_a_crash_under_the_same_host_key() {
    let mut site = Site::start(SSH);
    let (user, other) = (SshUser::with_key("ed25519"), SshUser::with_key("rsa"));
    let mut player = user.opens(site.replica(0), "");
    player.sees("Play Soliterm").enters("english d2d d5u").sees("Turns taken: 2");
    // What has been shown is in the database, however soon the server dies.
    site.restart_replicas();
    for which in 0..2 {
        user.opens(site.replica(which), "").sees("Continue English board, 30 pegs").enters("q").leaves();
        assert!(site.replica(which).log().contains(&user.known_fingerprint()));
    }
    let mut stranger = other.opens(site.replica(0), "");
    assert!(!stranger.sees("Play Soliterm").screen().contents().contains("Continue"));
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_gentle_restart_gives_the_terminal_back_and_says_why() {
    let mut site = Site::start(SSH);
    let user = SshUser::with_key("ecdsa");
    let mut player = user.opens(site.replica(0), "-t english");
    player.sees("Pegs left").enters("d2d").sees("Turns taken: 1");
    site.stop_replicas_gently();
    player.leaves_with(1).sees("The server is restarting");
    site.restart_replicas();
    user.opens(site.replica(1), "-t english").sees("Turns taken: 1");
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_move_is_not_shown_until_the_database_has_it() {
    let (site, user) = (Site::start(SSH), SshUser::with_key("ed25519"));
    let mut player = user.opens(site.replica(0), "-t english");
    let mut sql = site.database.connect();
    for (mv, turn) in [("d2d", 1), ("d5u", 2), ("f4l", 3)] {
        let before = sql.run("SELECT * FROM records");
        player.sees("Pegs left").enters(mv).sees(&format!("Turns taken: {turn}"));
        assert_ne!(sql.run("SELECT * FROM records"), before);
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_guest_is_told_that_nothing_is_kept() {
    let site = Site::start(SSH);
    let guest = SshUser::guest();
    let mut player = guest.opens(site.replica(0), "");
    player.sees("nothing is kept").enters("english d2d").sees("Turns taken: 1");
    player.enters("menu").sees("Continue English board").enters("link").sees("you are a guest").enters("q").leaves();
    assert!(!guest.opens(site.replica(0), "").sees("Play Soliterm").screen().contents().contains("Continue"));
    assert_eq!(site.database.connect().count("records"), 0);
}

#[test]
#[ignore = "needs OpenSSH"]
fn link_joins_a_key_and_a_phone_whichever_shows_the_code() {
    let site = Site::start(SSH);
    for key_shows_code in [true, false] {
        let (user, phone) = (SshUser::with_key("ed25519"), Browser::default());
        let (mut at_terminal, mut at_phone) = (user.opens(site.replica(0), ""), phone.opens(site.replica(1)));
        at_terminal.sees("Play Soliterm").enters("english d2d").sees("Turns taken: 1");
        if key_shows_code {
            uses(&mut at_phone, &new_code(&mut at_terminal)).sees("Linked.");
            at_terminal.sees("Linked.");
        } else {
            uses(&mut at_terminal, &new_code(&mut at_phone)).sees("Linked.");
            at_phone.sees("Linked.");
        }
        at_phone.enters("menu").sees("Continue English board, 31 pegs").enters("continue d5u").waits_until_idle();
        user.opens(site.replica(1), "").sees("Continue English board, 30 pegs");
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn after_unlink_no_session_of_the_key_can_reach_the_old_player() {
    let site = Site::start(SSH);
    let (user, phone) = (SshUser::with_key("ed25519"), Browser::default());
    let (mut first, mut at_phone) = (user.opens(site.replica(0), ""), phone.opens(site.replica(0)));
    let code = new_code(at_phone.enters("english d2d"));
    uses(first.sees("Play Soliterm"), &code).sees("Linked.");
    let [mut second, mut third] = [(); 2].map(|()| user.opens(site.replica(1), ""));
    second.sees("Continue English board");
    third.sees("Continue English board").enters("erase").sees("link a browser").sees("Type yes or no");
    first.enters("unlink").sees("Type yes or no").enters("yes").sees("Unlinked.");
    second.enters("saved").sees("unlinked in another session").enters("wiegleb e3d").sees("Turns taken: 1");
    third.enters("yes").sees("unlinked in another session");
    user.opens(site.replica(0), "").sees("Continue Wiegleb");
    assert_eq!((at_phone.waits_until_idle().screen().contents().contains("erased"), phone.games()), (false, 1));
}

/// Two equal seals would mean one pad, and whoever knew one of a key's players could then open the seal of another.
#[test]
#[ignore = "needs OpenSSH"]
fn a_key_that_links_to_one_player_twice_is_sealed_differently_each_time() {
    let (site, user) = (Site::start(SSH), SshUser::with_key("ed25519"));
    let (mut at_terminal, mut at_phone) = (user.opens(site.replica(0), ""), Browser::default().opens(site.replica(1)));
    at_terminal.sees("Play Soliterm");
    let [first, second] = [(); 2].map(|()| {
        uses(&mut at_terminal, &new_code(&mut at_phone)).sees("Linked.");
        at_phone.sees("Linked.");
        let seal = site.database.connect().run("SELECT secret FROM ssh_keys");
        at_terminal.enters("unlink").sees("Type yes or no").enters("yes").sees("Unlinked.");
        seal
    });
    assert_ne!(first, second);
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_player_past_their_quota_is_told_how_to_make_room_and_that_works() {
    let (site, user) = (Site::start(&format!("{SSH} --max-player-bytes 1400")), SshUser::with_key("ed25519"));
    let mut player = user.opens(site.replica(0), "");
    player.sees("Play Soliterm").enters("english d2d").sees("Turns taken: 1");
    player.enters("wiegleb e3d").sees("not being saved").sees("connect again and delete a saved game");
    player.enters("q").leaves();

    let mut player = user.opens(site.replica(1), "");
    player.sees("Saved games").enters("saved delete delete").sees("Deleted Wiegleb");
    player.enters("menu continue d5u").sees("Turns taken: 2");
    user.opens(site.replica(0), "").sees("Continue English board, 30 pegs");
}

/// A phone with one game, and two sessions of a key that is linked to it. The second has that game open.
fn linked_key(site: &Site, user: &SshUser, phone: &Browser) -> (Client, [Pty; 2]) {
    let (mut first, mut at_phone) = (user.opens(site.replica(0), ""), phone.opens(site.replica(0)));
    let code = new_code(at_phone.enters("english d2d"));
    uses(first.sees("Play Soliterm"), &code).sees("Linked.");
    let mut second = user.opens(site.replica(1), "-t english");
    second.sees("Turns taken: 1");
    (at_phone, [first, second])
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_move_after_unlink_in_another_session_does_not_reach_the_old_player() {
    let (site, user, phone) = (Site::start(SSH), SshUser::with_key("ed25519"), Browser::default());
    let (_, [mut first, mut second]) = linked_key(&site, &user, &phone);
    first.enters("unlink").sees("Type yes or no").enters("yes").sees("Unlinked.");
    second.enters("d5u").sees("unlinked in another session");
    phone.opens(site.replica(0)).sees("Continue English board, 31 pegs");
}

#[test]
#[ignore = "needs OpenSSH"]
fn an_idle_session_does_not_follow_the_old_player_after_unlink() {
    let (site, user, phone) = (Site::start(SSH), SshUser::with_key("ed25519"), Browser::default());
    let (mut at_phone, [mut first, mut idle]) = linked_key(&site, &user, &phone);
    first.enters("unlink").sees("Type yes or no").enters("yes").sees("Unlinked.");
    first.enters("wiegleb e3d").sees("Turns taken: 1");
    at_phone.enters("menu erase").sees("Type yes or no").enters("yes");
    idle.sees("unlinked in another session");
    user.opens(site.replica(0), "").sees("Continue Wiegleb");
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_friend_joins_a_game_of_morris_with_its_link_as_the_command() {
    let site = Site::start(SSH);
    let (mut host, fragment) = site.invites();
    let link = format!("-t {}#{fragment}", site.address(0));
    let user = SshUser::with_key("ed25519");
    let mut friend = user.opens(site.replica(1), &link);
    friend.sees("Join").types("\r").sees("Friend: here");
    host.sees("Friend: here").enters("a1");
    friend.sees("1. ● a1").enters("c1");
    host.sees("c1");
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_page_and_an_ssh_client_play_nine_men_and_each_makes_a_mill_and_takes_a_disc() {
    let site = Site::start(SSH);
    let (mut host, fragment) = site.invites_to("game=morris rules=nine");
    let user = SshUser::with_key("ed25519");
    let mut friend = user.opens(site.replica(1), &format!("-t {}#{fragment}", site.address(0)));
    friend.sees("Join").types("\r").sees("Friend: here").sees("In hand: ●9 ■9");
    host.sees("Friend: here");
    for (red, blue, turn) in [("a1", "b2", 1), ("d1", "d2", 3), ("g1xb2", "b2", 5)] {
        host.enters(red);
        friend.sees(&format!("{turn}. ● {red}")).enters(blue);
        host.sees(&format!("{}. ■ {blue}", turn + 1));
    }
    host.enters("a7");
    friend.sees("7. ● a7").enters("f2").sees("A mill!").enters("xa7").sees("Taken off: ●1 ■1");
    host.sees("8. ■ f2xa7").sees("In hand: ●5 ■5").sees("Taken off: ●1 ■1");
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_resize_the_mouse_and_the_clients_kind_of_terminal_reach_the_game() {
    let (server, user) = (server_with(""), SshUser::guest());
    let mut player = user.opens(&server, "-t soliterm");
    player.sees("Pegs left").types("\x1b[<0;51;9M\x1b[<0;51;11m").sees("H6 jumps down to H8");
    player.resizes(30, 10).sees("needs more room").resizes(40, 22).sees("Pegs left: 123 Moves: 1");

    let mut old = user.opens_with(&server, "-t english", "TERM=vt100");
    assert!(old.sees("Pegs left").written().is_ascii() && !old.written().contains(";5;"));
    let mut rich = user.opens_with(&server, "-o SendEnv=COLORTERM -t klondike", "COLORTERM=truecolor");
    rich.until("true colour", |rich| matches!(rich.screen().cell(5, 40).unwrap().bgcolor(), Color::Rgb(..)));
}

#[test]
#[ignore = "needs OpenSSH"]
fn with_no_pty_it_is_plain_mode() {
    let (server, user) = (server_with(""), SshUser::with_key("ed25519"));
    let ran = user.runs(&server, "english", &(SHORTEST_LOSS.replace(' ', "\r\n") + "\n"));
    assert!(ran.code == 0 && ran.out.contains("Game over") && !ran.out.contains('\x1b'), "{}{}", ran.out, ran.err);
    user.runs(&server, "wiegleb", "e3-e5");
    assert!(user.runs(&server, "-T", "").out.contains("Turns taken: 1"));
    assert!(user.runs(&server, "daily", "").out.contains("Daily"));
}

#[test]
#[ignore = "needs OpenSSH"]
fn it_runs_no_command_and_offers_no_subsystem_forwarding_or_file() {
    let (server, user) = (server_with(""), SshUser::with_key("ed25519"));
    for command in ["id", "touch made", "export made", "scp -t made", "load log"] {
        let ran = user.runs(&server, command, "");
        assert!(ran.code == 1 && ran.err.contains("runs no commands") && ran.out.is_empty(), "{command}: {}", ran.err);
    }
    for (options, refusal) in [
        ("-s sftp".to_owned(), "subsystem request failed"),
        (format!("-W 127.0.0.1:{}", server.port), "forwarding failed"),
        (format!("-o ExitOnForwardFailure=yes -R 0:127.0.0.1:{}", server.port), "forwarding failed"),
    ] {
        let ran = user.runs(&server, &options, "");
        assert!(ran.code == 255 && ran.err.contains(refusal), "{options}: {}", ran.err);
    }
    std::fs::write(server.home.path().join("moves.txt"), "d2-d4").unwrap();
    let ran = user.runs(&server, "english", "load moves.txt\nexport made\nimport moves.txt\n");
    assert_eq!((ran.out.matches("cannot be passed over SSH").count(), ran.out.contains("Turns taken: 1")), (3, false));
    assert!(!server.home.path().join("made").exists());
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_connection_has_one_channel() {
    let (server, user) = (server_with(""), SshUser::with_key("ed25519"));
    let mut first = user.opens(&server, "-M -S control");
    first.sees("Play Soliterm");
    // With no way to connect by itself, the second client can only share the connection of the first.
    let second = user.runs(&server, "-S control -o ProxyCommand=false english", "");
    assert!(second.code == 255 && second.err.contains("refused"), "{}", second.err);
    first.enters("english d2d").sees("Turns taken: 1");
}

#[test]
#[ignore = "needs OpenSSH"]
fn ssh_players_and_pages_share_one_limit() {
    let (server, user) = (server_with("--max-sessions 1"), SshUser::guest());
    let mut page = server.join();
    page.sees("Play Soliterm");
    let refused = user.runs(&server, "", "");
    assert!(refused.code == 1 && refused.err.contains("try again soon"), "{}", refused.err);
    drop(page);
    server.awaits("sessions", 0);
    let mut player = user.opens(&server, "");
    player.sees("Play Soliterm");
    server.awaits("sessions", 1);
    drop(player);
    server.awaits("sessions", 0);
}

/// Any key is let in, so the tries that fail are expired certificates. A client's first try offers nothing.
#[test]
#[ignore = "needs OpenSSH"]
fn a_client_has_six_tries_to_log_in_and_is_cut_off_at_the_seventh() {
    let (server, user) = (server_with(""), SshUser::with_key("ed25519"));
    let key_after = |certificates| user.runs(&server, &(user.expired_certificates(certificates) + " english"), "");
    let sixth = key_after(4);
    assert!(sixth.code == 0 && sixth.out.contains("Pegs left: 32"), "{}", sixth.err);
    let seventh = key_after(5);
    assert!(seventh.code == 255 && seventh.err.contains("Too many authentication attempts"), "{}", seventh.err);
}

#[test]
fn a_client_that_does_not_log_in_is_dropped() {
    let server = server_with("--login-seconds 1");
    for said in [&b""[..], b"SSH-2.0-slow\r\n", b"GET / HTTP/1.1\r\n\r\n"] {
        let mut stream = TcpStream::connect(("127.0.0.1", server.ssh_port.unwrap())).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(said).unwrap();
        let mut heard = Vec::new();
        stream.read_to_end(&mut heard).unwrap();
        assert!(heard.starts_with(b"SSH-2.0-soliterm"));
    }
    server.still_serves();
}

/// In each, one key is its first player, and the other has been linked to a phone's.
#[test]
#[ignore = "needs OpenSSH"]
fn databases_of_formats_2_and_3_open_whole() {
    for folder in ["database-2", "database-3"] {
        let known = json_data(&format!("{folder}/contents.json"));
        let home = Home::new();
        std::fs::copy(data(&format!("{folder}/server.db")), home.path().join("server.db")).unwrap();
        let server = server_with(&format!("--database sqlite:{}/server.db", home.path().display()));
        for (seed, game) in known["games_of_keys"].as_object().unwrap() {
            let user = SshUser::with_key_from(seed.parse().unwrap());
            user.opens(&server, "").sees(game.as_str().unwrap());
            assert_eq!(user.known_fingerprint(), known["host_key"], "{folder}");
        }
    }
}
