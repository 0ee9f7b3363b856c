//! What a name means. A name is sought in an [`Activation`]'s stack from the top, then in its
//! [`Chain`] from the inside, then in the chain's [`Domain`].
//!
//! Only places are known here. The compiler asks through [`Resolver`], and a running project, whose
//! values stay in JavaScript, through handles.

mod activation;
mod chain;
mod domain;
mod handles;
mod object;
#[cfg(feature = "compiler")]
mod resolver;
#[cfg(test)]
mod tests;

pub use activation::Activation;
pub use chain::Chain;
pub use domain::Domain;
#[cfg(not(target_arch = "wasm32"))]
pub use handles::EXPORTS;
pub use handles::Scopes;
pub use object::{Declarations, Object, Scope};
#[cfg(feature = "compiler")]
pub use resolver::{Declared, Kind, Resolver};

/// A name together with its kind, interned by the caller: a variable and a list that are spelt
/// alike are two names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub u32);

/// Where a name's value is kept. Both numbers are the caller's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The object or the domain that has the name.
    pub holder: u32,
    pub slot: u32,
}

/// Every table has this one type, so that the wasm holds one copy of a hash map's code.
type Table = fnv::FnvHashMap<Name, Option<Place>>;
