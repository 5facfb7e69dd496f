//! The web server. It keeps nothing: each websocket is a session, and the page holds the saves.

mod admission;
mod assets;
mod metrics;
mod routes;
mod searches;
mod settings;
mod socket;
mod throttle;

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ConnectInfo;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, watch};

use self::admission::Tickets;
use self::metrics::Metrics;
pub use self::settings::Settings;
use crate::engine::text::quote;

/// Sessions get this long to close after SIGTERM.
const GRACE: Duration = Duration::from_secs(3);
/// How many files of more than one message may be on their way at once, at up to 1 MiB each.
const UPLOADS: usize = 32;

/// What all sessions share. None of it is game state.
struct Server {
    settings: Settings,
    tickets: Tickets,
    solvers: Arc<Semaphore>,
    uploads: Semaphore,
    metrics: Metrics,
    /// Each session holds a receiver, so this also tells when the last has gone.
    stopping: watch::Sender<()>,
}

impl Server {
    fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            tickets: Tickets::default(),
            solvers: Arc::new(Semaphore::new(settings.solvers.into())),
            uploads: Semaphore::new(UPLOADS),
            metrics: Metrics::default(),
            stopping: watch::Sender::new(()),
            settings,
        })
    }
}

/// Serves until SIGTERM or Ctrl-C.
pub fn serve(settings: Settings) -> Result<(), String> {
    let (host, port) = settings.address()?;
    let listener = listen(host.as_deref(), port)?;
    _ = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).with_max_level(settings.log).try_init();
    // Each player is an open file, and the usual soft limit is 1,024.
    let wanted = u64::from(settings.max_sessions) + 1024;
    if let Some(files) = rlimit::increase_nofile_limit(wanted).ok().filter(|&files| files < wanted) {
        tracing::info!("the system allows {files} open files, which may cap sessions before --max-sessions does");
    }
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)))
        .max_blocking_threads(settings.solvers.into())
        .enable_all()
        .build()
        .map_err(|error| format!("cannot start the server: {error}"))?;
    let result = runtime.block_on(async {
        let stop = stop_signal()?;
        let listener = TcpListener::from_std(listener)?;
        let address = listener.local_addr()?;
        let shown = if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address };
        let reach = if shown == address { "" } else { " (and on every other interface)" };
        _ = writeln!(io::stdout(), "Soliterm is ready at http://{shown}{reach}");
        run(listener, Server::new(settings), stop).await;
        io::Result::Ok(())
    });
    // A solver may be building a table, which nobody needs any more.
    runtime.shutdown_background();
    result.map_err(|error| format!("the server failed: {error}"))
}

/// With no host, listens on every interface: IPv6 and IPv4 together, or IPv4 where that is all there is.
fn listen(host: Option<&str>, port: u16) -> Result<std::net::TcpListener, String> {
    let addresses: Vec<SocketAddr> = match host {
        Some(host) => (host.trim_matches(['[', ']']), port)
            .to_socket_addrs()
            .map_err(|_| format!("cannot listen on {}: it is not an address of this machine", quote(host)))?
            .collect(),
        None => vec![(Ipv6Addr::UNSPECIFIED, port).into(), (Ipv4Addr::UNSPECIFIED, port).into()],
    };
    let mut why = String::new();
    for address in addresses {
        match bind(address) {
            Ok(listener) => return Ok(listener),
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
                return Err(format!("port {port} is already in use; choose another with --port"));
            }
            Err(error) => why = format!("cannot listen on {address}: {error}"),
        }
    }
    Err(why)
}

fn bind(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(cfg!(unix))?;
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

/// `axum::serve` would wait for ever for a request's headers, so connections are accepted here.
async fn run(listener: TcpListener, server: Arc<Server>, stop: impl Future<Output = ()>) {
    let router = TowerToHyperService::new(routes::router(&server));
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(server.settings.hello_timeout()).max_buf_size(32 * 1024);
    let accept = async {
        loop {
            let (stream, peer) = match listener.accept().await {
                Ok(accepted) => accepted,
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(250)).await;
                    continue;
                }
            };
            _ = stream.set_nodelay(true);
            let router = router.clone();
            let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
                request.extensions_mut().insert(ConnectInfo(peer));
                router.call(request)
            });
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        }
    };
    tokio::select! { () = stop => {}, () = accept => {} }
    drop(listener);
    tracing::info!(sessions = server.tickets.taken(), "stopping");
    server.stopping.send_replace(());
    _ = tokio::time::timeout(GRACE, server.stopping.closed()).await;
}
