//! Watches over a worker: passes its lines on, and ends it when it reaches a limit.

use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};

use super::Limits;
use crate::cli::Exit;
use crate::cli::interrupt::{self, Cleanup};

/// How much of a worker's own complaints is kept. A project's come as records.
const COMPLAINT_BYTES: u64 = 64 << 10;
/// Under a memory limit a line may have this many bytes, so that no worker can fill the command's
/// own memory. A picture of the largest stage fits.
const LONGEST_LINE: u64 = 128 << 20;
/// V8 has no exit code for a full heap, only its last words. Nor has Rust, when the system refuses.
const WORDS_WHEN_FULL: [&str; 5] = [
    "out of memory",
    "invalid size error",
    "invalid array length",
    "bad_alloc",
    "memory allocation of",
];

pub enum Ending<T> {
    /// The worker came to its last line.
    Finished(T),
    Late,
    Full,
    Died {
        status: ExitStatus,
        complaints: String,
    },
}

/// Gives each line of the worker's standard output to `listen`, until that breaks or fails.
pub fn supervise<T>(
    mut command: Command,
    limits: Limits,
    listen: impl FnMut(&str) -> Result<ControlFlow<T>>,
) -> Result<Ending<T>> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    end_with_this_process(&mut command);
    let cannot_start = format!("cannot start {}", command.get_program().display());
    let (worker, stdout, stderr, _cleanup) = interrupt::finishing(|| {
        let mut child = command.spawn().context(cannot_start)?;
        let (stdout, stderr) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        let worker = Worker(Arc::new(Mutex::new(child)));
        let same = worker.clone();
        anyhow::Ok((worker, stdout, stderr, Cleanup::new(move || drop(same.end()))))
    })?;

    let (ending, is_late, complaints) = thread::scope(|scope| {
        let (running, stopped) = mpsc::channel::<()>();
        let worker = &worker;
        let watchdog = scope.spawn(move || {
            let wait = stopped.recv_timeout(limits.time.unwrap_or(Duration::MAX));
            (wait == Err(RecvTimeoutError::Timeout)).then(|| worker.end()).is_some()
        });
        let complaints = scope.spawn(|| first_bytes(stderr));
        let ending = relay(stdout, limits.megabytes.map_or(u64::MAX, |_| LONGEST_LINE), listen);
        if !matches!(ending, Ok(None)) {
            drop(worker.end());
        }
        // The watchdog stays on, in case the worker has closed only its standard output.
        let complaints = complaints.join().unwrap_or_default();
        drop(running);
        (ending, watchdog.join().unwrap_or(false), complaints)
    });
    let status = worker.end()?;
    // Ctrl-C reaches the worker too, and its death is then no fault of the project.
    interrupt::give_way();
    let is_full = status.code() == Some(Exit::OutOfMemory as i32)
        || WORDS_WHEN_FULL.iter().any(|words| complaints.contains(words));
    Ok(match ending? {
        Some(ending) => ending,
        None if is_late => Ending::Late,
        None if is_full => Ending::Full,
        None => Ending::Died { status, complaints },
    })
}

#[derive(Clone)]
struct Worker(Arc<Mutex<Child>>);

impl Worker {
    /// Kills it, unless it has ended by itself.
    fn end(&self) -> io::Result<ExitStatus> {
        let mut child = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = child.kill();
        child.wait()
    }
}

/// `None` if the worker's output ended before its last line.
fn relay<T>(
    stdout: impl Read,
    longest_line: u64,
    mut listen: impl FnMut(&str) -> Result<ControlFlow<T>>,
) -> Result<Option<Ending<T>>> {
    let mut reader = BufReader::with_capacity(64 << 10, stdout);
    let mut line = Vec::new();
    loop {
        line.clear();
        let length = reader.by_ref().take(longest_line).read_until(b'\n', &mut line)?;
        let Some(whole) = line.strip_suffix(b"\n") else {
            return Ok((length as u64 == longest_line).then_some(Ending::Full));
        };
        if let ControlFlow::Break(last) = listen(&String::from_utf8_lossy(whole))? {
            return Ok(Some(Ending::Finished(last)));
        }
    }
}

fn first_bytes(mut stream: impl Read) -> String {
    let mut bytes = Vec::new();
    let _ = stream.by_ref().take(COMPLAINT_BYTES).read_to_end(&mut bytes);
    let _ = io::copy(&mut stream, &mut io::sink());
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A worker in a silent loop would never notice that the command has been killed.
#[cfg(target_os = "linux")]
fn end_with_this_process(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: Between fork and exec the closure makes one system call, and touches no memory.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

#[cfg(not(target_os = "linux"))]
fn end_with_this_process(_command: &mut Command) {}
