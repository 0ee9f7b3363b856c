use crate::support::Sandbox;

/// Bold text is left to the browser, so its font goes into the costume.
fn page(weight: &str, flags: &[&str], path: &str) -> String {
    let text = format!("<text y='20' font-family='Pixel' font-weight='{weight}'>Hi</text>");
    let svg =
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='40' height='30'>{text}</svg>");
    let sandbox = Sandbox::new();
    sandbox.project("sign.sb3", &format!("(sprite Sign (svg word 0 0 \"{svg}\"))"));
    sandbox.transpile(&[&["build", "sign.sb3"], flags].concat()).success();
    sandbox.read(path)
}

#[test]
fn a_page_credits_the_fonts_that_it_carries_and_no_others() {
    for page in
        [page("bold", &[], "sign/index.html"), page("bold", &["--single-file"], "sign.html")]
    {
        assert!(page.contains("Jayvee D. Enaguas") && page.contains("CC BY-SA 3.0"));
        assert!(!page.contains("Noto Sans"));
    }
    assert!(!page("normal", &[], "sign/index.html").contains("Enaguas"));
}
