//! What the runtime's members and the language's own do, as far as the checks care.

use std::collections::HashMap;
use std::sync::LazyLock;

const DECLARATIONS: &str = include_str!("../../runtime-js/index.d.ts");

/// By name, the type that calling or reading something gives, as TypeScript spells it.
type Results = HashMap<&'static str, &'static str>;

static MEMBERS: LazyLock<Results> = LazyLock::new(|| {
    let (_, class) = DECLARATIONS.split_once("class Sprite {\n").unwrap_or_default();
    results(class.split("\n}").next().unwrap_or_default(), "get ")
});
static FUNCTIONS: LazyLock<Results> = LazyLock::new(|| {
    let (_, functions) = DECLARATIONS.split_once("class Sprite {\n").unwrap_or_default();
    let (_, functions) = functions.split_once("\n}").unwrap_or_default();
    results(functions, "export declare function ")
});

fn results(declarations: &'static str, prefix: &str) -> Results {
    let result = |declaration: &'static str| {
        let signature = declaration.rsplit("*/\n").next()?.trim();
        let signature = signature.strip_prefix(prefix).unwrap_or(signature);
        let name = &signature[..signature.find(['(', '<', ':'])?];
        let (_, result) = signature.rsplit_once("): ").or_else(|| signature.split_once(": "))?;
        (!name.contains(' ')).then_some((name, result.trim_end_matches(';')))
    };
    declarations.split(";\n").filter_map(result).collect()
}

pub fn members<'a>() -> impl Iterator<Item = &'a str> {
    MEMBERS.keys().map(|name| &**name)
}

/// What the runtime exports.
pub fn exports<'a>() -> impl Iterator<Item = &'a str> {
    let declared = DECLARATIONS.lines().filter_map(|line| line.strip_prefix("export declare "));
    declared.filter_map(|declaration| declaration.split([' ', '(', '<', ':']).nth(1))
}

/// The fields of one of the runtime's types.
pub fn fields(name: &str) -> Vec<&'static str> {
    let (_, rest) = DECLARATIONS.split_once(&format!("type {name} = {{\n")).unwrap_or_default();
    let lines = rest.lines().take_while(|line| *line != "};").map(str::trim);
    let lines = lines.filter(|line| line.starts_with(char::is_alphabetic));
    lines.filter_map(|line| line.split(['?', ':']).next()).collect()
}

pub fn member_result(name: &str) -> Option<&'static str> {
    MEMBERS.get(name).copied()
}

pub fn function_result(name: &str) -> Option<&'static str> {
    FUNCTIONS.get(name).copied()
}

/// Whether a sprite's method does nothing until it is given to `yield*`.
pub fn gives_steps(name: &str) -> bool {
    member_result(name).is_some_and(|result| result.starts_with("Steps"))
}

/// Whether a sprite's method may end the script that calls it.
pub fn may_stop(name: &str) -> bool {
    matches!(name, "stopAll" | "deleteThisClone")
}

/// What a function, the runtime's or the language's, keeps its arguments in.
pub fn container(function: &str) -> Option<&'static str> {
    Some(match function {
        "addItem" | "insertItem" | "replaceItem" => "a list",
        "Array" | "Array.of" => "an array",
        "Object.assign" | "Object.defineProperty" | "Reflect.set" => "another object",
        "setTimeout" | "setInterval" | "queueMicrotask" | "requestAnimationFrame" => "a timer",
        "Promise.resolve" => "a promise",
        _ => return None,
    })
}

/// What a method of one of the language's own objects keeps its arguments in.
pub fn container_of_method(method: &str) -> Option<&'static str> {
    Some(match method {
        "push" | "unshift" | "splice" | "fill" | "concat" | "with" | "toSpliced" => {
            "a list or an array"
        }
        "set" => "a Map",
        "add" => "a Set",
        "then" | "catch" | "finally" => "a promise",
        "addEventListener" => "an event target",
        _ => return None,
    })
}

/// What the first argument of a block names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Costume,
    Backdrop,
    Sound,
    Sprite,
    Sent,
    Received,
}

/// Also the index of the argument.
pub fn naming(block: &str) -> Option<(Naming, usize)> {
    let naming = match block {
        "switchCostume" => Naming::Costume,
        "switchBackdrop" | "switchBackdropAndWait" => Naming::Backdrop,
        "startSound" | "playSoundUntilDone" => Naming::Sound,
        "touching" | "distanceTo" | "goToSprite" | "pointTowards" | "createClone" | "sprite" => {
            Naming::Sprite
        }
        "glideToSprite" => return Some((Naming::Sprite, 1)),
        "broadcast" | "broadcastAndWait" => Naming::Sent,
        "whenReceived" => Naming::Received,
        _ => return None,
    };
    Some((naming, 0))
}

/// What a block needs of shapes.bin.
#[derive(Clone, Copy)]
pub enum Sensing {
    /// The sprite's own outline.
    Outline,
    /// The same, but nothing on the stage.
    Bubble,
    /// Its own, and that of the sprite that the first argument names.
    Touching,
    /// Those of all sprites, as any may be in front.
    Picking,
    Color,
    Resizing,
}

pub fn sensing(block: &str) -> Option<Sensing> {
    Some(match block {
        "touchingEdge" | "touchingMouse" | "bounceIfOnEdge" => Sensing::Outline,
        "say" | "think" | "sayFor" | "thinkFor" | "ask" => Sensing::Bubble,
        "touching" | "whenTouching" => Sensing::Touching,
        "whenClicked" => Sensing::Picking,
        "touchingColor" | "colorTouchingColor" => Sensing::Color,
        "changeSize" => Sensing::Resizing,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::{function_result, gives_steps, member_result};

    #[test]
    fn the_declarations_say_what_each_name_gives() {
        assert!(["wait", "sayFor", "waitFor", "setVolume"].into_iter().all(gives_steps));
        assert!(!["move", "recurse", "withoutRefresh", "absent"].into_iter().any(gives_steps));
        assert_eq!(member_result("x"), Some("number"));
        assert_eq!(member_result("answer"), Some("string"));
        assert_eq!(member_result("clearSoundEffects"), Some("void"));
        assert_eq!(function_result("toNumber"), Some("number"));
        assert_eq!(function_result("letterOf"), Some("string"));
    }
}
