//! The two functions that JavaScript calls. Each buffer lives until the next call of either.

use std::cell::RefCell;

use super::message::Message;
use super::requests;

thread_local! {
    static MAILBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of `size` bytes, and says where to put it.
#[unsafe(no_mangle)]
pub extern "C" fn compiler_request(size: usize) -> *mut u8 {
    MAILBOX.set(vec![0; size]);
    MAILBOX.with_borrow_mut(|mailbox| mailbox.as_mut_ptr())
}

/// Answers the request, and says where the answer is.
#[unsafe(no_mangle)]
pub extern "C" fn compiler_answer() -> *const u8 {
    let request = Message::decode(MAILBOX.take());
    let answer = request.and_then(requests::answer).unwrap_or_else(Message::from);
    MAILBOX.set(answer.encode());
    MAILBOX.with_borrow(|mailbox| mailbox.as_ptr())
}
