//! The table has to agree with itself, and with the declarations that are made from the runtime.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

const DECLARATIONS: &str = include_str!("../../runtime-js/index.d.ts");

/// By name, the type that calling or reading each declaration gives, as TypeScript spells it.
fn results<'a>(declarations: &'a str, prefix: &str) -> BTreeMap<&'a str, &'a str> {
    let result = |declaration: &'a str| {
        let signature = declaration.rsplit("*/\n").next()?.trim();
        let signature = signature.strip_prefix(prefix).unwrap_or(signature);
        let name = &signature[..signature.find(['(', '<', ':'])?];
        let (_, result) = signature.rsplit_once("): ").or_else(|| signature.split_once(": "))?;
        (!name.contains(' ') && name != "constructor")
            .then_some((name, result.trim_end_matches(';')))
    };
    declarations.split(";\n").filter_map(result).collect()
}

/// The members of `Sprite`, and the functions that are declared after it.
fn declared() -> [BTreeMap<&'static str, &'static str>; 2] {
    let (_, rest) = DECLARATIONS.split_once("class Sprite {\n").unwrap();
    let (class, functions) = rest.split_once("\n}").unwrap();
    [results(class, "get "), results(functions, "export declare function ")]
}

#[test]
fn every_name_of_the_runtime_has_a_row_and_every_row_a_name_of_the_runtime() {
    let [declared_members, _] = declared();
    let exported = DECLARATIONS.lines().filter_map(|line| line.strip_prefix("export declare "));
    let exported = exported.filter_map(|line| line.split([' ', '(', '<', ':']).nth(1));
    pretty_assertions::assert_eq!(BTreeSet::from_iter(exports()), exported.collect());
    pretty_assertions::assert_eq!(
        BTreeSet::from_iter(members()),
        declared_members.into_keys().collect()
    );
}

#[test]
fn each_row_gives_what_the_runtime_declares() {
    let [members, functions] = declared();
    for row in rows() {
        let declared = match row.form {
            Form::Method | Form::Getter => members.get(row.name),
            Form::Function => functions.get(row.name),
            Form::Setter => {
                assert!(DECLARATIONS.contains(&format!("  set {}(", row.name)), "{row:?}");
                None
            }
            Form::Syntax => None,
        };
        let Some(&declared) = declared else { continue };
        assert_eq!(row.gives_steps(), declared.starts_with("Steps"), "{row:?}");
        let fits = match row.gives {
            _ if row.gives_steps() => true,
            Gives::Nothing => declared == "void",
            Gives::Boolean => declared == "boolean",
            Gives::Text => matches!(declared, "string" | "RotationStyle"),
            Gives::Whole | Gives::Fraction | Gives::Coordinate | Gives::Distance => {
                declared == "number"
            }
            Gives::Value => matches!(declared, "Value" | "T | \"\""),
            Gives::Other => !matches!(declared, "void" | "boolean" | "string" | "number"),
        };
        assert!(fits, "{row:?} is declared as {declared}");
    }
}

#[test]
fn each_wording_shows_the_slots_of_its_row() {
    for row in rows().filter(|row| !row.opcode.is_empty()) {
        let shown = row.wording.split('{').filter_map(|part| Some(part.split_once('}')?.0));
        let slots = row.slots.iter().filter(|slot| !matches!(slot, Slot::Stack(_)));
        let slots: BTreeSet<_> = slots.map(|slot| slot.name()).collect();
        assert_eq!(slots, shown.collect(), "{row:?}");
    }
}

#[test]
fn a_field_or_a_menu_chooses_among_the_rows_of_an_opcode() {
    let name = |opcode, choice: &str| find(opcode, |_| choice.to_owned()).map(|row| row.name);
    assert_eq!(name("looks_gotofrontback", "front"), Some("goToFront"));
    assert_eq!(name("looks_gotofrontback", "FRONT"), Some("goToBack"));
    assert_eq!(name("operator_mathop", "SIN"), Some("sin"));
    assert_eq!(name("control_stop", "nothing"), None);

    let general = member("goToSprite").unwrap();
    assert_eq!(for_menu_choice(general, "_mouse_").map(|row| row.name), Some("goToMouse"));
    assert!(for_menu_choice(general, "Cat").is_none());
    assert_eq!(monitor_label("sensing_current", "DAYOFWEEK").as_deref(), Some("day of week"));
    assert_eq!(monitor_label("sensing_mousex", ""), None);
}
