//! What a host tells a session about the world that it runs in.

use super::theme::Appearance;

#[derive(Debug, Clone)]
pub struct Environment {
    pub capabilities: Capabilities,
    pub appearance: Appearance,
    /// Whether the player wants no needless motion.
    pub reduced_motion: bool,
    /// Whether it can show a move on its way. A client of the first release is sent no such frames.
    pub animates: bool,
    pub seed: u64,
}

/// What a host can do for the player.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Capabilities {
    pub files: Files,
    pub clipboard: bool,
    /// Whether it has single keys, arrows and clicks, and not only whole lines.
    pub pointing: bool,
    /// The address of a page that opens games from a link, if there is one.
    pub address: Option<String>,
    /// Whether it can reach a server's rooms at all, and the page of the server on which it makes new ones.
    pub rooms: bool,
    pub server: Option<String>,
}

impl Capabilities {
    pub fn check_rooms(&self) -> Result<(), String> {
        if self.rooms {
            Ok(())
        } else {
            Err("playing a friend needs a server, and this page runs without one".to_owned())
        }
    }

    pub fn check_server(&self) -> Result<(), String> {
        self.check_rooms()?;
        let unnamed = || "inviting a friend needs a server: give its address with --server URL".to_owned();
        self.server.as_ref().map(drop).ok_or_else(unnamed)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Files {
    /// The player names a path on their own machine, and a log can be written unasked.
    ByPath,
    /// Files come through a chooser and go as downloads. No path is ever passed on.
    ByDialog,
}

/// The time on two clocks, in milliseconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Now {
    /// Since 1970, for records and the daily puzzle. It jumps when the system's clock is set.
    pub date: u64,
    /// Since any fixed moment, for deadlines. It never goes back.
    pub steady: u64,
}
