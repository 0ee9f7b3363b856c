//! Watches over a worker: passes its records on, and ends it when its time is up.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};

use super::records::{self, Message};
use super::{Limits, Record};
use crate::cli::Exit;
use crate::diagnostic::Diagnostic;

/// How much of a worker's own complaints is kept. A project's come as records.
const COMPLAINT_BYTES: u64 = 64 << 10;
/// What both workers end with when there is nothing left to wait for and the job is not done.
const STALLED: i32 = 0;

pub fn supervise(
    mut command: Command,
    limits: Limits,
    is_live: bool,
    mut listen: impl FnMut(Record) -> Result<()>,
) -> Result<()> {
    let stdin = if is_live { Stdio::inherit() } else { Stdio::null() };
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    end_with_this_process(&mut command);
    let cannot_start = format!("cannot start {}", command.get_program().display());
    let mut child = command.spawn().context(cannot_start)?;
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
    let child = Mutex::new(child);
    let kill = || drop(child.lock().unwrap_or_else(PoisonError::into_inner).kill());

    let (has_ended, is_late, complaints) = thread::scope(|scope| {
        let (running, stopped) = mpsc::channel::<()>();
        let watchdog = scope.spawn(move || {
            let wait = stopped.recv_timeout(limits.time.unwrap_or(Duration::MAX));
            (wait == Err(RecvTimeoutError::Timeout)).then(kill).is_some()
        });
        let complaints = scope.spawn(|| first_bytes(stderr));
        let has_ended = relay(stdout, limits, &mut listen);
        drop(running);
        if !matches!(has_ended, Ok(false)) {
            kill();
        }
        (has_ended, watchdog.join().unwrap_or(false), complaints.join().unwrap_or_default())
    });
    let status = Child::wait(&mut child.into_inner().unwrap_or_else(PoisonError::into_inner))?;
    match has_ended? {
        true => Ok(()),
        false if is_late => listen(Record::Problem(limits.timed_out())),
        false => listen(Record::Problem(autopsy(status, &complaints, limits))),
    }
}

/// Gives whether the worker came to its last record.
fn relay(
    stdout: impl Read,
    limits: Limits,
    listen: &mut impl FnMut(Record) -> Result<()>,
) -> Result<bool> {
    let mut reader = BufReader::with_capacity(64 << 10, stdout);
    let mut line = Vec::new();
    loop {
        line.clear();
        reader.read_until(b'\n', &mut line)?;
        // A line with no end was cut short by the worker's death.
        let Some(whole) = line.strip_suffix(b"\n") else { return Ok(false) };
        let text = String::from_utf8_lossy(whole);
        match records::parse(&text).context("cannot understand the engine")? {
            Message::Record(record) => listen(record)?,
            Message::Full => return listen(Record::Problem(limits.out_of_memory())).map(|()| true),
            Message::End(problem) => {
                return problem.map_or(Ok(()), |p| listen(Record::Problem(p))).map(|()| true);
            }
        }
    }
}

fn first_bytes(mut stream: impl Read) -> String {
    let mut bytes = Vec::new();
    let _ = stream.by_ref().take(COMPLAINT_BYTES).read_to_end(&mut bytes);
    let _ = io::copy(&mut stream, &mut io::sink());
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Why a worker ended before its last record.
fn autopsy(status: ExitStatus, complaints: &str, limits: Limits) -> Diagnostic {
    // V8 has no exit code for these, only its last words.
    let is_v8_full = ["out of memory", "invalid size error", "invalid array length"]
        .iter()
        .any(|words| complaints.contains(words));
    if is_v8_full || status.code() == Some(Exit::OutOfMemory as i32) {
        return limits.out_of_memory();
    }
    if status.code() == Some(STALLED) {
        return Diagnostic::error(
            "ScriptError",
            "a script waits for a promise that nothing can settle",
        );
    }
    let message = format!("the engine ended early ({status})\n{complaints}");
    Diagnostic::error("RunFailed", message.trim_end())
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
