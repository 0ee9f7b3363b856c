//! Puts a project's code together with the runtime and a page, as a folder or as one file.

mod literals;
mod media_type;
mod page;
pub mod pwa;
pub mod references;
pub mod runtime;
pub mod scaffold;
mod shipped;
mod single_file;
mod uses;

pub use media_type::media_type;
pub use single_file::single_file;
pub use uses::Uses;
