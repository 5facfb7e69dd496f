//! A PostgreSQL server of one's own on loopback, which takes only TLS and a password. The benchmarks use it too.

use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

pub const PASSWORD: &str = "correct-horse";
/// It is below the ports that the system hands out, so no connection can take it while the server is down.
const PORT: u16 = 15432;
/// Debian keeps its programs here, off the `PATH`.
const INSTALLED: &str = "/usr/lib/postgresql";
/// PostgreSQL will not run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    folder: PathBuf,
    /// Each server has a loopback address to itself.
    host: String,
    child: Option<Child>,
}

fn program(name: &str) -> PathBuf {
    let versions = std::fs::read_dir(INSTALLED).expect("Debian's postgresql is installed");
    versions.flatten().map(|version| version.path().join("bin").join(name)).max().expect("a version")
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

impl Postgres {
    /// Its data will be in `data`, within `folder`.
    pub fn new(folder: &Path) -> Self {
        static STARTED: AtomicU8 = AtomicU8::new(1);
        let [.., high, low] = std::process::id().to_be_bytes();
        let host = format!("127.{}.{low}.{}", high.max(1), STARTED.fetch_add(1, Ordering::Relaxed));
        if is_root() {
            chown(folder, Some(NOBODY), Some(NOBODY)).expect("the folder is ours");
        }
        let postgres = Self { folder: folder.to_owned(), host, child: None };
        let request =
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=db -keyout key -out cert";
        postgres.run(Path::new("openssl"), request);
        std::fs::write(folder.join("password"), PASSWORD).expect("a file");
        std::fs::write(folder.join("hba"), "hostssl all all 127.0.0.0/8 scram-sha-256\n").expect("a file");
        postgres
    }

    #[allow(dead_code, reason = "only the benchmarks use it")]
    pub fn is_installed() -> bool {
        Path::new(INSTALLED).exists()
    }

    #[allow(dead_code, reason = "only the benchmarks use it")]
    pub fn pid(&self) -> Option<u32> {
        self.child.as_ref().map(Child::id)
    }

    pub fn url(&self) -> String {
        format!("postgres://owner:{PASSWORD}@{}:{PORT}/postgres?sslmode=require", self.host)
    }

    fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn run(&self, program: &Path, arguments: &str) {
        assert!(self.command(program, arguments).status().expect("it runs").success(), "{}", program.display());
    }

    /// Makes an empty database if there is none. `settings` are more flags for the server.
    pub fn start(&mut self, settings: &str) {
        if !self.folder.join("data").exists() {
            self.run(
                &program("initdb"),
                "--pgdata data --username owner --pwfile password --no-sync --no-locale -E UTF8",
            );
        }
        let folder = self.folder.display();
        let arguments = format!(
            "-D data -h {} -p {PORT} --unix-socket-directories= --ssl=on --ssl-cert-file={folder}/cert \
             --ssl-key-file={folder}/key --hba-file={folder}/hba --max-connections=20 {settings}",
            self.host
        );
        self.child = Some(self.command(&program("postgres"), &arguments).spawn().expect("postgres starts"));
        let deadline = Instant::now() + Duration::from_secs(60);
        let mut is_ready = self.command(&program("pg_isready"), &format!("-h {} -p {PORT} -U owner", self.host));
        while !is_ready.status().expect("pg_isready runs").success() {
            assert!(Instant::now() < deadline, "PostgreSQL did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// SIGQUIT ends every process of it at once, with no checkpoint, so it must recover as from a crash.
    pub fn crash(&mut self) {
        if let Some(mut child) = self.child.take() {
            _ = kill(Pid::from_raw(child.id() as i32), Signal::SIGQUIT);
            _ = child.wait();
        }
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}
