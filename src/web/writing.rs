//! Readies a build to be written by JavaScript, under the same rules as the command's.

use std::collections::HashMap;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::message::Message;
use crate::diagnostic::Diagnostic;
use crate::output::File;
use crate::output::manifest::{self, Fingerprint, Manifest};
use crate::output::plan::{Found, Overwrite, Plan, sealed_page};

/// The `edited` paths do not go on record as the build's own, so a later build spares them.
pub fn zip(files: Vec<File>, edited: &[String]) -> Message {
    let mut record = Manifest::of(&files);
    record.files.retain(|path, _| !edited.contains(path));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for File { path, bytes } in files.into_iter().chain([record.to_file()]) {
        archive.start_file(path, SimpleFileOptions::default()).expect("each path comes once");
        archive.write_all(&bytes).expect("memory can be written");
    }
    let bytes = archive.finish().expect("memory can be written").into_inner();
    Message::new(json!({}), &[]).with("files", vec![File::new("project.zip", bytes)])
}

/// Says what to write and remove so that `root` holds the group `files`. The group `present` has
/// what it holds now, and `obstacles` the paths of its links and whatever else is no plain file.
pub fn plan_folder(mut message: Message, root: &str, force: bool) -> Result<Message, Diagnostic> {
    let overwrite = if force { Overwrite::Anything } else { Overwrite::Ours };
    let [files, present, obstacles] = ["files", "present", "obstacles"].map(|it| message.take(it));
    let present: HashMap<_, _> = present.iter().map(|file| (&*file.path, &file.bytes)).collect();
    let record = present.get(manifest::NAME).map(|bytes| bytes.to_vec());
    let earlier = Manifest::parse(Path::new(root), record, overwrite)?;
    let is_obstacle = |path: &str| obstacles.iter().any(|obstacle| obstacle.path == path);
    let plan = Plan::new(Path::new(root), &files, &earlier, overwrite, |paths| {
        let found = paths.into_iter().map(|path| {
            let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            let obstacle = folders.find(|it| is_obstacle(it) || present.contains_key(it));
            match (obstacle.or(is_obstacle(path).then_some(path)), present.get(path)) {
                (Some(obstacle), _) => (path, Found::Obstacle(obstacle)),
                (None, Some(bytes)) => (path, Found::File(Fingerprint::all_of(bytes))),
                (None, None) => (path, Found::Nothing),
            }
        });
        Ok::<_, Diagnostic>(found.collect())
    })?;
    // The first record knows both the old files and the new, in case the writing is cut short.
    let records = vec![earlier.union(&plan.manifest).to_file(), plan.manifest.to_file()];
    Ok(Message::new(json!({ "removals": plan.changes.removals }), &plan.diagnostics)
        .with("files", plan.changes.writes.into_iter().cloned().collect())
        .with("records", records))
}

/// Gives the single file in the group `files` as it is to be written over the one in `present`.
pub fn seal_page(mut message: Message, path: &str) -> Result<Message, Diagnostic> {
    let [page, present] = ["files", "present"].map(|group| message.take(group).pop());
    let [page, present] = [page, present].map(|file| file.map(|it| it.bytes).unwrap_or_default());
    let sealed = sealed_page(Path::new(path), &page, &present)?;
    Ok(Message::new(json!({}), &[]).with("files", vec![File::new(path, sealed)]))
}
