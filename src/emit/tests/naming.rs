//! Names and comments.

use super::check;

#[test]
fn names_keep_their_script_and_give_way_to_reserved_ones() {
    check!("
        (var 得点 0) (var größe 0) (var |my var| 0) (var myVar 0) (var |MAX HP| 0) (var __proto__ 0) (var |2nd| 0)
        (warp (move class |step size|) (repeat 2 (change 得点 class) (change __proto__ |step size|)))
        (define (|draw %s -> %s| a a) (say a))
        (script (flag) (call move 1 2))");
}

#[test]
fn comments_stay_with_their_blocks_and_stay_comments() {
    check!(
        r#"
        (comment "About the cat.")
        (comment "Jumps.\n*/ throw 1 /*" (define (jump) (change-y (comment "How high." (+ 1 2)))))
        (comment "The start." (script (flag) (comment "Up\u2028alert(1)" (call jump))))
        (script (comment "On a loose block." (move 1)))"#
    );
}
