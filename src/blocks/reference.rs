//! Writes docs/blocks.md from the table. `INSTA_UPDATE=always` brings the file up to date.

use super::table::CATEGORIES;
use super::{Arithmetic, Event, Expression, Form, Math, Meaning, Owner, Row, Slot, Statement};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/blocks.md");

const INTRODUCTION: &str = "\
# Blocks and their JavaScript

Find a block here to see how to write it. A name that starts with `this.` belongs to the sprite. A name such as `pickRandom` has
to be imported from `./runtime/index.js`. A block that waits needs `yield*` before it, and its script or method needs a `*`.

Where the compiler knows what kind of value it has, it often writes something shorter, such as `a === b` for `equals(a, b)`.
A variable for all sprites is `this.globals.score`, and such a list is `this.globalLists.names`.
[The generated code](output.md) has the rest. This page is made from `src/blocks/table`.
";

const TITLES: [&str; 11] = [
    "Motion",
    "Looks",
    "Sound",
    "Events",
    "Control",
    "Sensing",
    "The `of` block",
    "Operators",
    "Variables and lists",
    "Pen",
    "Music",
];

/// What stands for a slot's value, in the block and in the code.
fn placeholder(slot: &str) -> String {
    let name = match slot {
        "NUM1" | "OPERAND1" | "STRING1" => "a",
        "NUM2" | "OPERAND2" | "STRING2" => "b",
        "NUM" => "number",
        "SECS" | "DURATION" => "seconds",
        "STRING" => "text",
        "OPERAND" => "condition",
        "LETTER" | "INDEX" => "position",
        "COLOR2" => "other",
        "COLOR_PARAM" => "parameter",
        "CURRENTMENU" => "part",
        "DRAG_MODE" => "draggable",
        "TOWARDS" | "OBJECT" | "CLONE_OPTION" | "DISTANCETOMENU" | "TOUCHINGOBJECTMENU" => "sprite",
        "BROADCAST_INPUT" | "BROADCAST_OPTION" => "message",
        "MOUSE_BUTTON" => "button",
        other => other.split('_').next().unwrap_or(other),
    };
    name.to_lowercase()
}

fn wording(row: &Row) -> String {
    let shown = row.slots.iter().fold(row.wording.to_owned(), |wording, slot| {
        let name = placeholder(slot.name());
        let shown = if matches!(slot, Slot::Condition(_)) {
            format!("<{name}>")
        } else {
            format!("({name})")
        };
        wording.replace(&format!("{{{}}}", slot.name()), &shown)
    });
    if row.meaning == Meaning::Attribute(Owner::Sprite) {
        format!("{shown} of (sprite)")
    } else if row.meaning == Meaning::Attribute(Owner::Stage) {
        format!("{shown} of Stage")
    } else {
        shown
    }
}

fn code(row: &Row) -> Option<String> {
    let argument = |slot: &Slot| {
        if *slot == Slot::List && row.form == Form::Function {
            return "this.lists.list".to_owned();
        }
        let is_asked_again = row.meaning == Meaning::Statement(Statement::WaitUntil);
        format!("{}{}", if is_asked_again { "() => " } else { "" }, placeholder(slot.name()))
    };
    let mut arguments: Vec<_> = row.slots.iter().map(argument).collect();
    arguments
        .extend(matches!(row.meaning, Meaning::Hat(_)).then(|| "function* () { … }".to_owned()));
    let (name, arguments) = (row.name, arguments.join(", "));
    Some(match (row.form, row.meaning) {
        (Form::Method, _) if row.gives_steps() => format!("yield* this.{name}({arguments})"),
        (Form::Method, _) => format!("this.{name}({arguments})"),
        (Form::Getter, Meaning::Attribute(Owner::Sprite)) => format!("this.sprite(sprite).{name}"),
        (Form::Getter, Meaning::Attribute(Owner::Stage)) => format!("this.stage.{name}"),
        (Form::Getter, _) => format!("this.{name}"),
        (Form::Setter, _) => format!("this.{name} = {arguments}"),
        (Form::Function, _) => format!("{name}({arguments})"),
        (Form::Syntax, meaning) => syntax(meaning)?.to_owned(),
    })
}

/// The blocks that are written in JavaScript's own syntax.
fn syntax(meaning: Meaning) -> Option<&'static str> {
    use Meaning::{Expression as Value, Statement as Stack};
    let known = [
        (Stack(Statement::If), "if (condition) { … }"),
        (Stack(Statement::IfElse), "if (condition) { … } else { … }"),
        (Stack(Statement::Repeat), "for (let i = 0; i < times; i++) { …; yield; }"),
        (Stack(Statement::RepeatUntil), "while (!condition) { …; yield; }"),
        (Stack(Statement::While), "while (condition) { …; yield; }"),
        (Stack(Statement::Forever), "while (true) { …; yield; }"),
        (
            Stack(Statement::ForEach),
            "for (let n = 1; n <= value; n++) { this.vars.variable = n; …; yield; }",
        ),
        (Stack(Statement::AllAtOnce), "{ … }"),
        (Stack(Statement::StopThisScript), "return"),
        (Stack(Statement::Return), "return value"),
        (Stack(Statement::SetVariable), "this.vars.variable = value"),
        (Stack(Statement::ChangeVariable), "this.vars.variable += value"),
        (Value(Expression::Arithmetic(Arithmetic::Add)), "a + b"),
        (Value(Expression::Arithmetic(Arithmetic::Subtract)), "a - b"),
        (Value(Expression::Arithmetic(Arithmetic::Multiply)), "a * b"),
        (Value(Expression::Arithmetic(Arithmetic::Divide)), "a / b"),
        (Value(Expression::Math(Math::Round)), "Math.round(number)"),
        (Value(Expression::Math(Math::Abs)), "Math.abs(number)"),
        (Value(Expression::Math(Math::Floor)), "Math.floor(number)"),
        (Value(Expression::Math(Math::Ceiling)), "Math.ceil(number)"),
        (Value(Expression::Math(Math::Sqrt)), "Math.sqrt(number)"),
        (Value(Expression::Math(Math::Ln)), "Math.log(number)"),
        (Value(Expression::Math(Math::Exp)), "Math.exp(number)"),
        (Value(Expression::Not), "!condition"),
        (Value(Expression::Join), "String(a) + String(b)"),
        (Value(Expression::Length), "text.length"),
        (Value(Expression::Variable), "this.vars.variable"),
        (Value(Expression::Count), "this.lists.list.length"),
    ];
    let found = known.into_iter().find(|&(it, _)| it == meaning).map(|(_, code)| code);
    let unlisted = [
        Meaning::Call,
        Meaning::Obsolete,
        Meaning::Hat(Event::Never),
        Value(Expression::Parameter),
        Value(Expression::UnknownMath),
    ];
    assert!(found.is_some() || unlisted.contains(&meaning), "the reference lacks {meaning:?}");
    found
}

#[test]
fn the_reference_of_blocks_is_up_to_date() {
    let mut page = INTRODUCTION.to_owned();
    for (title, rows) in TITLES.into_iter().zip(CATEGORIES) {
        page += &format!("\n## {title}\n\n| Block | JavaScript |\n|---|---|\n");
        page.extend(
            rows.iter()
                .filter_map(|row| Some(format!("| `{}` | `{}` |\n", wording(row), code(row)?))),
        );
    }
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(PATH, &page).unwrap();
    }
    pretty_assertions::assert_eq!(std::fs::read_to_string(PATH).unwrap().replace('\r', ""), page);
}
