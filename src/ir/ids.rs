//! Each kind of id is a type of its own, so that it can index only the tables of its kind.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        $(index_vec::define_index_type! {
            $(#[$doc])*
            pub struct $name = u32;
        })*
    };
}

ids! {
    /// Sprites are numbered as the project's targets are, from the stage.
    SpriteId,
    /// A variable or a list.
    VariableId,
    RoutineId,
    ParameterId,
    /// Statements are numbered so that an analysis can keep a table beside the tree.
    StmtId,
    /// Expressions are numbered for the same reason.
    ExprId,
}

pub const STAGE: SpriteId = SpriteId::from_raw_unchecked(0);
