//! The server. Each websocket and each SSH connection is a session, and `player.rs` runs them all alike.

mod budget;
mod connection_limit;
mod error;
mod fair_queue;
mod listening;
mod metrics;
mod player;
mod reading;
mod searches;
mod settings;
mod shared_answers;
mod solvers;
mod ssh;
mod throttle;
mod transport;
mod web;

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::watch;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use self::budget::{Budget, Full, Usage};
use self::connection_limit::ConnectionLimiter;
pub use self::error::ServeError;
use self::listening::listen;
use self::metrics::Metrics;
use self::reading::ReadingTurns;
pub use self::settings::Settings;
use self::solvers::Solvers;
use crate::host::rooms::Hub;
use crate::host::store::{ConnectError, DatabaseAddress, RoomRelay, Store};

/// Sessions get this long to close after SIGTERM.
const GRACE: Duration = Duration::from_secs(3);
/// And the database this long to take their last moves.
const LAST_WRITES: Duration = Duration::from_secs(1);
/// Connections that are not sessions. Each may take some 50 KiB.
const MAX_HTTP_CONNECTIONS: usize = 512;
/// Open files that are not connections.
const SPARE_FILES: usize = 48;

/// What all sessions share.
struct Server {
    settings: Settings,
    budget: Arc<Budget>,
    connections: Arc<ConnectionLimiter>,
    solvers: Solvers,
    store: Arc<Store>,
    room_relay: Arc<RoomRelay>,
    rooms: Arc<Hub>,
    reading: ReadingTurns,
    metrics: Metrics,
    /// Each session holds a receiver, so this also tells when the last has gone.
    stopping: watch::Sender<()>,
}

impl Server {
    /// `files` is how many the process may open, if that is limited.
    fn new(settings: Settings, files: Option<usize>) -> Result<Arc<Self>, ServeError> {
        let for_connections =
            files.unwrap_or(usize::MAX).saturating_sub(SPARE_FILES + settings.ssh_port.map_or(0, |_| ssh::MAX_LOGINS));
        let connections = (for_connections / 4).clamp(1, MAX_HTTP_CONNECTIONS);
        let sessions = for_connections.saturating_sub(connections).min(settings.max_sessions as usize);
        if sessions < settings.max_sessions as usize {
            tracing::info!("the system's limit on open files leaves room for {sessions} sessions");
        }
        let store = Store::new(settings.named_database()?.unwrap_or_else(DatabaseAddress::usual), settings.quotas())?;
        let room_relay = RoomRelay::new(&store);
        Ok(Arc::new(Self {
            budget: Budget::new(
                Usage { sessions, bytes: settings.session_memory()? },
                settings.max_per_address as usize,
            ),
            connections: ConnectionLimiter::new(connections),
            solvers: Solvers::start(settings.solvers.into(), settings.solver_budget),
            rooms: Hub::new(room_relay.clone(), settings.max_watchers),
            room_relay,
            store,
            reading: ReadingTurns::default(),
            metrics: Metrics::default(),
            stopping: watch::Sender::new(()),
            settings,
        }))
    }

    fn note_refusal(&self, full: Full) {
        self.metrics.refused.add(1);
        tracing::debug!(%full, "refused a session");
    }

    fn report(&self) -> String {
        self.metrics.report(
            self.budget.used(),
            self.connections.len(),
            self.solvers.searches_run(),
            self.store.health(),
        )
    }
}

/// Serves until SIGTERM or Ctrl-C.
pub fn serve(settings: Settings) -> Result<(), ServeError> {
    let (host, port) = settings.address()?;
    start_logging(settings.log);
    // Each player is an open file, and the usual soft limit is 1,024.
    let wanted = u64::from(settings.max_sessions) + 4 * MAX_HTTP_CONNECTIONS as u64 + SPARE_FILES as u64;
    let files = rlimit::increase_nofile_limit(wanted).ok().map(|files| files as usize);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)))
        .enable_all()
        .build()
        .map_err(ServeError::Start)?;
    // A bad setting is told before a port that is taken, and neither leaves a new database behind.
    let server = runtime.block_on(async { Server::new(settings, files) })?;
    let listener = listen(host.as_deref(), port, "--port")?;
    let ssh_listener = server.settings.ssh_port.map(|port| listen(host.as_deref(), port, "--ssh-port")).transpose()?;
    runtime.block_on(open_database(&server))?;
    let result = runtime.block_on(async {
        let stop = stop_signal()?;
        let listener = TcpListener::from_std(listener)?;
        let ssh_listener = ssh_listener.map(TcpListener::from_std).transpose()?;
        let (address, reach) = as_shown(listener.local_addr()?);
        _ = writeln!(io::stdout(), "Soliterm is ready at http://{address}{reach}");
        if let Some(ssh_listener) = &ssh_listener {
            let (ssh, reach) = as_shown(ssh_listener.local_addr()?);
            _ = writeln!(io::stdout(), "It also takes ssh -p {} {}{reach}", ssh.port(), ssh.ip());
        }
        run(listener, ssh_listener, server, stop).await?;
        io::Result::Ok(())
    });
    result.map_err(ServeError::Run)
}

/// An address that the owner can try, and a remark if the server listens on others too.
fn as_shown(address: SocketAddr) -> (SocketAddr, &'static str) {
    match address.ip().is_unspecified() {
        true => ((Ipv4Addr::LOCALHOST, address.port()).into(), " (and on every other interface)"),
        false => (address, ""),
    }
}

/// Only our own lines are logged. sqlx's would show every statement, and parts of an address that it does not know.
fn start_logging(level: tracing::Level) {
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false);
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    _ = tracing_subscriber::registry().with(lines).with(ours).try_init();
}

/// A database that is out of reach does not stop the server, since every browser has its own copy. An address
/// that the owner has given and that can never work does.
async fn open_database(Server { store, settings, .. }: &Server) -> Result<(), ServeError> {
    let is_named = settings.named_database()?.is_some();
    let is_fatal = |cause: &ConnectError| matches!(cause, ConnectError::Newer(_)) || is_named && cause.is_lasting();
    let address = store.address().to_string();
    match store.connect().await {
        Ok(()) => tracing::info!("players' games are kept in {address}"),
        Err(cause) if is_fatal(&cause) => return Err(ServeError::Database { address, cause }),
        Err(cause) => {
            let error = ServeError::Database { address, cause };
            tracing::warn!(
                "{error}. It will be tried again each second; until then, games are kept only in browsers, and there are no rooms"
            );
        }
    }
    Ok(())
}

/// The handlers stay installed, so a second SIGTERM does not cut the shutdown short.
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        Ok(async move {
            tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        })
    }
    #[cfg(not(unix))]
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

async fn run(
    listener: TcpListener,
    ssh_listener: Option<TcpListener>,
    server: Arc<Server>,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    tokio::spawn(Arc::clone(&server.store).run());
    tokio::spawn(Arc::clone(&server.room_relay).run(Arc::clone(&server.rooms)));
    let web_port = listener.local_addr()?.port();
    let ssh = ssh_listener.map(|listener| tokio::spawn(ssh::accept(listener, web_port, Arc::clone(&server))));
    tokio::select! { () = stop => {}, () = web::http::accept(&listener, &server) => {} }
    drop(listener);
    ssh.inspect(|accepting| accepting.abort());
    tracing::info!(sessions = server.budget.used().sessions, "stopping");
    server.stopping.send_replace(());
    _ = tokio::time::timeout(GRACE, server.stopping.closed()).await;
    _ = tokio::time::timeout(LAST_WRITES, server.store.close()).await;
    Ok(())
}
