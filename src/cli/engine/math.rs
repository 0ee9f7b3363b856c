//! Makes QuickJS's `Math` agree with V8's. QuickJS calls the system's C library, whose last digit
//! differs from one system to the next; V8 and the `libm` crate both descend from fdlibm.

use rquickjs::{Coerced, Ctx, Function, Object, Result};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: [(&str, Unary); 9] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("exp", libm::exp),
    ("log", libm::log),
    ("log10", libm::log10),
];
const BINARY: [(&str, Binary); 2] = [("atan2", libm::atan2), ("pow", libm::pow)];

pub fn install(ctx: &Ctx) -> Result<()> {
    let math: Object = ctx.globals().get("Math")?;
    for (name, function) in UNARY {
        math.set(name, Function::new(ctx.clone(), move |Coerced(x)| function(x))?)?;
    }
    for (name, function) in BINARY {
        math.set(name, Function::new(ctx.clone(), move |Coerced(x), Coerced(y)| function(x, y))?)?;
    }
    Ok(())
}
