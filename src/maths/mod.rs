//! The functions of `Math` that blocks use, correctly rounded, for runs without a browser.
//!
//! Chromium's results are nearly always the nearest double. Node's and the C library's, which
//! QuickJS calls, are often the next one, and a `floor` or a long simulation makes that visible.
//! The embedded engine calls these natively, and Node calls runtime-js/headless/maths.wasm.

macro_rules! functions {
    ($($name:ident($($argument:ident),+) => $body:expr;)*) => {
        /// By their names in `Math`. One that takes a single number ignores the second.
        #[cfg(not(target_arch = "wasm32"))]
        pub const FUNCTIONS: &[(&str, fn([f64; 2]) -> f64)] =
            &[$((stringify!($name), |[$($argument),+, ..]| $body)),*];

        $(
            // The prefix keeps them apart from the C library's, which the compiler may call.
            #[cfg(target_arch = "wasm32")]
            #[unsafe(export_name = concat!("math_", stringify!($name)))]
            extern "C" fn $name($($argument: f64),+) -> f64 {
                $body
            }
        )*
    };
}

functions! {
    sin(x) => pxfm::f_sin(x);
    cos(x) => pxfm::f_cos(x);
    tan(x) => pxfm::f_tan(x);
    asin(x) => pxfm::f_asin(x);
    acos(x) => pxfm::f_acos(x);
    atan(x) => pxfm::f_atan(x);
    atan2(y, x) => pxfm::f_atan2(y, x);
    exp(x) => pxfm::f_exp(x);
    log(x) => pxfm::f_log(x);
    // Here C gives 1, and JavaScript NaN.
    pow(x, y) => if x.abs() == 1.0 && !y.is_finite() { f64::NAN } else { pxfm::f_pow(x, y) };
}
