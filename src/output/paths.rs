//! File names made from the project's names, safe on every file system.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

/// Leaves room under the usual 255 bytes for a number, an extension and a decomposed spelling.
const MAX_STEM_BYTES: usize = 80;

/// Whether a file or folder is hidden or left by a tool, and so is no part of anyone's project.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name == "node_modules" || name == "__MACOSX"
}

/// The names in one folder.
#[derive(Debug, Default)]
pub struct Names {
    taken: HashSet<String>,
    /// The last number given to each name, so that many equal names take linear time.
    numbers: HashMap<String, usize>,
}

impl Names {
    /// Keeps a whole name, such as `index.html`, from being given out.
    pub fn reserve(&mut self, name: &str) {
        self.taken.insert(folded(name));
    }

    /// A new name that needs no escape in a path, an import or a URL. A folder's `extension` is "".
    pub fn unique(&mut self, stem: &str, extension: &str) -> String {
        let stem = safe_stem(stem);
        let dot = if extension.is_empty() { "" } else { "." };
        let mut name = format!("{stem}{dot}{extension}");
        let number = self.numbers.entry(folded(&name)).or_insert(1);
        while !self.taken.insert(folded(&name)) {
            *number += 1;
            name = format!("{stem}-{number}{dot}{extension}");
        }
        name
    }
}

/// The letters and digits of any script, with a hyphen for each run of anything else.
fn safe_stem(name: &str) -> String {
    let mut stem = String::new();
    for character in name.chars().filter(|&character| !is_invisible(character)).nfc() {
        if stem.len() + character.len_utf8() > MAX_STEM_BYTES {
            break;
        } else if unicode_ident::is_xid_continue(character) {
            stem.push(character);
        } else if !stem.is_empty() && !stem.ends_with('-') {
            stem.push('-');
        }
    }
    match stem.trim_end_matches('-') {
        "" => "unnamed".into(),
        stem if is_windows_device(stem) => format!("{stem}_"),
        stem => stem.into(),
    }
}

/// Joiners and variation selectors, which some file systems skip when they compare names.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}')
}

fn is_windows_device(stem: &str) -> bool {
    matches!(
        stem.to_ascii_lowercase().as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// One spelling for all the names that some file system takes for the same.
fn folded(name: &str) -> String {
    let letters = name.nfd().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    letters.nfd().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(stems: &[&str]) -> Vec<String> {
        let mut names = Names::default();
        names.reserve("index.js");
        stems.iter().map(|stem| names.unique(stem, "js")).collect()
    }

    #[test]
    fn names_keep_their_script() {
        assert_eq!(names(&["得点", "größe", "बिल्ली"]), ["得点.js", "größe.js", "बिल्ली.js"]);
    }

    #[test]
    fn nothing_leaves_the_folder_or_needs_an_escape() {
        assert_eq!(
            names(&["../../etc/passwd", "C:\\a", "50% #1?", "..", "end. ", "a\0\nb"]),
            ["etc-passwd.js", "C-a.js", "50-1.js", "unnamed.js", "end.js", "a-b.js"]
        );
    }

    #[test]
    fn windows_devices_are_avoided() {
        assert_eq!(
            names(&["CON", "nul.", "com1", "console"]),
            ["CON_.js", "nul_.js", "com1_.js", "console.js"]
        );
    }

    #[test]
    fn names_that_a_file_system_confuses_are_numbered() {
        assert_eq!(
            names(&["Cat", "cat-2", "cat", "é", "e\u{301}", "ß", "SS", "Index"]),
            ["Cat.js", "cat-2.js", "cat-3.js", "é.js", "é-2.js", "ß.js", "SS-2.js", "Index-2.js"]
        );
    }

    #[test]
    fn long_names_are_cut_and_stay_apart() {
        let long = "猫".repeat(500);
        let cut = "猫".repeat(26);
        assert_eq!(names(&[&long, &long]), [format!("{cut}.js"), format!("{cut}-2.js")]);
    }

    #[test]
    fn a_folder_has_no_dot() {
        assert_eq!(Names::default().unique("Cat", ""), "Cat");
    }
}
