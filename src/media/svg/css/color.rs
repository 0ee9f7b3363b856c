//! Today's ways to write a colour, of which usvg knows few.

use color::{DynamicColor, HueDirection, Srgb};

use super::syntax;

/// Mixes within mixes.
const DEEPEST: usize = 8;

/// A paint as usvg can read it, or `None` if a browser would ignore it.
pub fn plain(value: String) -> Option<String> {
    let lower = value.trim().to_ascii_lowercase();
    match lower.as_str() {
        "none" | "inherit" | "context-fill" | "context-stroke" => Some(lower),
        "currentcolor" => Some("currentColor".into()),
        _ if lower.starts_with("url(") => Some(value),
        _ => {
            let color = parse(&lower, 0)?.to_alpha_color::<Srgb>();
            let [red, green, blue, alpha] = color.to_rgba8().to_u8_array();
            Some(format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"))
        }
    }
}

fn parse(text: &str, depth: usize) -> Option<DynamicColor> {
    match syntax::call(text) {
        _ if depth > DEEPEST => None,
        Some(("light-dark", both)) => parse(syntax::split(both, b",").next()?, depth + 1),
        Some(("color-mix", arguments)) => mix(arguments, depth + 1),
        _ => color::parse_color(text).ok(),
    }
}

fn mix(arguments: &str, depth: usize) -> Option<DynamicColor> {
    let [space, first, second] = Vec::from_iter(syntax::split(arguments, b","))[..] else {
        return None;
    };
    let ingredient = |text| {
        let (shares, color): (Vec<_>, Vec<_>) =
            syntax::split(text, b" ").partition(|word| word.ends_with('%'));
        let share = shares.first().and_then(|it| it.trim_end_matches('%').parse::<f32>().ok());
        Some((parse(color.first()?, depth)?, share))
    };
    let ((first, a), (second, b)) = (ingredient(first)?, ingredient(second)?);
    let a = a.unwrap_or(100.0 - b.unwrap_or(50.0));
    let b = b.unwrap_or(100.0 - a);
    let space = space.split_whitespace().nth(1)?.parse().ok()?;
    let mixed = first.interpolate(second, space, HueDirection::Shorter).eval(b / (a + b));
    Some(mixed.multiply_alpha(((a + b) / 100.0).min(1.0)))
}
