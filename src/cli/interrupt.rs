//! Makes Ctrl-C safe. Writes that have begun are finished, workers are ended and temporary folders
//! are removed. Then the command dies of the signal, so that a shell's loop stops too.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock};
use std::{fs, thread};

use anyhow::{Context, Result};
use signal_hook::consts::signal;
use tempfile::TempDir;

/// The signal's handler sets this at once, before any thread can notice that a worker has died.
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(listen);
/// Work that must not be cut short holds this for reading.
static BUSY: RwLock<()> = RwLock::new(());
/// By the order in which they were made.
static CLEANUPS: Mutex<BTreeMap<u64, Box<dyn Fn() + Send>>> = Mutex::new(BTreeMap::new());

/// Does all of `work` before an interrupt ends the command, or none of it. Calls must not nest.
pub fn finishing<T>(work: impl FnOnce() -> T) -> T {
    give_way();
    let _busy = BUSY.read();
    work()
}

/// Never returns once the command has been interrupted.
pub fn give_way() {
    while IS_INTERRUPTED.load(Ordering::SeqCst) {
        thread::park();
    }
}

/// Something to do if the command is interrupted while this value lives. The newest is done first.
pub struct Cleanup(u64);

impl Cleanup {
    pub fn new(action: impl Fn() + Send + 'static) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let number = MADE.fetch_add(1, Ordering::Relaxed);
        CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner).insert(number, Box::new(action));
        Self(number)
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner).remove(&self.0);
    }
}

/// A temporary folder that is removed when it is dropped, or by an interrupt.
pub struct Scratch {
    folder: TempDir,
    _cleanup: Cleanup,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        finishing(|| {
            let folder = tempfile::Builder::new().prefix("transpile-").tempdir();
            let folder = folder.context("cannot make a temporary folder")?;
            let path = folder.path().to_owned();
            Ok(Self { folder, _cleanup: Cleanup::new(move || drop(fs::remove_dir_all(&path))) })
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn end(signal: c_int) {
    let _idle = BUSY.write();
    let cleanups = CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner);
    cleanups.values().rev().for_each(|action| action());
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

#[cfg(unix)]
fn listen() -> Arc<AtomicBool> {
    // `nohup` and a shell's `&` ask for a signal to be ignored.
    let is_heeded = |signal: &c_int| {
        // SAFETY: All zeros are a valid `sigaction`, and with no new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(*signal, std::ptr::null(), &raw mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    };
    let heeded: Vec<_> =
        [signal::SIGINT, signal::SIGTERM, signal::SIGHUP].into_iter().filter(is_heeded).collect();
    let flag = Arc::default();
    let mut signals = signal_hook::iterator::Signals::new(&heeded).expect("these can be handled");
    thread::spawn(move || signals.forever().for_each(end));
    for signal in heeded {
        signal_hook::flag::register(signal, Arc::clone(&flag)).expect("these can be handled");
    }
    flag
}

#[cfg(not(unix))]
fn listen() -> Arc<AtomicBool> {
    let flag = Arc::default();
    let _ = signal_hook::flag::register(signal::SIGINT, Arc::clone(&flag));
    // SAFETY: Windows calls the handler on a thread of its own, where it may take locks.
    let _ = unsafe { signal_hook::low_level::register(signal::SIGINT, || end(signal::SIGINT)) };
    flag
}
