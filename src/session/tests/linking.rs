//! The screen that shows a link code.

use super::*;
use crate::engine::device::DeviceReply;

const FIRST: &str = "7K3M-Q9XD";
const SECOND: &str = "2B4C-6D8E";

impl Player {
    fn on_a_server() -> Self {
        let mut environment = page(false, 1);
        environment.capabilities.links_devices = Ok(());
        Self::open(environment, Records::new(), Opening::Title)
    }

    fn shows_code(&mut self, code: &str) -> &mut Self {
        self.commands("link").hears(Report::Device(DeviceReply::Code(code.parse().unwrap()))).sees(code)
    }

    fn hears_used(&mut self, code: &str) -> &mut Self {
        self.hears(Report::CodeUsed(code.parse().unwrap())).sees("Linked.")
    }
}

#[test]
fn a_used_code_closes_its_own_screen_and_not_a_later_codes() {
    let mut player = Player::on_a_server();
    player.shows_code(FIRST).shows_code(SECOND).hears_used(FIRST).sees(SECOND);
    player.hears_used(SECOND).does_not_see(SECOND).sees("Play Soliterm");
}

#[test]
fn a_used_codes_screen_closes_while_another_covers_it() {
    let mut player = Player::on_a_server();
    player.shows_code(FIRST).commands("settings").hears_used(FIRST).sees("Settings");
    player.commands("back").does_not_see(FIRST).sees("Play Soliterm");
}
