//! Hands each request to the code that the command uses for the same job.

use serde::Deserialize;
use serde_json::json;

use super::message::{Message, misuse};
use super::{drawing, grading, modules, submissions, vocabulary, writing};
use crate::diagnostic::{Code, Diagnostic};
use crate::driver::folder::{self, Host};
use crate::driver::input::Input;
use crate::driver::{api, compile};
use crate::edited::Refresh;
use crate::edited::program::ENTRY;
use crate::grading::scenario::touch_key;
use crate::options::Options;
use crate::output::File;
use crate::output::manifest::Manifest;
use crate::{link, media, project};

/// A saved file comes in the group `saved`, and a folder's files in the group `folder`.
#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    /// Compiles a project, with the groups `libraries` and `fonts`, or mends a built folder.
    Build {
        options: Box<Options>,
        #[serde(default)]
        single_file: bool,
        #[serde(default)]
        pwa: bool,
    },
    /// As `Build`, but gives a built folder's files as they are, mistakes and all.
    Open {
        options: Box<Options>,
    },
    Draw,
    Check,
    Refresh,
    Modules,
    Vocabulary,
    /// Asks the host for the fonts at once, before there is any state to lose.
    LoadFonts,
    UnzipClass,
    FindSubmissions,
    Grade(grading::Step),
    Zip {
        edited: Vec<String>,
        pwa: bool,
    },
    PlanFolder {
        root: String,
        force: bool,
    },
    SealPage {
        path: String,
    },
}

pub fn answer(mut message: Message) -> Result<Message, Diagnostic> {
    let request = serde_json::from_value(message.value.take()).map_err(misuse)?;
    Ok(match request {
        Request::Build { options, single_file, pwa } => {
            let options = with_files(*options, &mut message)?;
            let mut output = match read_input(&mut message)? {
                Input::Project(project) => compile::compile(&project, &options),
                Input::Built(files) => folder::compile(
                    &files,
                    &options,
                    Host::of_build(single_file, pwa),
                    &Manifest::default(),
                ),
            };
            if !output.has_errors() {
                let icon = message.take("icon").pop().map(|file| file.bytes);
                ship(&mut output.files, single_file, pwa, icon.as_deref())?;
            }
            output.into()
        }
        Request::Open { options } => match read_input(&mut message)? {
            Input::Built(files) => {
                Message::new(json!({ "isBuilt": true }), &[]).with("files", files)
            }
            Input::Project(project) => {
                compile::compile(&project, &with_files(*options, &mut message)?).into()
            }
        },
        Request::Draw => match read_input(&mut message)? {
            Input::Project(project) => {
                Message::new(json!({ "sprites": drawing::sprites(&project) }), &[])
            }
            Input::Built(_) => Message::new(json!({ "sprites": [] }), &[]),
        },
        Request::Check => {
            let [mistakes, stale] = folder::examine(&message.take("folder"));
            Message::new(json!({ "stale": stale }), &mistakes)
        }
        Request::Refresh => {
            let Refresh { writes, removals, diagnostics, .. } =
                folder::refresh(&message.take("folder"));
            Message::new(json!({ "removals": removals }), &diagnostics).with("files", writes)
        }
        Request::Modules => {
            Message::new(json!({ "modules": modules::of(&message.take("folder"))? }), &[])
        }
        Request::Vocabulary => Message::new(json!({ "words": vocabulary::words() }), &[]),
        Request::LoadFonts => {
            media::scratch_fonts::bytes(0);
            Message::new(json!({}), &[])
        }
        Request::UnzipClass => {
            let files = message
                .take("saved")
                .into_iter()
                .flat_map(|zip| submissions::unzip_class(&zip.bytes));
            Message::new(json!({}), &[]).with("files", files.collect())
        }
        Request::FindSubmissions => {
            let files = message.take("folder");
            let (found, warning) = submissions::find(&files);
            Message::new(json!({ "found": found }), warning.as_slice())
        }
        Request::Grade(step) => grading::answer(step, message)?,
        Request::Zip { edited, pwa } => {
            let mut files = message.take("folder");
            ship(&mut files, false, pwa, None)?;
            writing::zip(files, &edited)
        }
        Request::PlanFolder { root, force } => writing::plan_folder(message, &root, force)?,
        Request::SealPage { path } => writing::seal_page(message, &path)?,
    })
}

fn with_files(options: Options, message: &mut Message) -> Result<Options, Diagnostic> {
    api::check(options.settings)?;
    let spelled = |keys: &Vec<String>| keys.iter().map(|key| touch_key(key)).collect();
    let touch_keys = options.touch_keys.as_ref().map(spelled).transpose();
    let touch_keys = touch_keys.map_err(|cause: String| Diagnostic::error(Code::Usage, cause))?;
    let (libraries, fonts) = (message.take("libraries"), message.take("fonts"));
    Ok(Options { libraries, fonts, touch_keys, ..options })
}

pub fn read_input(message: &mut Message) -> Result<Input, Diagnostic> {
    if let [File { bytes, .. }] = &message.take("saved")[..] {
        return Input::read(bytes);
    }
    match message.take("folder") {
        files if files.is_empty() => {
            Err(Diagnostic::error(Code::NotAProject, "this folder is empty"))
        }
        files if files.iter().any(|file| file.path == ENTRY) => Ok(Input::Built(files)),
        files => Ok(Input::Project(Box::new(project::read_files(&files)?))),
    }
}

/// Turns a folder into one page, or into an app.
fn ship(
    files: &mut Vec<File>,
    single_file: bool,
    pwa: bool,
    icon: Option<&[u8]>,
) -> Result<(), Diagnostic> {
    match (single_file, pwa) {
        (true, true) => {
            Err(Diagnostic::error(Code::Usage, "a single file cannot be installed as an app"))
        }
        (true, false) => link::single_file(files).map(|page| *files = vec![page]),
        (false, true) => link::pwa::add(files, icon),
        (false, false) => Ok(()),
    }
}
