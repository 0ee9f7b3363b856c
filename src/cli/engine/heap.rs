//! The command's allocator, which holds a builder to `--max-memory` on every system.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering};

use crate::cli::Exit;

static IS_LIMITED: AtomicBool = AtomicBool::new(false);
static BYTES_LEFT: AtomicIsize = AtomicIsize::new(0);

/// The system's allocator. It counts nothing until `limit` has been called.
pub struct Heap;

/// From now on the process ends with `Exit::OutOfMemory` if its heap grows by more than this.
pub(super) fn limit(megabytes: u32) {
    let bytes = isize::try_from(u64::from(megabytes) << 20).unwrap_or(isize::MAX / 2);
    BYTES_LEFT.store(bytes, Ordering::Relaxed);
    IS_LIMITED.store(true, Ordering::Relaxed);
}

#[inline]
fn spend(bytes: isize) {
    if IS_LIMITED.load(Ordering::Relaxed) && BYTES_LEFT.fetch_sub(bytes, Ordering::Relaxed) < bytes
    {
        // Ending a process may allocate too.
        IS_LIMITED.store(false, Ordering::Relaxed);
        std::process::exit(Exit::OutOfMemory as i32);
    }
}

// SAFETY: Every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        spend(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        spend(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }
}
