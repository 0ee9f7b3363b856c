//! One project's results, worded so that the page can be handed to its author.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::{Class, Pupil, Text, sign_of};
use crate::grading::outcome::{Check, Mark, Scene, Unmet, Verdict};

/// A picture of more bytes than this, such as one of a photograph, is shown at half its size, so
/// that the report of a class can still be sent by mail.
const LARGE_PICTURE: usize = 48 << 10;

pub fn of(pupil: &Pupil, class: &Class) -> String {
    let Pupil { name, anchor, outcomes, mark: Mark { earned, possible }, .. } = pupil;
    let mut troubles: Vec<_> = outcomes.iter().flat_map(|outcome| outcome.troubles()).collect();
    troubles.dedup();
    let trouble = |words: &String| format!(r#"<p class="trouble">{}</p>"#, Text(words));
    let mut checks: Vec<_> = outcomes
        .iter()
        .flat_map(|outcome| outcome.checks.iter().map(|check| (&outcome.scenario, check)))
        .collect();
    checks.sort_by_key(|(_, check)| check.has_passed());
    let item = |(scenario, check): (&String, &Check)| {
        item(&class.name_of(scenario, &check.criterion), check)
    };
    format!(
        "<article id=\"{anchor}\" class=\"sheet\"><a class=\"back\" href=\"#overview\">← The class</a>\
         <h2>{}<span><b>{earned}</b> / {possible}</span></h2>{}<ul>{}</ul></article>\n",
        Text(name),
        troubles.iter().map(trouble).collect::<String>(),
        checks.into_iter().map(item).collect::<String>(),
    )
}

fn item(name: &str, check: &Check) -> String {
    let (kind, sign) = sign_of(check);
    let details = match &check.verdict {
        Verdict::Unmet(unmet) => failure(unmet, check.criterion.hint.as_deref()),
        Verdict::Mistake(_) => {
            "<p>This has no mark yet, because the test has a mistake.</p>".into()
        }
        Verdict::Met | Verdict::Updated | Verdict::Open => String::new(),
    };
    let Mark { earned, possible } = check.mark();
    format!(
        r#"<li><h3><span class="sign {kind}">{sign}</span> {}<span>{earned} / {possible}</span></h3>{details}</li>"#,
        Text(name)
    )
}

fn failure(Unmet { frame, problem, did, scene }: &Unmet, hint: Option<&str>) -> String {
    let did = did.iter().map(|did| format!(r#"<p class="quiet">The test {}.</p>"#, Text(did)));
    let hint = hint.map(|hint| format!(r#"<p class="hint"><b>Hint</b> {}</p>"#, Text(hint)));
    // A scenario's message may start with a pupil's own name, whose letters are not ours to change.
    let problem = match problem.strip_prefix("expected ") {
        Some(rest) => format!("Expected {rest}."),
        None => problem.clone(),
    };
    format!(
        r#"<div class="failure">{}<div><p>{}</p>{}{}</div></div>"#,
        scene.as_ref().map(|scene| figure(scene, *frame)).unwrap_or_default(),
        Text(&problem),
        did.collect::<String>(),
        hint.unwrap_or_default(),
    )
}

fn figure(Scene { png, variables }: &Scene, frame: Option<u32>) -> String {
    let smaller = (png.len() > LARGE_PICTURE).then(|| halved(png)).flatten();
    let caption =
        frame.map_or("The stage".to_owned(), |frame| format!("The stage in frame {frame}"));
    let monitor = |(name, value): &(String, String)| {
        format!(r#"<span class="monitor">{} <b>{}</b></span> "#, Text(name), Text(value))
    };
    format!(
        r#"<figure><img alt="{caption}" src="data:image/png;base64,{}"><figcaption>{}<span>{caption}</span></figcaption></figure>"#,
        BASE64_STANDARD.encode(smaller.as_ref().unwrap_or(png)),
        variables.iter().map(monitor).collect::<String>(),
    )
}

fn halved(png: &[u8]) -> Option<Vec<u8>> {
    let whole = Pixmap::decode_png(png).ok()?;
    let mut half = Pixmap::new(whole.width() / 2, whole.height() / 2)?;
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    half.draw_pixmap(0, 0, whole.as_ref(), &paint, Transform::from_scale(0.5, 0.5), None);
    half.encode_png().ok()
}
