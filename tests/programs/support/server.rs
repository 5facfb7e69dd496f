//! The server on a port of its own, and its clients.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::{Home, Player, TIMEOUT, emulator};

pub struct Server {
    pub child: Child,
    pub port: u16,
    _home: Home,
}

pub struct Response {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(&self) -> String {
        String::from_utf8(self.body.clone()).unwrap()
    }

    pub fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::start_with(|home| home.command(&format!("serve --port 0 {flags}")))
    }

    /// It runs in an empty folder, so whatever it serves is in the binary.
    pub fn start_with(command: impl FnOnce(&Home) -> Command) -> Self {
        let home = Home::new();
        let mut child = command(&home).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = line.split("http://127.0.0.1:").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        Self { child, port, _home: home }
    }

    pub fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub fn get(&self, path: &str, headers: &str) -> Response {
        let (mut stream, mut bytes) = (self.stream(), Vec::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n").unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap().to_lowercase();
        Response { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn metric(&self, name: &str) -> u64 {
        let text = self.get("/metrics", "").text();
        text.lines().find_map(|line| line.strip_prefix(&format!("soliterm_{name} "))).unwrap().parse().unwrap()
    }

    pub fn awaits(&self, metric: &str, value: u64) {
        let deadline = Instant::now() + TIMEOUT;
        while self.metric(metric) != value {
            assert!(Instant::now() < deadline, "{metric} is {}", self.metric(metric));
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn still_serves(&self) {
        self.join().types("\r").enters("h6d").sees("Turns taken: 1");
    }

    /// Opens a websocket and says nothing. The error is the HTTP status of a refusal.
    pub fn connect(&self, headers: &[(&'static str, &str)]) -> Result<Client, u16> {
        self.connect_to("ws", headers)
    }

    pub fn connect_to(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Client, u16> {
        let mut request = format!("ws://127.0.0.1:{}/{path}", self.port).into_client_request().unwrap();
        headers.iter().for_each(|&(name, value)| _ = request.headers_mut().insert(name, value.parse().unwrap()));
        match tungstenite::client(request, self.stream()) {
            Ok((socket, _)) => {
                socket.get_ref().set_read_timeout(Some(Duration::from_millis(50))).unwrap();
                Ok(Client { socket, terminal: emulator(80, 24), messages: Vec::new(), pings: 0, closed: None })
            }
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub fn join_with(&self, headers: &[(&'static str, &str)]) -> Client {
        let mut client = self.connect(headers).unwrap();
        client.says(json!({ "type": "hello", "cols": 80, "rows": 24 }));
        client
    }

    pub fn join(&self) -> Client {
        self.join_with(&[])
    }

    /// A page coming back to `record`, which is a key and a value.
    pub fn resume(&self, record: &Value) -> Client {
        let mut client = self.connect(&[]).unwrap();
        client.says(json!({ "type": "hello", "cols": 80, "rows": 24, "records": true }));
        client.says(json!({ "type": "ready", "resume": record }));
        client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    terminal: vt100::Parser,
    pub messages: Vec<Value>,
    pub pings: usize,
    /// The close code, or 0 if the connection just ended.
    closed: Option<u16>,
}

impl Client {
    pub fn says(&mut self, message: impl ToString) -> &mut Self {
        _ = self.socket.send(Message::text(message.to_string()));
        self
    }

    pub fn last(&self, kind: &str) -> Option<&Value> {
        self.messages.iter().rfind(|message| message["type"] == kind)
    }

    pub fn close_code(&mut self) -> u16 {
        self.until("close", |client| client.closed.is_some()).closed.unwrap()
    }
}

impl Player for Client {
    fn types(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        _ = self.socket.send(Message::binary(keys.as_ref().to_vec()));
        self
    }

    fn pump(&mut self) -> bool {
        match self.socket.read() {
            Ok(Message::Binary(bytes)) => self.terminal.process(&bytes),
            Ok(Message::Text(text)) => self.messages.push(serde_json::from_str(&text).unwrap()),
            Ok(Message::Close(frame)) => self.closed = frame.map(|frame| frame.code.into()),
            Ok(_) => self.pings += 1,
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => self.closed = self.closed.or(Some(0)),
        }
        self.closed.is_none()
    }

    fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }
}
