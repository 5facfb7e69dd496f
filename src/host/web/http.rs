//! Accepts connections, and serves HTTP on each until it ends, stalls or becomes a websocket.
//!
//! `axum::serve` would wait for ever for a request's headers, and for a client to read.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::Socket;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;

use super::connection_limit::ConnectionPermit;
use super::{Server, admission, routes};

/// Heroku's router reuses an idle connection for 90 s, and a request fails if it has just been closed.
const KEEP_ALIVE: Duration = Duration::from_secs(120);
const MAX_HEADERS: usize = 32 * 1024;

/// The most that the kernel holds for a connection, each way. Left alone, it would grow to megabytes for a client that
/// never reads. This is still a megabyte a second at a round trip of 60 ms.
pub const SOCKET_BUFFER_BYTES: usize = 64 * 1024;

/// A connection whose writes fail once they have made no progress for a while.
pub type Stream = Pin<Box<TimeoutWriter<TcpStream>>>;

/// Connections take their buffers' sizes from the listener. Linux doubles what it is asked for, for its own bookkeeping.
pub fn bound_buffers(listener: &Socket) -> io::Result<()> {
    listener.set_send_buffer_size(SOCKET_BUFFER_BYTES / 2)?;
    listener.set_recv_buffer_size(SOCKET_BUFFER_BYTES / 2)
}

pub async fn accept(listener: &TcpListener, server: &Arc<Server>) {
    let router = routes::router(server);
    loop {
        server.connections.make_room().await;
        match listener.accept().await {
            Ok((stream, peer)) => {
                let (address, settings) = (admission::network(peer.ip()), &server.settings);
                let is_shared = address.is_loopback() || settings.trusts_proxy();
                let permit =
                    server.connections.enter(address, (!is_shared).then_some(settings.max_per_address as usize));
                let stream = with_write_timeout(stream, settings.stall_timeout());
                tokio::spawn(serve(stream, peer, Arc::new(permit), router.clone(), settings.hello_timeout()));
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

fn with_write_timeout(stream: TcpStream, limit: Duration) -> Stream {
    _ = stream.set_nodelay(true);
    // A response that fits the kernel's buffer never stalls a write, so the kernel watches too.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(limit));
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(limit));
    Box::pin(stream)
}

/// Each request carries the permit, so that one for a websocket can hold it until its session is admitted.
async fn serve(
    stream: Stream,
    peer: SocketAddr,
    permit: Arc<ConnectionPermit>,
    router: Router,
    first_request_timeout: Duration,
) {
    let (router, request_arrived) = (TowerToHyperService::new(router), Notify::new());
    let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        request_arrived.notify_one();
        request.extensions_mut().insert(ConnectInfo(peer));
        request.extensions_mut().insert(Arc::clone(&permit));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(KEEP_ALIVE).max_buf_size(MAX_HEADERS);
    tokio::select! {
        _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades() => {}
        () = permit.must_close.notified() => {}
        Err(_) = timeout(first_request_timeout, request_arrived.notified()) => {}
    }
}
