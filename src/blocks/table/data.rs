//! The blocks of variables and lists.

use super::words::*;

pub static ROWS: &[Row] = &[
    expression("data_variable", "{VARIABLE}", Expression::Variable)
        .slots(&[Variable])
        .gives(Gives::Value),
    statement("data_setvariableto", "set {VARIABLE} to {VALUE}", Statement::SetVariable)
        .slots(&[Variable, Any("VALUE")]),
    statement("data_changevariableby", "change {VARIABLE} by {VALUE}", Statement::ChangeVariable)
        .slots(&[Variable, Number("VALUE")]),
    command("data_showvariable", "show variable {VARIABLE}")
        .method("showVariable", &[Variable])
        .with(ShowsVariable),
    command("data_hidevariable", "hide variable {VARIABLE}").method("hideVariable", &[Variable]),
    expression("data_listcontents", "{LIST}", Expression::Items)
        .function("joinItems", &[List])
        .gives(Gives::Text),
    statement("data_addtolist", "add {ITEM} to {LIST}", Statement::AddItem)
        .function("addItem", &[List, Any("ITEM")])
        .with(Stores),
    statement("data_deleteoflist", "delete {INDEX} of {LIST}", Statement::DeleteItem)
        .function("deleteItem", &[List, Position("INDEX")]),
    statement("data_deletealloflist", "delete all of {LIST}", Statement::DeleteAllItems)
        .function("deleteAllItems", &[List]),
    statement("data_insertatlist", "insert {ITEM} at {INDEX} of {LIST}", Statement::InsertItem)
        .function("insertItem", &[List, Position("INDEX"), Any("ITEM")])
        .with(Stores),
    statement(
        "data_replaceitemoflist",
        "replace item {INDEX} of {LIST} with {ITEM}",
        Statement::ReplaceItem,
    )
    .function("replaceItem", &[List, Position("INDEX"), Any("ITEM")])
    .with(Stores),
    expression("data_itemoflist", "item {INDEX} of {LIST}", Expression::Item)
        .function("itemOf", &[List, Position("INDEX")])
        .gives(Gives::Value),
    expression("data_itemnumoflist", "item # of {ITEM} in {LIST}", Expression::Position)
        .function("positionOf", &[List, Compared("ITEM")])
        .gives(Gives::Whole),
    expression("data_lengthoflist", "length of {LIST}", Expression::Count)
        .slots(&[List])
        .gives(Gives::Whole),
    expression("data_listcontainsitem", "{LIST} contains {ITEM}?", Expression::Has)
        .function("hasItem", &[List, Compared("ITEM")])
        .gives(Gives::Boolean),
    command("data_showlist", "show list {LIST}").method("showList", &[List]),
    command("data_hidelist", "hide list {LIST}").method("hideList", &[List]),
];
