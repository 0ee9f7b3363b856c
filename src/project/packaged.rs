//! The page that TurboWarp's packager writes. It is read as data, and none of it is run.
//!
//! Its scripts name the settings that the author chose. In the packager's HTML format they also
//! hold the project's file, in base 85. Its zip formats have that file beside the page.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::{Project, damaged, not_a_project, settings};
use crate::diagnostic::{Code, Diagnostic};

#[derive(Default)]
pub struct Page {
    /// The script that starts TurboWarp's player.
    setup: Option<String>,
    /// The pieces of the project, each with its length in bytes. The newer packagers write these.
    chunks: Vec<(Vec<u8>, usize)>,
    /// The older ones write one text: the length, a comma and the project.
    text: Vec<u8>,
    has_own_code: bool,
}

pub fn is_markup(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start().starts_with(b"<")
}

impl Page {
    pub fn read(html: &[u8]) -> Self {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let (mut page, mut script) = (Self::default(), None);
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            match (token, script.take()) {
                (Token::StartTag(tag), _) if *tag.name == b"script" => {
                    script = Some(tag.attributes)
                }
                (Token::String(code), Some(mut attributes)) => {
                    let mut take = |name: &[u8]| attributes.remove(name).map(|it| it.value.0);
                    page.add_script(take(b"type"), take(b"data"), &String::from_utf8_lossy(&code));
                }
                (Token::Error(_), open) => script = open,
                _ => {}
            }
        }
        page
    }

    fn add_script(&mut self, kind: Option<Vec<u8>>, data: Option<Vec<u8>>, code: &str) {
        let code = code.trim();
        if kind.is_some_and(|kind| kind == b"p4-project") {
            self.text.extend(code.bytes());
        } else if let Some(data) = data {
            let length = argument(code, "decodeChunk(").and_then(|it| it.parse().ok());
            self.chunks.extend(length.map(|length| (data, length)));
        } else if code.contains("scaffolding.width = ") && self.setup.is_none() {
            self.setup = Some(code.to_owned());
        } else if code.starts_with("try {") && self.setup.is_some() {
            self.has_own_code = true;
        }
    }

    pub fn holds_project(&self) -> bool {
        !self.chunks.is_empty() || !self.text.is_empty()
    }

    /// The file that was packaged.
    pub fn project_file(&self) -> Result<Vec<u8>, Diagnostic> {
        if !self.holds_project() {
            return Err(match self.setup {
                Some(_) => {
                    not_a_project("this packaged page has its project beside it, or was cut short")
                        .hint("Name the whole zip, or the folder that the page is in.")
                }
                None => {
                    not_a_project("it is a web page, and holds nothing from TurboWarp's packager")
                }
            });
        }
        let mut file = Vec::new();
        let mut pieces: Vec<_> =
            self.chunks.iter().map(|(data, length)| Some((&**data, *length))).collect();
        pieces.extend((!self.text.is_empty()).then(|| split_at_length(&self.text)));
        for piece in pieces {
            piece.and_then(|(digits, length)| decode(digits, length, &mut file)).ok_or_else(
                || {
                    damaged("the data in its page cannot be decoded")
                        .hint("The file may have been cut short. Download it again.")
                },
            )?;
        }
        Ok(file)
    }

    /// In the packaged player, a settings comment in the project overrides the page's settings.
    pub fn apply_to(&self, mut project: Project) -> Project {
        let Some(setup) = &self.setup else { return project };
        project.is_turbowarp = true;
        let value = |before| argument(setup, before).unwrap_or("null");
        let json = format!(
            r#"{{"turbo":{},"framerate":{},"width":{},"height":{},
            "runtimeOptions":{{"fencing":{},"miscLimits":{},"maxClones":{}}}}}"#,
            value("vm.setTurboMode("),
            value("vm.setFramerate("),
            value("scaffolding.width = "),
            value("scaffolding.height = "),
            value(" fencing: "),
            value(" miscLimits: "),
            value(" maxClones: "),
        );
        match settings::from_json(&json) {
            Ok(settings) => project.settings = project.settings.or(settings),
            Err(_) => project.warnings.push(Diagnostic::warning(
                Code::InvalidSettings,
                "the settings in the packaged page cannot be read, and are ignored",
            )),
        }
        if self.has_own_code {
            let message = "the packaged page has custom JavaScript, which is left out";
            let warning = Diagnostic::warning(Code::DroppedScript, message);
            project.warnings.push(warning.hint("Add what it does to the built index.html."));
        }
        project
    }
}

/// The number or the word that follows `before`.
fn argument<'a>(code: &'a str, before: &str) -> Option<&'a str> {
    let (_, after) = code.split_once(before)?;
    after.split([')', ',', ';']).next().map(str::trim)
}

/// The length is written with the letters from `a` for the digits from 0.
fn split_at_length(text: &[u8]) -> Option<(&[u8], usize)> {
    let comma = text.iter().position(|&byte| byte == b',')?;
    let digits = text[..comma].iter().map(|letter| letter.wrapping_sub(b'a' - b'0') as char);
    Some((&text[comma + 1..], String::from_iter(digits).parse().ok()?))
}

/// Five digits from `*` up are four bytes, both with the lowest first. `(` and `)` stand for `<` and `>`.
fn decode(digits: &[u8], length: usize, file: &mut Vec<u8>) -> Option<()> {
    let start = file.len();
    for group in digits.as_chunks::<5>().0 {
        let word = group.iter().rev().try_fold(0_u32, |word, &digit| {
            let digit = match digit {
                b'(' => b'<',
                b')' => b'>',
                other => other,
            };
            word.checked_mul(85)?.checked_add(digit.checked_sub(b'*').filter(|&it| it < 85)?.into())
        })?;
        file.extend(word.to_le_bytes());
    }
    (file.len() - start >= length).then(|| file.truncate(start + length))
}

#[cfg(test)]
mod tests {
    use super::Page;

    /// tests/js/packaged.test.mjs has the newer form, from the packager itself.
    #[test]
    fn the_older_form_is_one_text_in_several_elements() {
        // 0x34333231 and 0x35, in base 85 with the lowest digit first.
        let digits = |mut word: u32| {
            [(); 5].map(|()| {
                let digit = (word % 85) as u8 + b'*';
                word /= 85;
                digit as char
            })
        };
        let text = format!("f,{}", String::from_iter([digits(0x3433_3231), digits(0x35)].concat()));
        let page = |text: &str| {
            let (first, second) = text.split_at(4);
            let elements =
                [first, second].map(|it| format!(r#"<script type="p4-project">{it}</script>"#));
            Page::read(elements.join("<script>setProgress(.1)</script>").as_bytes())
        };
        assert_eq!(page(&text).project_file().unwrap(), b"12345");
        assert!(page(&text[..9]).project_file().unwrap_err().message.contains("cannot be decoded"));
    }
}
