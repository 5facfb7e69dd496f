//! Whether a terminal gets a screen or plain text, and what follows from that for its session.

use super::system;
use crate::ui::kit::environment::{Capabilities, Environment};
use crate::ui::kit::theme::Appearance;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    /// It is drawn in place, and takes keys and the mouse.
    Screen,
    /// Lines are printed, and lines are read.
    Plain,
}

impl Interface {
    pub fn is_plain(self) -> bool {
        self == Self::Plain
    }

    /// The time zone is this machine's.
    pub fn environment(self, capabilities: Capabilities, appearance: Appearance) -> Environment {
        Environment {
            capabilities,
            appearance,
            reduced_motion: self.is_plain(),
            animates: !self.is_plain(),
            zone: system::zone(),
            seed: system::seed(),
        }
    }
}
