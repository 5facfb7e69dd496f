//! What an SSH client says of its terminal, and which game it asks for.

use std::collections::HashMap;

use russh::server::Msg;
use russh::{Channel, ChannelMsg};

use crate::engine::text::clipped;
use crate::host::interface::Interface;
use crate::host::{appearance, system};
use crate::session::Session;
use crate::ui::app::games::GAMES;
use crate::ui::app::{AppError, Opening};
use crate::ui::kit::environment::{Capabilities, Files, NoDevices, NotKept};
use crate::ui::kit::prompt::MAX_LINE;
use crate::ui::kit::theme::Appearance;

/// In characters.
const MAX_VALUE: usize = 64;

#[derive(Default)]
pub struct Terminal {
    /// Columns and rows. With no pty there are none.
    size: Option<(u32, u32)>,
    variables: HashMap<String, String>,
    command: String,
}

impl Terminal {
    /// Takes the channel's requests, up to the one that begins the game.
    pub async fn read(channel: &mut Channel<Msg>) -> Option<Self> {
        let mut terminal = Self::default();
        loop {
            match channel.wait().await? {
                ChannelMsg::RequestPty { term, col_width, row_height, .. } if !appearance::is_dumb(&term) => {
                    terminal.size = Some((col_width, row_height));
                    terminal.set("TERM", &term);
                }
                ChannelMsg::WindowChange { col_width, row_height, .. } => {
                    terminal.size = terminal.size.and(Some((col_width, row_height)));
                }
                ChannelMsg::SetEnv { variable_name, variable_value, .. } => {
                    terminal.set(&variable_name, &variable_value)
                }
                ChannelMsg::RequestShell { .. } => return Some(terminal),
                ChannelMsg::Exec { command, .. } => {
                    return Some(Self { command: clipped(&String::from_utf8_lossy(&command), MAX_LINE), ..terminal });
                }
                ChannelMsg::RequestSubsystem { .. } | ChannelMsg::Close => return None,
                _ => {}
            }
        }
    }

    fn set(&mut self, name: &str, value: &str) {
        if appearance::VARIABLES.contains(&name) {
            self.variables.insert(name.to_owned(), clipped(value, MAX_VALUE));
        }
    }

    pub fn interface(&self) -> Interface {
        if self.size.is_some() { Interface::Screen } else { Interface::Plain }
    }

    pub fn appearance(&self) -> Appearance {
        appearance::of_terminal(|name| self.variables.get(name).cloned())
    }

    /// `page` is the address of the site, for links.
    pub fn begin(self, page: Option<String>, not_kept: Option<NotKept>) -> Result<Session, AppError> {
        let interface = self.interface();
        let capabilities = Capabilities {
            files: Files::Unavailable,
            clipboard: false,
            pointing: !interface.is_plain(),
            address: page.clone(),
            rooms: true,
            server: page,
            links_devices: not_kept.map_or(Ok(()), |why| Err(NoDevices::Guest(why))),
        };
        let environment = interface.environment(capabilities, self.appearance());
        let mut session = Session::new(GAMES, environment, system::now());
        // A pty that nobody has sized says 0x0.
        self.size.filter(|&(cols, rows)| cols > 0 && rows > 0).inspect(|&(cols, rows)| session.resize(cols, rows));
        let opening = match self.command.trim() {
            "" if interface.is_plain() => Opening::Last(None),
            "" => Opening::Title,
            name => Opening::Named(name.to_owned()),
        };
        session.begin(opening, system::now()).map(|()| session)
    }
}
