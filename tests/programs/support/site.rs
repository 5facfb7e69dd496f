//! A site with a database. PostgreSQL has two replicas in front of it. Its rooms are in the process, or with `SOLITERM_TEST_ROOMS` set to `redis` or `rediss`, in a
//! redis-server of its own behind two replicas.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::browser::Browser;
use super::database::Database;
use super::server::{Client, Server};
use super::{Home, Player, TIMEOUT, signal};

pub struct Site {
    replicas: Vec<Server>,
    store: Option<Store>,
    pub database: Database,
    flags: String,
}

struct Store {
    port: u16,
    is_tls: bool,
    child: Option<Child>,
    home: Home,
}

impl Store {
    fn new(is_tls: bool) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut store = Self { port, is_tls, child: None, home: Home::new() };
        if is_tls {
            let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=store -keyout key -out cert";
            assert!(store.command("openssl", request).status().unwrap().success());
        }
        store.start();
        store
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(self.home.path()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn start(&mut self) {
        let tls = "--port 0 --tls-cert-file cert --tls-key-file key --tls-auth-clients no --tls-port";
        let arguments =
            format!("--bind 127.0.0.1 --requirepass hush {} {}", if self.is_tls { tls } else { "--port" }, self.port);
        self.child = Some(self.command("redis-server", &arguments).spawn().unwrap());
        let deadline = Instant::now() + TIMEOUT;
        while TcpStream::connect(("127.0.0.1", self.port)).is_err() {
            assert!(Instant::now() < deadline);
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            _ = child.kill();
            _ = child.wait();
        }
    }

    fn flags(&self) -> String {
        let (scheme, insecure) = if self.is_tls { ("rediss", "--rooms-insecure") } else { ("redis", "") };
        format!("--rooms-url {scheme}://:hush@127.0.0.1:{} {insecure}", self.port)
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Site {
    pub fn start(flags: &str) -> Self {
        let store = std::env::var("SOLITERM_TEST_ROOMS").ok().map(|scheme| Store::new(scheme == "rediss"));
        let database = Database::start();
        let metrics = if flags.contains("--metrics") { "" } else { "--metrics" };
        let flags = format!(
            "{flags} {metrics} --database {} {}",
            database.url(),
            store.as_ref().map(Store::flags).unwrap_or_default()
        );
        let mut site = Self { replicas: Vec::new(), store, database, flags };
        site.restart_replicas();
        site
    }

    /// Kills any that are running. The new ones have new ports.
    pub fn restart_replicas(&mut self) {
        self.replicas.clear();
        let count = if self.store.is_some() || self.database.is_server() { 2 } else { 1 };
        self.replicas = (0..count).map(|_| Server::start(&self.flags)).collect();
    }

    pub fn stop_replicas_gently(&mut self) {
        for replica in &mut self.replicas {
            signal(replica.child.id(), Signal::SIGTERM);
            assert!(replica.child.wait().unwrap().success());
        }
    }

    /// Crashes the database, runs `meanwhile`, and starts it again. SQLite is within the server, which goes with it.
    pub fn with_database_down<T>(&mut self, meanwhile: impl FnOnce(&Database) -> T) -> T {
        if !self.database.is_server() {
            self.replicas.clear();
        }
        self.database.crash();
        let result = meanwhile(&self.database);
        self.database.restart();
        if self.replicas.is_empty() {
            self.restart_replicas();
        }
        result
    }

    /// Runs `meanwhile` with the replicas up, and the database down or locked by another program.
    pub fn with_database_away<T>(&mut self, meanwhile: impl FnOnce(&Self) -> T) -> T {
        let mut lock = (!self.database.is_server()).then(|| self.database.connect());
        lock.iter_mut().for_each(|sql| _ = sql.run("BEGIN EXCLUSIVE"));
        self.database.crash();
        let result = meanwhile(self);
        self.database.restart();
        result
    }

    /// Waits until every replica has stored a move in the database as it is now.
    pub fn awaits_database(&self) {
        for replica in &self.replicas {
            let mut tab = Browser::default().opens(replica);
            tab.enters("english d2d").sees("Turns taken: 1").is_idle();
            tab.until("the database", |tab| tab.server_problem().is_none());
        }
    }

    /// The first or the second, which are the same if there is only one.
    pub fn replica(&self, which: usize) -> &Server {
        &self.replicas[which % self.replicas.len()]
    }

    pub fn address(&self, which: usize) -> String {
        format!("http://127.0.0.1:{}/", self.replica(which).port)
    }

    /// Kills every replica and the store, and starts them again on the same ports with nothing in them.
    pub fn loses_everything(&mut self) {
        let ports: Vec<_> = self.replicas.drain(..).map(|replica| replica.port).collect();
        if let Some(store) = &mut self.store {
            store.kill();
            store.start();
        }
        let start = |port| Server::start_with(|home| home.command(&format!("serve --port {port} {}", self.flags)));
        self.replicas = ports.into_iter().map(start).collect();
    }

    /// Runs `meanwhile` with the store down, and starts it again empty. With no store, it does nothing.
    pub fn without_store(&mut self, meanwhile: impl FnOnce(&Self)) {
        let Some(store) = &mut self.store else { return };
        store.kill();
        meanwhile(self);
        self.store.iter_mut().for_each(Store::start);
    }

    /// A page at this query or fragment, perhaps with the game that it was showing.
    pub fn page(&self, which: usize, start: &str, resume: Option<&Value>) -> Client {
        Browser::default().opens_with(self.replica(which), json!({ "start": start, "resume": resume }))
    }

    pub fn reloads(&self, which: usize, page: &Client) -> Client {
        self.page(which, "", page.last("save"))
    }

    /// A host who is Red and moves first, and the fragment of their invitation.
    pub fn invites(&self) -> (Client, String) {
        let mut host = self.page(0, "game=morris opponent=friend first=red", None);
        host.sees("Friend: invited").enters("share").until("a link", |host| host.last("share").is_some());
        let link = host.last("share").unwrap()["link"].as_str().unwrap();
        let fragment = link.strip_prefix(&format!("{}#", self.address(0))).unwrap().to_owned();
        (host, fragment)
    }

    /// The host, a guest on the other replica, and the fragment.
    pub fn pair(&self) -> (Client, Client, String) {
        let (mut host, fragment) = self.invites();
        let mut guest = self.page(1, &fragment, None);
        guest.sees("Friend: here");
        host.sees("Friend: here");
        (host, guest, fragment)
    }
}
