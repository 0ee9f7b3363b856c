//! What a running project asks of Rust: which thread runs next, what a name means, what touches
//! what. It knows nothing of the compiler, and is also built to wasm by `build-wasm.mjs`.

#[macro_use]
pub mod abi;
mod chance;
mod elementary;
mod scheduler;
pub mod scopes;
pub mod stage;

/// The state of one running project.
#[derive(Default)]
pub struct Core {
    scheduler: scheduler::Scheduler,
    chance: chance::Chance,
    scopes: scopes::Scopes,
    stage: stage::Stage,
    /// Bytes on their way to or from JavaScript.
    pub mailbox: Vec<u8>,
    /// What the last call had to give beyond its return value.
    results: [f64; 4],
}

exports! {
    fn result(core, index: u32) -> f64 {
        core.results[index as usize]
    }
}

/// Every function that JavaScript can call, for an engine that binds the native runtime.
#[cfg(not(target_arch = "wasm32"))]
pub fn exports() -> impl Iterator<Item = &'static abi::Export> {
    [EXPORTS, scheduler::EXPORTS, chance::EXPORTS, scopes::EXPORTS, stage::EXPORTS]
        .into_iter()
        .flatten()
}
