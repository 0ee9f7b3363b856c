//! `transpile serve` as a client sees it. tests/js/player/serve.mjs has what needs a browser.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::transpile;
use crate::support::Sandbox;

const PATIENCE: Duration = Duration::from_secs(60);

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(sandbox: &Sandbox, path: &str) -> Self {
        let mut command = sandbox.command(&["serve", path, "--port", "0"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address: url.replace("http:", "").replace('/', "") }
    }

    fn ask(&self, path: &str, connection: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: {connection}\r\n\r\n"
        )
        .unwrap();
        stream
    }

    #[track_caller]
    fn wait_for(&self, path: &str, words: &str) {
        let start = Instant::now();
        loop {
            let mut reply = String::new();
            self.ask(path, "close").read_to_string(&mut reply).unwrap();
            if reply.contains(words) {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "{words:?} is not in:\n{reply}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn saying(word: &str) -> String {
    format!(r#"(sprite Cat (script (flag) (say "{word}")))"#)
}

#[test]
fn connections_that_open_at_once_and_stay_open_are_all_answered() {
    let sandbox = Sandbox::new();
    let server = Server::start(sandbox.project("game.sb3", &saying("first")), "game.sb3");
    let streams: Vec<_> = (0..40).map(|_| server.ask("/Cat.js?fresh", "keep-alive")).collect();
    for stream in &streams {
        assert_eq!(BufReader::new(stream).lines().next().unwrap().unwrap(), "HTTP/1.1 200 OK");
    }
}

#[test]
fn a_built_folder_is_followed_after_it_has_been_deleted_and_built_again() {
    let sandbox = Sandbox::new();
    transpile(sandbox.project("game.sb3", &saying("first")), "game.sb3").success();
    let server = Server::start(&sandbox, "game");
    fs::remove_dir_all(sandbox.path("game")).unwrap();
    server.wait_for("/.serve/status", "cannot read game");
    transpile(sandbox.project("game.sb3", &saying("second")), "game.sb3").success();
    server.wait_for("/Cat.js", "second");
    sandbox.write("game/Cat.js", sandbox.read("game/Cat.js").replace("second", "edited"));
    server.wait_for("/Cat.js", "edited");
}

#[test]
fn a_project_is_followed_when_a_folder_above_it_is_replaced() {
    let sandbox = Sandbox::new();
    let server = Server::start(sandbox.project("a/b/game.sb3", &saying("first")), "a/b/game.sb3");
    let save = |word| {
        sandbox.project("a/b/game.sb3", &saying(word));
        server.wait_for("/Cat.js", word);
    };
    fs::remove_dir_all(sandbox.path("a/b")).unwrap();
    save("second");
    fs::rename(sandbox.path("a"), sandbox.path("old")).unwrap();
    save("third");
    save("fourth");
}
