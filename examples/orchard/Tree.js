// The tree of ../tree.blocks, edited to grow an orchard. No call here says `recurse`:
// `transpile run`, `serve` and `build` work that out, and `transpile refresh` writes it in.
import { Sprite, whenFlagClicked } from "./runtime/index.js";

export default class Tree extends Sprite {
  vars = { spread: 25, shrink: 0.7 };

  /** @type {import("./runtime/index.js").Script<Tree>[]} */
  static scripts = [
    whenFlagClicked(function* () {
      this.eraseAll();
      this.setPenColor("#5b3a1a");
      for (const { x, height } of [
        { x: -120, height: 30 },
        { x: 90, height: 45 },
      ]) {
        this.penUp();
        this.goTo(x, -120);
        this.direction = 0;
        this.penDown();
        yield* this.branch(height);
      }
      this.say(`${this.stage.vars.leaves} leaves`);
    }),
  ];

  /**
   * @param {number} length
   * @returns {import("./runtime/index.js").Steps}
   */
  *branch(length) {
    if (length < 12) {
      this.stage.vars.leaves += 1;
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
