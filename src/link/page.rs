//! The page that plays a built project.

use quick_xml::escape::escape;

const TEMPLATE: &str = include_str!("page.html");

pub fn index_html(title: &str, autoplay: bool) -> String {
    // The title goes in last, so that nothing in it is taken for a slot.
    let options = if autoplay { "fill: true, autoplay: true" } else { "fill: true" };
    TEMPLATE.replace("OPTIONS", options).replace("TITLE", &escape(title))
}

#[cfg(test)]
mod tests {
    use super::index_html;

    #[test]
    fn the_title_stays_text() {
        let page = index_html("</title><script>OPTIONS & TITLE", false);
        assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;OPTIONS &amp; TITLE</title>"));
    }

    #[test]
    fn autoplay_is_asked_for() {
        assert!(index_html("", true).contains("autoplay: true"));
        assert!(!index_html("", false).contains("autoplay"));
    }
}
