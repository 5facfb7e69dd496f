//! Listening on a port, and accepting connections within the limits, for both the web and SSH.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;
use tokio_io_timeout::TimeoutWriter;

use super::connection_limit::{ConnectionLimiter, ConnectionPermit};
use super::{ServeError, Server};

/// The most that the kernel holds for a connection, each way. Left alone, it would grow to megabytes for a client that
/// never reads. This is still a megabyte a second at a round trip of 60 ms.
pub const SOCKET_BUFFER_BYTES: usize = 64 * 1024;

/// A connection whose writes fail once they have made no progress for a while.
pub type Stream = Pin<Box<TimeoutWriter<TcpStream>>>;

/// Connections take their buffers' sizes from the listener. Linux doubles what it is asked for, for its own
/// bookkeeping.
fn bound_buffers(listener: &Socket) -> io::Result<()> {
    listener.set_send_buffer_size(SOCKET_BUFFER_BYTES / 2)?;
    listener.set_recv_buffer_size(SOCKET_BUFFER_BYTES / 2)
}

/// With no host, listens on every interface: IPv6 and IPv4 together, or IPv4 where that is all there is.
/// `flag` is the one that chooses the port.
pub fn listen(host: Option<&str>, port: u16, flag: &'static str) -> Result<std::net::TcpListener, ServeError> {
    let bad_host = || ServeError::BadHost(host.unwrap_or_default().to_owned());
    let addresses: Vec<SocketAddr> = match host {
        Some(host) => (host.trim_matches(['[', ']']), port).to_socket_addrs().map_err(|_| bad_host())?.collect(),
        None => vec![(Ipv6Addr::UNSPECIFIED, port).into(), (Ipv4Addr::UNSPECIFIED, port).into()],
    };
    let mut last_error = bad_host();
    for address in addresses {
        match bind(address) {
            Ok(listener) => return Ok(listener),
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse => return Err(ServeError::PortInUse { port, flag }),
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
    bound_buffers(&socket)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    // After a restart, every page comes back at about the same time.
    socket.listen(4096)?;
    Ok(socket.into())
}

/// Waits for the next connection, and for a place among `connections`.
pub async fn accept(
    listener: &TcpListener,
    server: &Server,
    connections: &Arc<ConnectionLimiter>,
) -> (Stream, SocketAddr, ConnectionPermit) {
    loop {
        connections.make_room().await;
        match listener.accept().await {
            Ok((stream, peer)) => {
                let (address, settings) = (network(peer.ip()), &server.settings);
                let is_shared = address.is_loopback() || settings.trusts_proxy();
                let permit = connections.enter(address, (!is_shared).then_some(settings.max_per_address as usize));
                return (with_write_timeout(stream, settings.stall_timeout()), peer, permit);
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

/// What the caps for one address count by: the address, or an IPv6 network's /64.
pub fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
