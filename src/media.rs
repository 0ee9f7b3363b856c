//! Gives a project's costumes and sounds their files, named as in the project.

use rayon::prelude::*;

use crate::assets::{self, Needs};
use crate::diagnostic::Diagnostic;
use crate::output::File;
use crate::project::Project;
use crate::{js, paths};

pub struct Media {
    /// These two are by sprite, in the project's order.
    pub costumes: Vec<Vec<CostumeFile>>,
    /// `None` for a sound that cannot be played.
    pub sounds: Vec<Vec<Option<String>>>,
    /// Whether the stage's colours are known.
    pub paint: bool,
    /// The assets, and shapes.bin.
    pub files: Vec<File>,
    pub warnings: Vec<Diagnostic>,
}

pub struct CostumeFile {
    pub path: String,
    pub center: [f64; 2],
    pub resolution: f64,
}

/// `folders` has a name for each sprite's assets.
pub fn prepare(project: &Project, needs: &Needs, folders: &[String]) -> Result<Media, Diagnostic> {
    let targets = &project.targets;
    let wardrobes: Vec<_> = targets.iter().map(|it| (it.name.as_str(), &*it.costumes)).collect();
    let assets::Costumes { images, shapes, warnings } = assets::costumes(&wardrobes, needs)?;
    let files = vec![File::new("shapes.bin", shapes), js::shapes_stamp(&images, needs)];
    let mut media =
        Media { costumes: Vec::new(), sounds: Vec::new(), paint: needs.color, files, warnings };
    let mut silent = Vec::new();
    for ((target, images), folder) in targets.iter().zip(images).zip(folders) {
        let mut names = paths::Names::default();
        let mut add = |name: &str, extension: &str, bytes: Vec<u8>| {
            let path = format!("assets/{folder}/{}", names.unique(name, extension));
            media.files.push(File::new(&path, bytes));
            path
        };
        let costumes = target.costumes.iter().zip(images).map(|(costume, image)| CostumeFile {
            path: add(&costume.name, image.extension, image.bytes),
            center: image.center,
            resolution: image.resolution,
        });
        media.costumes.push(costumes.collect());
        let prepared: Vec<_> = target.sounds.par_iter().map(assets::sound::prepare).collect();
        let sounds = target.sounds.iter().zip(prepared).map(|(sound, prepared)| {
            silent.extend(prepared.is_none().then_some((&target.name, &sound.name)));
            prepared.map(|prepared| add(&sound.name, prepared.extension, prepared.bytes))
        });
        media.sounds.push(sounds.collect());
    }
    if let Some((&(sprite, sound), others)) = silent.split_first() {
        let more = match others.len() {
            0 => String::new(),
            count => format!(", and so are those of {count} more"),
        };
        let message = format!("the file of the sound {sound:?} is missing or damaged{more}");
        let hint =
            "Such a sound is silent, and lasts as long as the project says. Upload it again.";
        media
            .warnings
            .push(Diagnostic::warning("UnusableSound", message).in_sprite(sprite).hint(hint));
    }
    Ok(media)
}
