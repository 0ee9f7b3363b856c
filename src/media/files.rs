//! Gives a project's costumes and sounds their files, named as in the project.

use std::sync::Arc;

use super::fonts::Fonts;
use super::{Costumes, Image, bitmap, costumes_in_fonts, page_fonts, sound, svg};
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;
use crate::output::media::{CostumeFile, Media, SoundFile};
use crate::output::paths;
use crate::project::{Costume, Origin, Project};
use crate::shapes::stamp::{self, Stamp};
use crate::shapes::{self, Needs};
use crate::threads;

/// `folders` has a name for each sprite's assets. `fallbacks` are the fonts that the user gave, and
/// `drawn_fonts` those that libraries draw text with.
pub fn prepare(
    project: &Project,
    needs: &Needs,
    folders: &[String],
    fallbacks: &[File],
    drawn_fonts: &[&str],
) -> Result<Media, Diagnostic> {
    let targets = &project.targets;
    let mut fonts = Fonts::with_fallbacks(fallbacks)?;
    let font_warnings = page_fonts::add_own(project, &mut fonts);
    let current = threads::map(targets, |target| threads::map(&target.costumes, up_to_date));
    let names = targets.iter().map(|target| target.name.as_str());
    let wardrobes: Vec<_> = names.zip(current.iter().map(Vec::as_slice)).collect();
    let (costumes, sounds) = threads::join(
        || costumes_in_fonts(&wardrobes, needs, &fonts),
        || threads::map(targets, |target| threads::map(&target.sounds, sound::prepare)),
    );
    let Costumes { images, shapes, warnings } = costumes?;
    let hash = |images: &Vec<Image>| {
        stamp::hash_costumes(images.iter().map(|it| (&*it.bytes, Some(it.center), it.resolution)))
    };
    let stamp = Stamp::new(threads::map(&images, hash).into_iter(), needs);
    let files = vec![File::new(shapes::PATH, shapes), stamp.to_file()];
    let mut media = Media {
        costumes: Vec::new(),
        sounds: Vec::new(),
        fonts: Vec::new(),
        paint: needs.color,
        files,
        warnings: [font_warnings, warnings].concat(),
    };
    for (family, file) in page_fonts::files(project, &fonts, drawn_fonts) {
        media.fonts.push((family, file.path.clone()));
        media.files.push(file);
    }
    let mut silent = Vec::new();
    for (((target, images), prepared), folder) in
        targets.iter().zip(images).zip(sounds).zip(folders)
    {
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
        let sounds = target.sounds.iter().zip(prepared).map(|(sound, prepared)| {
            silent.extend(prepared.is_none().then_some((&target.name, &sound.name)));
            let path =
                prepared.map(|prepared| add(&sound.name, prepared.extension, prepared.bytes));
            let sound::Length { samples, rate } = sound::length(sound);
            SoundFile { path, samples, rate }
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
            .push(Diagnostic::warning(Code::UnusableSound, message).in_sprite(sprite).hint(hint));
    }
    Ok(media)
}

/// Converts a costume from Scratch 2, as Scratch does when it loads one.
fn up_to_date(costume: &Costume) -> Costume {
    let converted = costume.bytes.as_deref().and_then(|bytes| match &costume.origin {
        Origin::Scratch3 => None,
        Origin::Scratch2 { text_layer: Some(text) } => bitmap::with_text_layer(bytes, text),
        Origin::Scratch2 { text_layer: None } => svg::from_scratch2(bytes),
    });
    let bytes = converted.map(Arc::from).or_else(|| costume.bytes.clone());
    Costume { bytes, origin: Origin::Scratch3, ..costume.clone() }
}
