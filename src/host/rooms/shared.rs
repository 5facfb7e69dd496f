//! Rooms in Valkey or Redis. A replica has two connections: one to ask, and one to listen to the channel on
//! which every change to a room, and who is in it, is told to all.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use futures_util::StreamExt;
use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, ConnectionAddr, IntoConnectionInfo, RedisError, RedisResult, Script};
use sha2::{Digest, Sha256};
use tokio::sync::Notify;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, interval, sleep, timeout};

use super::store::{LIFE, Limits, State, Swap, Swapped};
use crate::engine::record::encode;
use crate::engine::room::{Presence, RoomName};
use crate::host::{lock, system};

const CHANNEL: &str = "soliterm:news";
const ALL_ROOMS: &str = "soliterm:rooms";
/// Each replica says this often that it is alive, which also keeps its connections from idling.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A replica or a store that is silent for this long is gone.
const PATIENCE: Duration = Duration::from_secs(7);
const RETRY: Duration = Duration::from_millis(500);

static SWAP: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("swap.lua")));
static LOOK: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("look.lua")));

pub type ReplicaId = u64;

/// What this replica has to say on the channel.
pub enum Notice {
    /// It wants to know what a room holds, and who is in it.
    Look(RoomName),
    Here(RoomName, Presence),
    Alive,
}

pub struct Shared {
    client: Client,
    id: ReplicaId,
    connection: Mutex<Option<MultiplexedConnection>>,
    is_away: AtomicBool,
    has_failed: Notify,
    notices: UnboundedSender<Notice>,
    unsent: tokio::sync::Mutex<UnboundedReceiver<Notice>>,
}

fn room_key(name: &RoomName) -> String {
    format!("soliterm:room:{name}")
}

/// Whoever is to hear what the store has to tell.
pub trait Listener {
    /// The rooms that are watched here.
    fn names(&self) -> Vec<RoomName>;
    /// `state` is worked out only if the room is watched here.
    fn set_state(&self, name: &RoomName, state: impl FnOnce() -> State);
    fn repeat_presence(&self, name: &RoomName);
    fn set_presence(&self, name: &RoomName, replica: ReplicaId, presence: Presence);
    /// Forgets who is on the replicas that are no longer heard from.
    fn keep_replicas(&self, is_alive: impl Fn(ReplicaId) -> bool);
}

impl Shared {
    /// The address holds a password, so no error repeats it.
    pub fn new(url: &str, skips_check: bool) -> Result<Self, String> {
        let bad = |_| {
            "the address of the room store should be like redis://HOST:PORT or rediss://:PASSWORD@HOST:PORT".to_owned()
        };
        let info = url.into_connection_info().map_err(bad)?;
        let mut address = info.addr().clone();
        if let ConnectionAddr::TcpTls { insecure, .. } = &mut address {
            *insecure = skips_check;
        }
        let (client, (notices, unsent)) = (Client::open(info.set_addr(address)).map_err(bad)?, unbounded_channel());
        let (connection, is_away, has_failed) = Default::default();
        Ok(Self { client, id: system::seed(), connection, is_away, has_failed, notices, unsent: unsent.into() })
    }

    pub(super) fn is_away(&self) -> bool {
        self.is_away.load(Ordering::Relaxed)
    }

    pub(super) fn tell(&self, notice: Notice) {
        if !self.is_away() {
            _ = self.notices.send(notice);
        }
    }

    fn set_connection(&self, connection: Option<MultiplexedConnection>) {
        self.is_away.store(connection.is_none(), Ordering::Relaxed);
        *lock(&self.connection) = connection;
    }

    pub(super) async fn swap(&self, swap: &Swap<'_>, limits: Limits) -> Option<Swapped> {
        let mut connection = lock(&self.connection).clone()?;
        let address = format!("soliterm:address:{:.16x}", Sha256::digest(swap.address.to_string()));
        let most_for_address = if swap.address.is_loopback() { limits.rooms } else { limits.rooms_per_address };
        let mut call = SWAP.key(room_key(swap.name));
        call.key(ALL_ROOMS).key(address).arg(CHANNEL).arg(swap.name.to_string());
        call.arg(encode(swap.expected))
            .arg(encode(swap.room))
            .arg(LIFE.as_secs())
            .arg(limits.rooms)
            .arg(most_for_address);
        match call.invoke_async::<String>(&mut connection).await.as_deref() {
            Ok("done") => Some(Swapped::Done),
            Ok("full") => Some(Swapped::Full),
            Ok("full for address") => Some(Swapped::FullForAddress),
            Ok(stored) => serde_json::from_str(stored).ok().map(Swapped::Found),
            Err(_) => {
                // Starting afresh tells every player how their room stands, and they send again what is missing.
                self.has_failed.notify_one();
                None
            }
        }
    }

    pub(super) async fn run(&self, hub: &impl Listener) -> ! {
        let mut unsent = self.unsent.lock().await;
        loop {
            let Err(error) = self.converse(hub, &mut unsent).await;
            if !self.is_away() {
                let hint = if error.to_string().contains("certificate") { "; see --rooms-insecure" } else { "" };
                tracing::warn!("the room store is away: {error}{hint}");
            }
            self.set_connection(None);
            hub.names().iter().for_each(|name| hub.set_state(name, || State::Away));
            hub.keep_replicas(|_| false);
            while unsent.try_recv().is_ok() {}
            sleep(RETRY).await;
        }
    }

    async fn converse(
        &self,
        hub: &impl Listener,
        unsent: &mut UnboundedReceiver<Notice>,
    ) -> RedisResult<std::convert::Infallible> {
        let config =
            AsyncConnectionConfig::new().set_connection_timeout(Some(PATIENCE)).set_response_timeout(Some(PATIENCE));
        let mut connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        let listen = async {
            let mut channel = self.client.get_async_pubsub().await?;
            channel.subscribe(CHANNEL).await.map(|()| channel.into_on_message())
        };
        let mut messages = timeout(PATIENCE, listen).await.map_err(|_| gone("it did not answer"))??;
        LOOK.load_async(&mut connection).await?;
        self.set_connection(Some(connection.clone()));
        tracing::info!("the room store is connected");
        hub.names().into_iter().for_each(|name| self.tell(Notice::Look(name)));

        let speak = async {
            let mut notices = Vec::new();
            while unsent.recv_many(&mut notices, 256).await > 0 {
                let mut batch = redis::pipe();
                notices.drain(..).for_each(|notice| self.add(notice, &mut batch));
                batch.exec_async(&mut connection).await?;
            }
            Err(gone("the server is stopping"))
        };
        let listen = async {
            let (mut heard, mut beat) = (HashMap::from([(self.id, Instant::now())]), interval(HEARTBEAT));
            while heard.contains_key(&self.id) {
                tokio::select! {
                    biased;
                    message = messages.next() => {
                        let text: String = message.ok_or_else(|| gone("it closed the connection"))?.get_payload()?;
                        heard.extend(self.hear(&text, hub).map(|replica| (replica, Instant::now())));
                    }
                    _ = beat.tick() => {
                        self.tell(Notice::Alive);
                        if heard.extract_if(|_, last| last.elapsed() > PATIENCE).count() > 0 {
                            hub.keep_replicas(|replica| heard.contains_key(&replica));
                        }
                    }
                }
            }
            Err(gone("it has gone silent"))
        };
        tokio::select! {
            result = speak => result,
            result = listen => result,
            () = self.has_failed.notified() => Err(gone("it did not take a move")),
        }
    }

    fn add(&self, notice: Notice, batch: &mut redis::Pipeline) {
        match notice {
            Notice::Look(name) => batch.invoke_script(LOOK.key(room_key(&name)).arg(CHANNEL).arg(name.to_string())),
            Notice::Here(name, presence) => {
                batch.publish(CHANNEL, format!("here {name} {}", encode(&(self.id, presence))))
            }
            Notice::Alive => batch.publish(CHANNEL, format!("alive {} ", self.id)),
        };
    }

    /// Takes a message from the channel. Returns the replica that it shows to be alive, if any.
    fn hear(&self, message: &str, hub: &impl Listener) -> Option<ReplicaId> {
        let (kind, rest) = message.split_once(' ')?;
        let (subject, rest) = rest.split_once(' ')?;
        let name = || RoomName::try_from(subject.to_owned()).ok();
        match kind {
            "alive" => return subject.parse().ok(),
            "who" => hub.repeat_presence(&name()?),
            "room" => hub.set_state(&name()?, || {
                serde_json::from_str(rest).map_or(State::Missing, |room| State::Open(std::sync::Arc::new(room)))
            }),
            "here" => {
                let (replica, presence) = serde_json::from_str(rest).ok().filter(|&(replica, _)| replica != self.id)?;
                hub.set_presence(&name()?, replica, presence);
                return Some(replica);
            }
            _ => {}
        }
        None
    }
}

fn gone(why: &'static str) -> RedisError {
    std::io::Error::other(why).into()
}
