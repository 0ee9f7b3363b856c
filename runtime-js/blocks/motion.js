import { GAVE_UP, running } from "../engine/thread.js";
import { toNumber } from "../values.js";
import { DataBlocks } from "./data.js";
import { locate } from "./sensing.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Steps } from "../engine/thread.js" */
/** @import { RotationStyle } from "../project.js" */
/** @import { Value } from "../values.js" */

/** After a bounce, at least this much of a step leads away from the edge. */
const LEAST_REBOUND = 0.2;

/** Hides the error that turns and steps gather. @param {number} coordinate */
function snapped(coordinate) {
  const whole = Math.round(coordinate);
  return Math.abs(coordinate - whole) < 1e-9 ? whole : coordinate;
}

/** In radians, anticlockwise from the right. @param {Actor} actor */
function heading(actor) {
  return ((90 - actor.direction) * Math.PI) / 180;
}

/**
 * @param {Actor} actor
 * @param {Value} name
 */
function destination(actor, name) {
  if (name !== "_random_") return locate(actor, name);
  const { engine } = actor;
  const x = Math.round(engine.settings.width * (engine.draw() - 0.5));
  return { x, y: Math.round(engine.settings.height * (engine.draw() - 0.5)) };
}

/** How far the actor is from each edge of the stage: below 0 when it is over. @param {Actor} actor */
function clearances({ core, slot, engine }) {
  const { width, height } = engine.settings;
  core.body_bounds(slot);
  return {
    left: width / 2 + core.result(0),
    right: width / 2 - core.result(1),
    bottom: height / 2 + core.result(2),
    top: height / 2 - core.result(3),
  };
}

export class MotionBlocks extends DataBlocks {
  /** @returns {number} */
  get x() {
    return snapped(this.actor.x);
  }

  /** @param {Value} x */
  set x(x) {
    this.actor.moveTo(toNumber(x), this.actor.y);
  }

  /** @returns {number} */
  get y() {
    return snapped(this.actor.y);
  }

  /** @param {Value} y */
  set y(y) {
    this.actor.moveTo(this.actor.x, toNumber(y));
  }

  /** As the `of` block gives it: not rounded when it is next to a whole number. */
  get exactX() {
    return this.actor.x;
  }

  get exactY() {
    return this.actor.y;
  }

  /** In degrees, clockwise from up. @returns {number} */
  get direction() {
    return this.actor.direction;
  }

  /** @param {Value} degrees */
  set direction(degrees) {
    this.actor.setDirection(toNumber(degrees));
  }

  /** @returns {RotationStyle} */
  get rotationStyle() {
    return this.actor.rotationStyle;
  }

  /** @param {string} style */
  set rotationStyle(style) {
    this.actor.setRotationStyle(style);
  }

  /** @param {Value} steps */
  move(steps) {
    const { actor } = this;
    const length = toNumber(steps);
    const angle = heading(actor);
    actor.moveTo(actor.x + length * Math.cos(angle), actor.y + length * Math.sin(angle));
  }

  /** @param {Value} dx */
  changeX(dx) {
    const { actor } = this;
    actor.moveTo(actor.x + toNumber(dx), actor.y);
  }

  /** @param {Value} dy */
  changeY(dy) {
    const { actor } = this;
    actor.moveTo(actor.x, actor.y + toNumber(dy));
  }

  /**
   * @param {Value} x
   * @param {Value} y
   */
  goTo(x, y) {
    this.actor.moveTo(toNumber(x), toNumber(y));
  }

  /** @param {Value} sprite May also be "_mouse_" or "_random_". */
  goToSprite(sprite) {
    const place = destination(this.actor, sprite);
    if (place) this.actor.moveTo(place.x, place.y);
  }

  goToMouse() {
    this.goToSprite("_mouse_");
  }

  goToRandomPosition() {
    this.goToSprite("_random_");
  }

  /**
   * @param {Value} seconds
   * @param {Value} x
   * @param {Value} y
   * @returns {Steps}
   */
  *glide(seconds, x, y) {
    const { actor } = this;
    const { clock } = actor.engine;
    const { x: fromX, y: fromY } = actor;
    const [duration, toX, toY] = [toNumber(seconds) * 1000, toNumber(x), toNumber(y)];
    const start = clock.now;
    for (let isFirst = true; clock.now - start < duration; isFirst = false) {
      const share = (clock.now - start) / duration;
      const { warp } = running.thread;
      if (!isFirst || warp)
        actor.moveTo(fromX + share * (toX - fromX), fromY + share * (toY - fromY));
      yield warp ? GAVE_UP : undefined;
    }
    actor.moveTo(toX, toY);
  }

  /**
   * @param {Value} seconds
   * @param {Value | (() => Value)} sprite May also be "_mouse_" or "_random_". A function is asked
   *   again in each frame, and the glide stops where it is once that names no sprite.
   * @returns {Steps}
   */
  *glideToSprite(seconds, sprite) {
    const name = typeof sprite === "function" ? sprite : () => sprite;
    const place = destination(this.actor, name());
    if (!place) return;
    for (const pause of this.glide(seconds, place.x, place.y)) {
      yield pause;
      const now = name();
      if (now !== "_random_" && !locate(this.actor, now)) return;
    }
  }

  /** @param {Value} seconds */
  glideToMouse(seconds) {
    return this.glideToSprite(seconds, "_mouse_");
  }

  /** @param {Value} seconds */
  glideToRandomPosition(seconds) {
    return this.glideToSprite(seconds, "_random_");
  }

  /** @param {Value} degrees */
  turnRight(degrees) {
    this.actor.setDirection(this.actor.direction + toNumber(degrees));
  }

  /** @param {Value} degrees */
  turnLeft(degrees) {
    this.actor.setDirection(this.actor.direction - toNumber(degrees));
  }

  /** @param {Value} sprite May also be "_mouse_", or "_random_" for any direction. */
  pointTowards(sprite) {
    const { actor } = this;
    if (sprite === "_random_") actor.setDirection(Math.round(actor.engine.draw() * 360) - 180);
    const place = locate(actor, sprite);
    if (!place) return;
    actor.setDirection(90 - (Math.atan2(place.y - actor.y, place.x - actor.x) * 180) / Math.PI);
  }

  pointTowardsMouse() {
    this.pointTowards("_mouse_");
  }

  bounceIfOnEdge() {
    const { actor } = this;
    const before = clearances(actor);
    let across = Math.cos(heading(actor));
    let down = -Math.sin(heading(actor));
    if (before.left <= 0) across = Math.max(LEAST_REBOUND, Math.abs(across));
    else if (before.top <= 0) down = Math.max(LEAST_REBOUND, Math.abs(down));
    else if (before.right <= 0) across = -Math.max(LEAST_REBOUND, Math.abs(across));
    else if (before.bottom <= 0) down = -Math.max(LEAST_REBOUND, Math.abs(down));
    else return;
    actor.setDirection((Math.atan2(down, across) * 180) / Math.PI + 90);
    const { left, right, bottom, top } = clearances(actor);
    const dx = Math.min(right, 0) - Math.min(left, 0);
    actor.moveTo(actor.x + dx, actor.y + (Math.min(top, 0) - Math.min(bottom, 0)));
  }
}
