//! Shares work among the threads of one pool.

use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use rayon::join;

/// Runs `work` on the compiler's own threads, which start at the first call and then stay. The
/// caller's stack may be small, and so may those of the caller's pool.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
        let pool = ThreadPoolBuilder::new().stack_size(super::STACK_BYTES).build();
        pool.expect("the system can start threads")
    });
    POOL.install(work)
}

/// Applies `work` to each item, and keeps their order.
pub fn map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    // One sprite or costume can take longer than all the rest, so items are not handed out in runs.
    Vec::from_iter(items).into_par_iter().with_max_len(1).map(work).collect()
}
