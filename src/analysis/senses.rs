//! How much of its costumes a project needs to know, beyond their size.

use super::Subject;
use crate::assets::Needs;
use crate::ir::{
    Access, Action, Entry, Expr, Hat, Op, Primitive, STAGE, SpriteId, Trait, Value, each_stmt,
};

pub fn needs(subject: Subject) -> Needs {
    let Subject { project, program, libraries, options } = subject;
    let count = program.sprites.len();
    let placements = || project.targets.iter().map(|target| target.placement);
    let mut survey = Survey {
        subject,
        needs: Needs {
            touch: vec![false; count],
            color: options.screenshots,
            sizes: placements().map(|it| vec![it.map_or(100.0, |it| it.size)]).collect(),
            resizes: vec![false; count],
        },
        touches_any: placements().flatten().any(|placement| placement.draggable),
    };
    for routine in &program.routines {
        let sprite = routine.sprite;
        match &routine.entry {
            // Which sprite is hit decides whether the stage is.
            Entry::Hat(Hat::Click) => survey.touches_any = true,
            Entry::Hat(Hat::Touching(object)) => survey.touch(sprite, Some(object)),
            Entry::Hat(_) | Entry::Custom(_) => {}
        }
        each_stmt(&routine.body, &mut |stmt| {
            if let Action::Command(primitive) = stmt.action {
                survey.primitive(sprite, primitive, &stmt.args);
            }
        });
        routine.each_expr(&mut |expr| {
            if let Op::Sense(primitive, _) = expr.op {
                survey.primitive(sprite, primitive, &expr.args);
            }
        });
    }
    let Survey { mut needs, mut touches_any, .. } = survey;
    for effects in program.library_blocks.iter().map(|&block| &libraries[block].effects) {
        touches_any |= effects.senses_touching || effects.opaque;
        needs.color |= effects.senses_color;
        if effects.opaque {
            needs.resizes.fill(true);
        }
    }
    if touches_any {
        needs.touch[STAGE + 1..].fill(true);
    }
    needs
}

struct Survey<'a> {
    subject: Subject<'a>,
    needs: Needs,
    touches_any: bool,
}

impl Survey<'_> {
    fn primitive(&mut self, sprite: SpriteId, primitive: Primitive, args: &[Expr]) {
        self.needs.color |= primitive.is(Trait::SensesColor);
        self.touches_any |= primitive.is(Trait::Drags);
        if primitive.is(Trait::Touches) {
            self.touch(sprite, args.first());
        } else if primitive.is(Trait::Outlines) && sprite != STAGE {
            self.needs.touch[sprite] = true;
        } else if primitive.is(Trait::Resizes) {
            match (primitive.access, args[0].literal()) {
                (Access::Property, Some(&Value::Number(size))) => {
                    self.needs.sizes[sprite].push(size)
                }
                _ => self.needs.resizes[sprite] = true,
            }
        }
    }

    fn touch(&mut self, sprite: SpriteId, object: Option<&Expr>) {
        self.needs.touch[sprite] = true;
        match object.map(Expr::literal) {
            None => {}
            Some(None) => self.touches_any = true,
            Some(Some(name)) => {
                let (name, sprites) = (name.to_string(), &self.subject.program.sprites);
                if let Some(other) = (1..sprites.len()).find(|&id| sprites[id].name == name) {
                    self.needs.touch[other] = true;
                }
            }
        }
    }
}
