//! QuickJS's own memory limit throws an exception, which a script could catch. This one cannot be.

use rquickjs::allocator::{Allocator, RustAllocator};

use crate::cli::Exit;

/// Ends the process when the engine asks for more than it has left.
pub struct Budget {
    pub bytes_left: usize,
}

impl Budget {
    fn spend(&mut self, size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        if size > self.bytes_left {
            std::process::exit(Exit::OutOfMemory as i32);
        }
        let pointer = allocate();
        if !pointer.is_null() {
            // SAFETY: `RustAllocator` has just given this pointer.
            let taken = unsafe { RustAllocator::usable_size(pointer) };
            self.bytes_left = self.bytes_left.saturating_sub(taken);
        }
        pointer
    }
}

// SAFETY: Every pointer comes from `RustAllocator` and goes back to it unchanged.
unsafe impl Allocator for Budget {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.spend(size, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.spend(count.saturating_mul(size), || RustAllocator.calloc(count, size))
    }

    unsafe fn dealloc(&mut self, pointer: *mut u8) {
        unsafe {
            self.bytes_left += RustAllocator::usable_size(pointer);
            RustAllocator.dealloc(pointer);
        }
    }

    unsafe fn realloc(&mut self, pointer: *mut u8, size: usize) -> *mut u8 {
        self.bytes_left += unsafe { RustAllocator::usable_size(pointer) };
        self.spend(size, || unsafe { RustAllocator.realloc(pointer, size) })
    }

    unsafe fn usable_size(pointer: *mut u8) -> usize {
        unsafe { RustAllocator::usable_size(pointer) }
    }
}
