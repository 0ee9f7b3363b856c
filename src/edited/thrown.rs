//! Gives an exception that was thrown at run time its place in the edited files, and a hint.

use percent_encoding::percent_decode_str;
use swc_sourcemap::SourceMap;

use crate::diagnostic::{Diagnostic, Label};
use crate::syntax::source::Text;
use crate::syntax::twins;

/// A stack is text from the project, so no more of it is searched than an engine would write.
const MOST_FRAMES: usize = 100;
const LONGEST_FRAME: usize = 2000;

/// Gives a file of a folder, by its path there.
pub type Read<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

#[derive(Clone, Copy)]
pub struct Folders<'a> {
    /// The files that run, which may have been mended.
    pub running: Read<'a>,
    /// The files as their author saved them.
    pub saved: Read<'a>,
}

/// Points `error` at the innermost frame of `stack` that is in the project's own code, if there is
/// one. The stack may be that of any engine.
pub fn place(error: Diagnostic, stack: &str, folders: Folders) -> Diagnostic {
    let mut frames = stack.lines().take(MOST_FRAMES).filter(|frame| frame.len() <= LONGEST_FRAME);
    let Some(label) = frames.find_map(|frame| label(frame, folders)) else { return error };
    let hint = hint(&error.message);
    error.label(label).hint(hint)
}

/// A frame ends in `path:line:column`, or in `path:line`. The path may be a URL.
fn label(frame: &str, Folders { running, saved }: Folders) -> Option<Label> {
    let (rest, last) = frame.trim_end().trim_end_matches(')').rsplit_once(':')?;
    let (location, line, column) = match rest.rsplit_once(':').map(|(it, line)| (it, line.parse()))
    {
        Some((location, Ok(line))) => (location, line, last.parse().ok()?),
        _ => (rest, last.parse::<u32>().ok()?, 1u32),
    };
    let location =
        percent_decode_str(location.split('?').next()?).decode_utf8_lossy().replace('\\', "/");
    (super::is_module(&location) && !location.contains("node_modules/")).then_some(())?;
    // Where the folder starts within the location is not known, so the longest path that it has counts.
    let starts = location.match_indices(['/', '(', '@', ' ']).map(|(at, _)| at + 1);
    let mut paths = [0].into_iter().chain(starts).map(|start| &location[start..]);
    let mut path = paths.find(|path| running(path).is_some())?;
    let mut position = (line.checked_sub(1)?, column.saturating_sub(1));
    // A pausable twin's map has one entry for each line.
    if let Some(original) = path.strip_prefix(twins::PAUSABLE_FOLDER) {
        position = unmapped(&running(&format!("{path}.map"))?, (position.0, 0))?;
        path = original;
    }
    if path.starts_with("runtime/") || path.starts_with(twins::FOLDER) {
        return None;
    }
    let code = running(path)?;
    let before_mending = saved(path)
        .filter(|saved| *saved != code)
        .and_then(|saved| Some((saved, unmapped(&running(&format!("{path}.map"))?, position)?)));
    let (code, (line, column)) = before_mending.unwrap_or((code, position));
    Text::decode(path, &code).ok()?.label_at(line as usize, column as usize)
}

/// Follows a source map back from the first word that is at or after a position.
fn unmapped(map: &[u8], position: (u32, u32)) -> Option<(u32, u32)> {
    let map = SourceMap::from_slice(map).ok()?;
    map.tokens().find(|token| token.get_dst() >= position).map(|token| token.get_src())
}

/// The engines word their messages differently, but share these phrases.
fn hint(message: &str) -> &'static str {
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
    if has(&["is not defined", "find variable"]) {
        "Check the spelling. A block needs `this.` before it, and a variable needs `this.vars.`."
    } else if has(&["not iterable", "Symbol.iterator"]) {
        "`yield*` is only for a block that waits or a method that has a `*`, and `for…of` is for lists."
    } else if has(&["not a function"]) {
        "Check the spelling of what is called here. Only a method or a function takes brackets."
    } else if has(&["of undefined", "of null", "is undefined", "is null"]) {
        "What stands before the dot or the `[` has no value. Check its spelling, and that it is set \
         before this line runs. In a `function` that is not a script, `this` has none: use `() =>`."
    } else if has(&["before initialization", "not initialized"]) {
        "Move its `let` or `const` above the first line that uses it."
    } else if has(&["only a getter", "no setter", "getter-only", "read-only", "constant"]) {
        "This can be read but not changed. Use the block that changes it, or a variable made with `let`."
    } else if has(&["call stack", "too much recursion", "stack overflow"]) {
        "A function keeps calling itself. Give it a case in which it stops."
    } else {
        "To see the values that this line gets, put `console.log(…)` before it."
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Code;

    #[test]
    fn the_innermost_frame_of_the_project_is_found_in_any_engines_stack() {
        let read = |path: &str| {
            let is_there =
                ["Größe.js", "lib/Größe.js", "runtime/project.js", "project.js"].contains(&path);
            is_there.then(|| "// 😀\nconst é = '😀'; boom();\n".into())
        };
        let place = |stack| {
            let label = place(
                Diagnostic::error(Code::ScriptError, ""),
                stack,
                Folders { running: &read, saved: &read },
            )
            .labels
            .pop()?;
            Some(format!("{}:{}:{}+{}", label.file, label.line, label.column, label.length))
        };
        for (stack, expected) in [
            ("Error\n    at f (http://localhost:1/Gr%C3%B6%C3%9Fe.js:2:17)", "Größe.js:2:16+4"),
            (
                "f@http://localhost:1/runtime/project.js:1:1\n@http://localhost:1/project.js:2:1",
                "project.js:2:1+5",
            ),
            ("    at file:///tmp/a%20b/lib/Größe.js:2:17", "lib/Größe.js:2:16+4"),
            ("    at <anonymous> (Größe.js:2:17)", "Größe.js:2:16+4"),
            ("Größe.js:2", "Größe.js:2:1+5"),
        ] {
            assert_eq!(place(stack).as_deref(), Some(expected), "{stack}");
        }
        for stack in ["", "at Other.js:1:1", "at project.js:9:1", "at project.js:0:0"] {
            assert_eq!(place(stack), None, "{stack}");
        }
    }
}
