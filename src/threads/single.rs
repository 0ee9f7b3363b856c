//! Does all the work on the caller's thread.

pub fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(super::STACK_BYTES, work)
}

pub fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

pub fn map<T, U>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> U) -> Vec<U> {
    items.into_iter().map(work).collect()
}
