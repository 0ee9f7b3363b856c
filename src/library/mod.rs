//! Libraries, which give projects new blocks.
