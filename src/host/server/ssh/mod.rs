//! The server's side that SSH clients reach. A connection has one channel, and that is a game.

mod channel;
mod login;
mod metered;
mod terminal;

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::TryFutureExt;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::{Config, start_stream};
use russh::{MethodKind, SshId};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

use self::channel::GameChannel;
use self::login::{LoggedIn, Login};
use self::metered::Metered;
use self::terminal::Terminal;
use super::Server;
use super::connection_limit::{ConnectionLimiter, ConnectionPermit};
use super::listening::{self, Stream};
use super::player::{self, Interruption, Stop};
use super::searches::Searches;
use super::settings::MISSED_PINGS;
use crate::engine::text::sentence;
use crate::host::protocol::RemoteSession;
use crate::host::records::{Library, OwnCopy};
use crate::host::store::{Device, Secret};
use crate::ui::kit::environment::NotKept;

/// Connections that have not yet begun a game.
pub const MAX_LOGINS: usize = 128;
const MAX_LOGIN_TRIES: usize = 6;
/// The input that a client may send before the game has taken it, and the most in one packet.
const WINDOW_BYTES: u32 = 8192;
const PACKET_BYTES: u32 = 4096;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// What all SSH connections share.
struct Service {
    server: Arc<Server>,
    config: Arc<Config>,
    secret: Secret,
    web_port: u16,
}

/// How a game ends, for the client to print and to exit with.
struct Farewell {
    text: String,
    status: u32,
}

impl Farewell {
    fn failure(text: impl ToString) -> Self {
        Self { text: sentence(&text.to_string()), status: 1 }
    }
}

/// The host key is in the database, so nobody is let in until that has been reached.
pub async fn accept(listener: TcpListener, web_port: u16, server: Arc<Server>) {
    let secret = loop {
        match server.store.server_secret(Secret::random()).await {
            Ok(secret) => break secret,
            Err(_) => sleep(Duration::from_secs(1)).await,
        }
    };
    let host_key = PrivateKey::from(Ed25519Keypair::from_seed(secret.derive("ssh host key", &[]).as_bytes()));
    tracing::info!("the SSH host key is ED25519 {}", host_key.fingerprint(HashAlg::Sha256));
    let service = Arc::new(Service { config: Arc::new(config(host_key, &server)), server, secret, web_port });
    let logins = ConnectionLimiter::new(MAX_LOGINS);
    loop {
        let (stream, peer, permit) = listening::accept(&listener, &service.server, &logins).await;
        tokio::spawn(Arc::clone(&service).serve(stream, listening::network(peer.ip()), permit));
    }
}

fn config(host_key: PrivateKey, server: &Server) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-soliterm".into());
    config.keys = vec![host_key];
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password][..].into();
    config.max_auth_attempts = MAX_LOGIN_TRIES;
    // Every client begins with a try that offers nothing, and it must fail for the client to go on to its key.
    config.auth_rejection_time_initial = Some(Duration::ZERO);
    config.max_channels = 1;
    (config.window_size, config.maximum_packet_size) = (WINDOW_BYTES, PACKET_BYTES);
    config.inactivity_timeout = None;
    (config.keepalive_interval, config.keepalive_max) = (Some(server.settings.ping_interval()), MISSED_PINGS as usize);
    config
}

impl Service {
    /// The protocol and the game run side by side in one task, so the end of either frees both.
    async fn serve(self: Arc<Self>, stream: Stream, address: IpAddr, permit: ConnectionPermit) {
        let mut stopping = self.server.stopping.subscribe();
        let page = self.page_address(stream.get_ref().local_addr().ok());
        let (login, logged_in) = Login::new();
        let stream = Metered::new(stream, self.server.settings.input_rate);
        // Each step is boxed, or the task would have room for all of them for as long as the player stays.
        let mut protocol = pin!(async {
            let starting = start_stream(Arc::clone(&self.config), stream, login)
                .map_ok(|(handle, running)| (handle, Box::pin(running)));
            let (_handle, running) = Box::pin(starting).await?;
            running.await
        });

        let opening = async {
            let LoggedIn { public_key, mut channel } = logged_in.await.ok()?;
            Some((public_key, Terminal::read(&mut channel).await?, channel))
        };
        let opened = tokio::select! {
            opened = Box::pin(timeout(self.server.settings.login_timeout(), opening)) => opened.ok().flatten(),
            _ = &mut protocol => None,
            () = permit.must_close.notified() => None,
            _ = stopping.changed() => None,
        };
        let Some((public_key, terminal, channel)) = opened else { return };
        drop(permit);

        let mut channel = GameChannel::new(channel, &terminal, self.server.settings.write_timeout());
        let playing = Box::pin(self.play(&mut channel, terminal, public_key, address, page));
        let farewell = tokio::select! {
            _ = &mut protocol => return,
            ended = player::supervise(&self.server, &mut stopping, playing) => match ended {
                Ok(farewell) => farewell,
                Err(Interruption::Restart) => Farewell::failure("the server is restarting. Connect again in a moment"),
                Err(Interruption::Panic) => Farewell::failure("the game hit a bug"),
            },
        };
        let closing = futures_util::future::join(Box::pin(channel.close(farewell)), protocol);
        _ = timeout(CLOSE_TIMEOUT, closing).await;
    }

    /// Unless the owner has named the site, it is taken to be where the client found the server.
    fn page_address(&self, own: Option<SocketAddr>) -> Option<String> {
        let guess = || Some(format!("http://{}/", SocketAddr::new(own?.ip().to_canonical(), self.web_port)));
        self.server.settings.public_url.clone().or_else(guess)
    }

    async fn play(
        &self,
        channel: &mut GameChannel,
        terminal: Terminal,
        public_key: Option<Vec<u8>>,
        address: IpAddr,
        page: Option<String>,
    ) -> Farewell {
        let server = &*self.server;
        let refuse = |full| {
            server.note_refusal(full);
            Farewell::failure(format!("{full} Please try again soon"))
        };
        let mut permit = match server.budget.admit(address) {
            Ok(permit) => permit,
            Err(full) => return refuse(full),
        };
        server.metrics.opened.add(1);
        let records = Box::pin(self.records_of(public_key, address)).await;
        let (not_kept, interface) = (records.as_ref().err().copied(), terminal.interface());
        let library = records.unwrap_or_else(|_| Arc::new(OwnCopy::of(None)));
        let session = match terminal.begin(page, not_kept) {
            Ok(session) => {
                Box::new(RemoteSession::at_terminal(session, interface, library, Searches::new(server, address)))
            }
            Err(why) => return Farewell::failure(why),
        };
        match player::play(channel, session, server, &mut permit).await {
            Stop::Quit => Farewell { text: String::new(), status: 0 },
            Stop::Full(full) => refuse(full),
            Stop::Transport(gone) => Farewell::failure(gone),
        }
    }

    async fn records_of(&self, public_key: Option<Vec<u8>>, address: IpAddr) -> Result<Arc<dyn Library>, NotKept> {
        let visitor = self.server.store.ssh_visitor(self.secret, &public_key.ok_or(NotKept::NoKey)?, address).await;
        Ok(Device::new(&self.server.store, visitor.map_err(|_| NotKept::NoDatabase)?, None))
    }
}
