//! The web server. Each websocket is a session.

mod admission;
mod assets;
mod budget;
mod connection_limit;
mod cookie;
mod embedded;
mod error;
mod heroku;
mod http;
mod metrics;
mod player;
mod reading;
mod relay;
mod routes;
mod searches;
mod security;
mod settings;
mod shared_answers;
mod solvers;
mod throttle;
mod websocket;

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use self::budget::{Budget, Usage};
use self::connection_limit::ConnectionLimiter;
pub use self::error::ServeError;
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
        let for_connections = files.unwrap_or(usize::MAX).saturating_sub(SPARE_FILES);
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
    let listener = listen(host.as_deref(), port)?;
    start_logging(settings.log);
    // Each player is an open file, and the usual soft limit is 1,024.
    let wanted = u64::from(settings.max_sessions) + 4 * MAX_HTTP_CONNECTIONS as u64 + SPARE_FILES as u64;
    let files = rlimit::increase_nofile_limit(wanted).ok().map(|files| files as usize);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)))
        .enable_all()
        .build()
        .map_err(ServeError::Start)?;
    let server = runtime.block_on(async {
        let server = Server::new(settings, files)?;
        open_database(&server).await.map(|()| server)
    })?;
    let result = runtime.block_on(async {
        let stop = stop_signal()?;
        let listener = TcpListener::from_std(listener)?;
        let address = listener.local_addr()?;
        let shown = if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address };
        let reach = if shown == address { "" } else { " (and on every other interface)" };
        _ = writeln!(io::stdout(), "Soliterm is ready at http://{shown}{reach}");
        run(listener, server, stop).await;
        io::Result::Ok(())
    });
    result.map_err(ServeError::Run)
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

/// With no host, listens on every interface: IPv6 and IPv4 together, or IPv4 where that is all there is.
fn listen(host: Option<&str>, port: u16) -> Result<std::net::TcpListener, ServeError> {
    let bad_host = || ServeError::BadHost(host.unwrap_or_default().to_owned());
    let addresses: Vec<SocketAddr> = match host {
        Some(host) => (host.trim_matches(['[', ']']), port).to_socket_addrs().map_err(|_| bad_host())?.collect(),
        None => vec![(Ipv6Addr::UNSPECIFIED, port).into(), (Ipv4Addr::UNSPECIFIED, port).into()],
    };
    let mut last_error = bad_host();
    for address in addresses {
        match bind(address) {
            Ok(listener) => return Ok(listener),
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse => return Err(ServeError::PortInUse(port)),
            Err(cause) => last_error = ServeError::Listen { address, cause },
        }
    }
    Err(last_error)
}

fn bind(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(cfg!(unix))?;
    http::bound_buffers(&socket)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    // After a restart, every page comes back at about the same time.
    socket.listen(4096)?;
    Ok(socket.into())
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

async fn run(listener: TcpListener, server: Arc<Server>, stop: impl Future<Output = ()>) {
    tokio::spawn(Arc::clone(&server.store).run());
    tokio::spawn(Arc::clone(&server.room_relay).run(Arc::clone(&server.rooms)));
    tokio::select! { () = stop => {}, () = http::accept(&listener, &server) => {} }
    drop(listener);
    tracing::info!(sessions = server.budget.used().sessions, "stopping");
    server.stopping.send_replace(());
    _ = tokio::time::timeout(GRACE, server.stopping.closed()).await;
    _ = tokio::time::timeout(LAST_WRITES, server.store.close()).await;
}
