//! What a project needs to know of its costumes beyond their size: outlines, pixels and colours.

use super::Subject;
use crate::blocks::{Form, Row, Trait};
use crate::ir::{Action, Entry, Expr, Op, STAGE, SpriteId, each_stmt};
use crate::shapes::Needs;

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
        if let Entry::Hat { block, input } = &routine.entry {
            survey.block(sprite, block, input.as_slice());
        }
        each_stmt(&routine.body, &mut |stmt| {
            if let Action::Command { block, inputs, .. } = &stmt.action {
                survey.block(sprite, block, inputs);
            }
        });
        routine.each_expr(&mut |expr| {
            if let Op::Sense { block, inputs, .. } = &expr.op {
                survey.block(sprite, block, inputs);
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
        needs.touch[STAGE.index() + 1..].fill(true);
    }
    needs
}

struct Survey<'a> {
    subject: Subject<'a>,
    needs: Needs,
    /// Whether any sprite at all may be touched or picked.
    touches_any: bool,
}

impl Survey<'_> {
    fn block(&mut self, sprite: SpriteId, block: &Row, inputs: &[Expr]) {
        self.needs.color |= block.is(Trait::SensesColor);
        self.touches_any |= block.is(Trait::Picks);
        if block.is(Trait::Touches) {
            self.needs.touch[sprite.index()] = true;
            inputs.iter().for_each(|object| self.touched(object));
        } else if block.is(Trait::Outlines) && sprite != STAGE {
            self.needs.touch[sprite.index()] = true;
        } else if block.is(Trait::Resizes) {
            match inputs.first().and_then(Expr::number).filter(|_| block.form == Form::Setter) {
                Some(size) => self.needs.sizes[sprite.index()].push(size),
                None => self.needs.resizes[sprite.index()] = true,
            }
        }
    }

    fn touched(&mut self, object: &Expr) {
        let Some(name) = object.text() else { return self.touches_any = true };
        let mut sprites = self.subject.program.sprites.iter_enumerated();
        if let Some((other, _)) = sprites.find(|&(id, it)| id != STAGE && it.name == name) {
            self.needs.touch[other.index()] = true;
        }
    }
}
