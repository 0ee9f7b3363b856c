// The tree of ../tree.blocks, edited to grow an orchard. No call here says `recurse`:
// `transpile run`, `serve` and `build` work that out, and `transpile refresh` writes it in.
import { scriptsOf, Sprite, whenFlagClicked } from "./runtime/index.js";

export default class Tree extends Sprite {
  vars = { spread: 25, shrink: 0.7 };

  static scripts = scriptsOf(Tree, [
    whenFlagClicked(function* onFlag() {
      this.eraseAll();
      this.setPenColor("#5b3a1a");
      yield* this.plant(-120, 30);
      yield* this.plant(90, 45);
      this.say(`${this.globals.leaves} leaves`);
    }),
  ]);

  /**
   * @param {number} x
   * @param {number} height
   * @returns {import("./runtime/index.js").Steps}
   */
  *plant(x, height) {
    this.penUp();
    this.goTo(x, -120);
    this.direction = 0;
    this.penDown();
    yield* this.branch(height);
  }

  /**
   * @param {number} length
   * @returns {import("./runtime/index.js").Steps}
   */
  *branch(length) {
    if (length < 12) {
      this.globals.leaves += 1;
      return;
    }
    const { spread, shrink } = this.vars;
    this.move(length);
    // The lambda is passed down and never kept, so it stays beneath this call's frames.
    yield* this.toEachSide(spread, function* () {
      yield* this.branch(length * shrink);
    });
    this.move(-length);
  }

  /**
   * @param {number} degrees
   * @param {(this: Tree) => import("./runtime/index.js").Steps} draw
   */
  *toEachSide(degrees, draw) {
    for (const turn of [-degrees, degrees]) {
      this.turnRight(turn);
      yield* draw.call(this);
      this.turnLeft(turn);
    }
  }
}
