//! Who may open a session: the origin check, and the caps on sessions.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::{HeaderMap, header};

use super::{Server, Settings};

/// The last entry of a list header. A proxy adds to the right; the rest came from the client.
fn last<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    Some(headers.get_all(name).iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim())
}

/// Browsers always send `Origin`, so a request without one is not another site's page.
pub fn allows_origin(headers: &HeaderMap, settings: &Settings) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let listed = |allowed: &String| allowed == "*" || allowed.trim().trim_end_matches('/').eq_ignore_ascii_case(origin);
    let forwarded = last(headers, "x-forwarded-host").filter(|_| settings.trusts_proxy());
    let is_own = origin.split_once("://").is_some_and(|(scheme, authority)| {
        let usual_port = if scheme == "https" { ":443" } else { ":80" };
        let hosts = [last(headers, "host"), forwarded].into_iter().flatten();
        hosts.into_iter().any(|host| host.strip_suffix(usual_port).unwrap_or(host).eq_ignore_ascii_case(authority))
    });
    is_own || settings.allow_origin.iter().any(listed)
}

/// What the cap for one address counts by: the address, or an IPv6 network's /64.
pub fn client(peer: SocketAddr, headers: &HeaderMap, settings: &Settings) -> IpAddr {
    let parse =
        |text: &str| text.parse().ok().or_else(|| text.parse::<SocketAddr>().ok().map(|with_port| with_port.ip()));
    let forwarded = last(headers, "x-forwarded-for").filter(|_| settings.trusts_proxy()).and_then(parse);
    match forwarded.unwrap_or(peer.ip()).to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[derive(Debug, Clone, Copy, thiserror::Error)]
pub enum Full {
    #[error("The server is full.")]
    Server,
    #[error("The server is full for your network: too many games are open from one address.")]
    Address,
}

#[derive(Default)]
struct Taken {
    total: u32,
    by_address: HashMap<IpAddr, u32>,
}

#[derive(Default)]
pub struct Tickets(Mutex<Taken>);

impl Tickets {
    fn lock(&self) -> MutexGuard<'_, Taken> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn taken(&self) -> u32 {
        self.lock().total
    }
}

/// One session's leave to play. It is given up when dropped, which a panic does too.
pub struct Ticket {
    server: Arc<Server>,
    address: IpAddr,
}

impl Ticket {
    pub fn take(server: &Arc<Server>, address: IpAddr) -> Result<Self, Full> {
        let mut taken = server.tickets.lock();
        if taken.total >= server.settings.max_sessions {
            return Err(Full::Server);
        }
        if !address.is_loopback()
            && taken.by_address.get(&address).copied().unwrap_or(0) >= server.settings.max_per_address
        {
            return Err(Full::Address);
        }
        taken.total += 1;
        *taken.by_address.entry(address).or_default() += 1;
        Ok(Self { server: Arc::clone(server), address })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut taken = self.server.tickets.lock();
        taken.total -= 1;
        if let Some(count @ 2..) = taken.by_address.remove(&self.address) {
            taken.by_address.insert(self.address, count - 1);
        }
    }
}
