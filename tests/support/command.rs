//! The real binary, in a temporary folder.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};
use std::{fs, thread};

use signal_hook::consts::SIGINT;
use signal_hook::flag::register_conditional_default;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Finished {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Checks the exit code, and that standard error has each of `messages`.
    #[track_caller]
    pub fn expect(self, code: i32, messages: &[&str]) -> Self {
        assert_eq!(self.code, code, "{}", self.stderr);
        for message in messages {
            assert!(self.stderr.contains(message), "no {message:?} in: {}", self.stderr);
        }
        self
    }
}

impl From<std::process::Output> for Finished {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Sandbox {
    pub fn new() -> Self {
        let_commands_be_interrupted();
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn piped(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// `gridmill` with arguments that spaces divide, and pipes on all three streams.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.piped(env!("CARGO_BIN_EXE_gridmill"));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Finished {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Finished {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        thread::scope(|scope| {
            // The command may rightly stop before it has read everything.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap().into()
        })
    }

    /// A script for an `interpreter`, in which `gridmill` is the binary under test.
    pub fn script(&self, interpreter: &str, script: &str) -> Command {
        let binary = PathBuf::from(env!("CARGO_BIN_EXE_gridmill"));
        let path =
            format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = self.piped(interpreter);
        command.args(["-c", script]).env("PATH", path);
        command
    }

    pub fn shell(&self, script: &str) -> Finished {
        self.script("sh", script).output().unwrap().into()
    }

    /// A script that fails if any of its commands does, even inside a pipeline.
    pub fn bash(&self, script: &str) -> Finished {
        self.script("bash", &format!("set -eo pipefail\n{script}")).output().unwrap().into()
    }

    /// Runs out of room part way, as on a full disk: files cannot grow past `blocks` of 512 bytes.
    #[track_caller]
    pub fn run_out_of_room(&self, arguments: &str, blocks: usize) {
        self.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; gridmill {arguments}"))
            .expect(2, &["cannot write", "--resume"]);
    }
}

/// A test run in the background has Ctrl-C ignored, and its commands would inherit that. They do
/// not inherit a handler.
fn let_commands_be_interrupted() {
    static ONCE: Once = Once::new();
    let always = Arc::new(true.into());
    ONCE.call_once(|| drop(register_conditional_default(SIGINT, always)));
}

/// Waits for something that another process will do. The limit only keeps a failure from hanging.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain");
        thread::sleep(Duration::from_millis(2));
    }
}

pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}
