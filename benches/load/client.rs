//! A server on loopback, and a websocket client of it.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::process::{BINARY, Process};

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub process: Process,
    port: u16,
    pub is_ttyd: bool,
}

impl Server {
    /// The input rate is raised, because these clients type far faster than a person.
    pub async fn soliterm() -> Self {
        let flags = ["serve", "--input-rate", "100000000", "--port", "PORT"];
        Self::start(BINARY, &flags, false).await.expect("the server starts")
    }

    pub async fn ttyd() -> Option<Self> {
        Self::start("ttyd", &["-i", "127.0.0.1", "-p", "PORT", "-W", "cat"], true).await
    }

    async fn start(program: &str, arguments: &[&str], is_ttyd: bool) -> Option<Self> {
        let port = std::net::TcpListener::bind("127.0.0.1:0").ok()?.local_addr().ok()?.port();
        let mut command = Command::new(program);
        command.args(arguments.iter().map(|word| word.replace("PORT", &port.to_string()))).env_remove("PORT");
        let process = Process(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?);
        for _ in 0..200 {
            tokio::time::sleep(Duration::from_millis(50)).await;
            if TcpStream::connect(("127.0.0.1", port)).await.is_ok() {
                return Some(Self { process, port, is_ttyd });
            }
        }
        None
    }

    /// A client at 80x24, with a game of `start` on screen. `start` means nothing to ttyd.
    pub async fn join(&self, start: &str) -> Client {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).await.expect("a connection");
        stream.set_nodelay(true).expect("no delay");
        let mut request = format!("ws://127.0.0.1:{}/ws", self.port).into_client_request().expect("a request");
        let hello = if self.is_ttyd {
            request.headers_mut().insert("sec-websocket-protocol", "tty".parse().expect("a header"));
            serde_json::json!({ "AuthToken": "", "columns": 80, "rows": 24 })
        } else {
            serde_json::json!({ "type": "hello", "cols": 80, "rows": 24, "start": start })
        };
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (mut socket, _) = client_async_with_config(request, stream, Some(config)).await.expect("a websocket");
        socket.send(Message::text(hello.to_string())).await.expect("hello is sent");
        let mut client = Client { socket, prefix: if self.is_ttyd { "0" } else { "" } };
        if !self.is_ttyd {
            client.screen().await;
        }
        client
    }
}

pub struct Client {
    socket: WebSocketStream<TcpStream>,
    /// What ttyd puts before terminal bytes.
    prefix: &'static str,
}

impl Client {
    pub async fn next(&mut self, patience: Duration) -> Option<Message> {
        Some(
            tokio::time::timeout(patience, self.socket.next()).await.ok()?.expect("an open socket").expect("a message"),
        )
    }

    /// Waits for terminal output, and returns its length.
    async fn screen(&mut self) -> usize {
        loop {
            match self.next(PATIENCE).await.expect("output") {
                Message::Binary(bytes) if bytes.starts_with(self.prefix.as_bytes()) => {
                    return bytes.len();
                }
                _ => {}
            }
        }
    }

    /// Sends keys, and returns the terminal bytes that come back and how long they took.
    pub async fn types(&mut self, keys: &str) -> (usize, Duration) {
        let started = Instant::now();
        self.socket.send(Message::binary(format!("{}{keys}", self.prefix))).await.expect("keys are sent");
        (self.screen().await, started.elapsed())
    }

    /// Asks for a hint, and waits until it is announced.
    pub async fn takes_hint(&mut self) {
        self.socket.send(Message::binary("t")).await.expect("a key is sent");
        while !self.next(PATIENCE).await.expect("a hint").to_text().is_ok_and(|text| text.contains("\"Try ")) {}
    }
}
