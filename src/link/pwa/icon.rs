//! An app's icon, as a square PNG.

use std::sync::Arc;

use resvg::tiny_skia::{Color, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind};
use swc_ecma_ast::Expr;

use super::Folder;
use crate::diagnostic::{Code, Diagnostic};
use crate::link::literals::property;
use crate::media::fonts::Fonts;
use crate::media::svg;
use crate::syntax::nodes::string;
use crate::syntax::source::Source;

/// The share of the side that a sprite takes, which leaves it whole when a phone rounds the corners.
const SPRITE_SHARE: f32 = 0.6;
/// How many sprites are tried for one that can be seen.
const MOST_TRIED: usize = 8;

#[derive(Clone, Copy)]
enum Fit {
    /// Fills the square, and loses what sticks out.
    Cover,
    /// Stands whole in this share of the square.
    Within(f32),
}

pub fn from_image(image: &[u8], side: u32) -> Result<Vec<u8>, Diagnostic> {
    let drawn = draw(image, side, Fit::Within(1.0)).filter(|it| coverage(it) > 0.0);
    let message = "the icon is blank, or is not an SVG, PNG, JPEG, GIF or WebP image";
    Ok(png(&drawn.ok_or_else(|| Diagnostic::error(Code::Pwa, message))?))
}

/// The first sprite that is not blank, in front of the backdrop.
pub fn of_project(folder: &Folder, side: u32) -> Vec<u8> {
    let source = folder.get("project.js").and_then(|it| Source::parse("project.js", it).ok());
    let mut items = source.iter().flat_map(|source| &source.module.body);
    let project =
        items.find_map(|item| Some(&*item.as_module_decl()?.as_export_default_expr()?.expr));
    let costume = |target: &Expr, fit| {
        let file = property(elements(target, "costumes").next()?, "file")?;
        draw(folder.get(&*string(file)?)?, side, fit)
    };
    let backdrop = project.and_then(|it| costume(property(it, "stage")?, Fit::Cover));
    let sprites = project.into_iter().flat_map(|it| elements(it, "sprites")).take(MOST_TRIED);
    let mut sprites = sprites.filter_map(|it| costume(it, Fit::Within(SPRITE_SHARE)));

    let mut icon = Pixmap::new(side, side).expect("an icon has a size");
    icon.fill(Color::WHITE);
    for layer in backdrop.into_iter().chain(sprites.find(|it| coverage(it) > 0.02)) {
        icon.draw_pixmap(
            0,
            0,
            layer.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }
    png(&icon)
}

fn elements<'a>(object: &'a Expr, key: &str) -> impl Iterator<Item = &'a Expr> + use<'a> {
    let array = property(object, key).and_then(Expr::as_array);
    array.into_iter().flat_map(|it| it.elems.iter().flatten()).map(|it| &*it.expr)
}

fn draw(image: &[u8], side: u32, fit: Fit) -> Option<Pixmap> {
    let bytes = || Arc::new(image.to_vec());
    let kind = match imagesize::image_type(image) {
        Ok(imagesize::ImageType::Png) => ImageKind::PNG(bytes()),
        Ok(imagesize::ImageType::Jpeg) => ImageKind::JPEG(bytes()),
        Ok(imagesize::ImageType::Gif) => ImageKind::GIF(bytes()),
        Ok(imagesize::ImageType::Webp) => ImageKind::WEBP(bytes()),
        _ => ImageKind::SVG(
            svg::tree(&svg::mend(image, &Fonts::default()).ok()?.source, &Fonts::default()).ok()?,
        ),
    };
    let (share, mode) = match fit {
        // Scratch's backdrops often have a clear rim.
        Fit::Cover => (1.02, "slice"),
        Fit::Within(share) => (share, "meet"),
    };
    let (size, margin) = (100.0 * share, 50.0 * (1.0 - share));
    let source = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{side}' height='{side}' viewBox='0 0 100 100'>\
         <image href='image' x='{margin}' y='{margin}' width='{size}' height='{size}' \
         preserveAspectRatio='xMidYMid {mode}'/></svg>"
    );
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| Some(kind.clone())),
    };
    let resolvers = usvg::Resolvers { image_href, ..Default::default() };
    let tree = usvg::Tree::from_str(&source, &usvg::Options::default(), &resolvers).ok()?;
    let mut pixmap = Pixmap::new(side, side)?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    Some(pixmap)
}

/// The share of the pixels that are not clear.
fn coverage(pixmap: &Pixmap) -> f32 {
    pixmap.pixels().iter().filter(|it| it.alpha() > 0).count() as f32 / pixmap.pixels().len() as f32
}

fn png(pixmap: &Pixmap) -> Vec<u8> {
    pixmap.encode_png().expect("a Vec takes any bytes")
}
