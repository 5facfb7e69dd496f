//! Accepts connections, and serves HTTP on each until it ends, stalls or becomes a websocket.
//!
//! `axum::serve` would wait for ever for a request's headers, and for a client to read.

use std::io::{self, IoSlice};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Sleep, sleep};

use super::lobby::Stay;
use super::{Server, admission, routes};

/// Heroku's router reuses an idle connection for 90 s, and a request fails if it has just been closed.
const IDLE: Duration = Duration::from_secs(120);
const MAX_HEADERS: usize = 32 * 1024;

pub async fn accept(listener: &TcpListener, server: &Arc<Server>) {
    let router = routes::router(server);
    loop {
        server.lobby.make_room().await;
        match listener.accept().await {
            Ok((stream, peer)) => {
                let (address, settings) = (admission::network(peer.ip()), &server.settings);
                let is_shared = address.is_loopback() || settings.trusts_proxy();
                let stay = server.lobby.enter(address, (!is_shared).then_some(settings.max_per_address as usize));
                let watched = Watched::new(stream, stay, settings.stall_timeout());
                tokio::spawn(serve(watched, peer, router.clone(), settings.hello_timeout()));
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

async fn serve(watched: Watched, peer: SocketAddr, router: Router, first_request: Duration) {
    let (must_leave, has_asked) = (Arc::clone(&watched.stay.must_leave), Arc::new(AtomicBool::new(false)));
    let (router, asked) = (TowerToHyperService::new(router), Arc::clone(&has_asked));
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        asked.store(true, Ordering::Relaxed);
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(MAX_HEADERS);
    let stays_silent = async {
        sleep(first_request).await;
        if has_asked.load(Ordering::Relaxed) {
            std::future::pending::<()>().await;
        }
    };
    tokio::select! {
        _ = http.serve_connection(TokioIo::new(watched), service).with_upgrades() => {}
        () = must_leave.notified() => {}
        () = stays_silent => {}
    }
}

/// A connection whose writes fail once they have made no progress for a while.
pub struct Watched {
    pub stream: TcpStream,
    pub stay: Stay,
    patience: Duration,
    stalled: Option<Pin<Box<Sleep>>>,
}

impl Watched {
    fn new(stream: TcpStream, stay: Stay, patience: Duration) -> Self {
        _ = stream.set_nodelay(true);
        // A response that fits the kernel's buffer never stalls a write, so the kernel watches too.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(patience));
        Self { stream, stay, patience, stalled: None }
    }

    fn watch(&mut self, cx: &mut Context, written: Poll<io::Result<usize>>) -> Poll<io::Result<usize>> {
        if written.is_ready() {
            self.stalled = None;
            return written;
        }
        ready!(self.stalled.get_or_insert_with(|| Box::pin(sleep(self.patience))).as_mut().poll(cx));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Watched {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, read: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, read)
    }
}

impl AsyncWrite for Watched {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(mut self: Pin<&mut Self>, cx: &mut Context, slices: &[IoSlice]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(cx, slices);
        self.watch(cx, written)
    }

    /// Otherwise hyper would copy each file into a buffer of its own.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
