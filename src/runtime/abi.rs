//! How JavaScript calls the runtime. Only numbers cross; longer data goes through
//! [`Core::mailbox`]. One declaration serves both wasm and an engine that binds the native build.

use super::Core;

/// A function of the native build. Each argument and the result travel as an `f64`.
pub struct Export {
    pub name: &'static str,
    pub call: fn(&mut Core, &[f64]) -> f64,
}

/// A type that can cross, converted as wasm would convert it.
pub trait Number {
    fn from_js(number: f64) -> Self;
    fn into_js(self) -> f64;
}

macro_rules! numbers {
    ($($type:ty: |$number:ident| $from:expr, |$value:pat_param| $into:expr;)*) => {$(
        impl Number for $type {
            fn from_js($number: f64) -> Self { $from }
            fn into_js(self) -> f64 { let $value = self; $into }
        }
    )*};
}

numbers! {
    f64: |number| number, |value| value;
    i32: |number| number as i64 as i32, |value| value.into();
    u32: |number| number as i64 as u32, |value| (value as i32).into();
    bool: |number| number != 0.0, |value| u8::from(value).into();
    (): |_number| (), |()| 0.0;
}

/// Declares functions for JavaScript, and lists them in the module's `EXPORTS`.
macro_rules! exports {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($core:ident $(, $arg:ident: $type:ty)* $(,)?) $(-> $result:ty)? $body:block
    )*) => {
        #[cfg(not(target_arch = "wasm32"))]
        pub const EXPORTS: &[$crate::runtime::abi::Export] = &[$(
            $crate::runtime::abi::Export {
                name: stringify!($name),
                call: |core, _arguments| {
                    use $crate::runtime::abi::Number;
                    fn run($core: &mut $crate::runtime::Core, ($($arg,)*): ($($type,)*)) $(-> $result)? $body
                    let mut _rest = _arguments.iter().copied();
                    run(core, ($(<$type>::from_js(_rest.next().unwrap_or(0.0)),)*)).into_js()
                },
            },
        )*];

        $(
            $(#[$doc])*
            #[cfg(target_arch = "wasm32")]
            #[unsafe(no_mangle)]
            extern "C" fn $name($($arg: $type),*) $(-> $result)? {
                $crate::runtime::abi::wasm::with_core(|$core| $body)
            }
        )*
    };
}

#[cfg(target_arch = "wasm32")]
pub mod wasm {
    use super::Core;

    static mut CORE: Option<Core> = None;

    /// Each project has a wasm instance of its own, so one core is enough.
    #[inline]
    pub fn with_core<T>(work: impl FnOnce(&mut Core) -> T) -> T {
        let core = &raw mut CORE;
        // SAFETY: The module has one thread, and what it imports never calls back, so calls do not overlap.
        work(unsafe { &mut *core }.get_or_insert_with(create))
    }

    #[cold]
    #[inline(never)]
    fn create() -> Core {
        Core::default()
    }

    /// Makes the mailbox `length` bytes long, and gives its address.
    #[unsafe(no_mangle)]
    extern "C" fn mailbox_resize(length: usize) -> *mut u8 {
        with_core(|core| {
            core.mailbox.resize(length, 0);
            core.mailbox.as_mut_ptr()
        })
    }

    #[unsafe(no_mangle)]
    extern "C" fn mailbox_length() -> usize {
        with_core(|core| core.mailbox.len())
    }
}
