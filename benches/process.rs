//! What the benchmarks share: the program, the test data, and a process's memory and CPU time.
//! They read /proc, so they run on Linux.

use std::process::Child;

pub const BINARY: &str = env!("CARGO_BIN_EXE_soliterm");

/// This program, and the earlier release if there is one.
pub fn binaries() -> Vec<(&'static str, String)> {
    let before = std::env::var("SOLITERM_BEFORE").ok().map(|path| ("before", path));
    [("now", BINARY.to_owned())].into_iter().chain(before).collect()
}

pub fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The rows of a tab-separated file, less its heading.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(data(name)).expect("the test data");
    text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}

/// Whether `section` was named on the command line, or none was.
pub fn is_wanted(section: &str) -> bool {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    named.is_empty() || named.iter().any(|word| word == section)
}

/// A process that ends when this is dropped.
pub struct Process(pub Child);

impl Process {
    /// `VmRSS` is resident now, and `VmHWM` the most that ever was.
    pub fn kib(&self, field: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).expect("/proc");
        let line = status.lines().find_map(|line| line.strip_prefix(field)).expect("a memory field");
        line.trim_matches(|c: char| !c.is_ascii_digit()).parse().expect("a number")
    }

    pub fn cpu_seconds(&self) -> f64 {
        cpu_seconds(self.0.id())
    }
}

/// The time on a CPU of a process's living threads and its children's.
pub fn cpu_seconds(pid: u32) -> f64 {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let of_thread = |thread: std::fs::DirEntry| {
        let read = |name| std::fs::read_to_string(thread.path().join(name)).unwrap_or_default();
        let own: f64 = read("schedstat").split(' ').next().and_then(|nanos| nanos.parse().ok()).unwrap_or(0.0);
        own / 1e9
            + read("children").split_whitespace().filter_map(|child| child.parse().ok()).map(cpu_seconds).sum::<f64>()
    };
    threads.map(of_thread).sum()
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
