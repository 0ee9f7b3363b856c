// Finds the trips that sprites make in one direction: falls, jumps, shots and the like.
import { session } from "./session.js";
import { ACTOR_IN, viewOf } from "./sprite.js";

/** @import { Point, Trip } from "./api.js" */
/** @import { Sprite } from "./sprite.js" */

/** @typedef {{ -readonly [Key in keyof Trip]: Trip[Key] }} OpenTrip */

/** @type {Record<string, Point>} */
export const DIRECTIONS = {
  up: { x: 0, y: 1 },
  down: { x: 0, y: -1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

/** A single move that is longer than this puts a sprite somewhere else, and is no part of a trip. */
const LONGEST_MOVE = 60;
/** A trip is listed once it is this long, and has taken more than one frame. */
const SHORTEST_TRIP = 40;

export class Tracker {
  /** In the order in which they were listed. @type {Trip[]} */
  trips = [];
  /** The trip that each sprite is on. @type {Map<Sprite, { trip: OpenTrip, isListed: boolean }>} */
  #current = new Map();
  #direction;
  #isOfInterest;

  /**
   * @param {Point} direction
   * @param {(sprite: Sprite) => unknown} isOfInterest
   */
  constructor(direction, isOfInterest) {
    this.#direction = direction;
    this.#isOfInterest = isOfInterest;
  }

  /** Call it after each frame. */
  look() {
    this.#current.forEach(({ trip }, sprite) => {
      trip.isMoving = false;
      const { visible, isDeleted } = sprite[ACTOR_IN](session.play);
      if (!visible || isDeleted) this.#current.delete(sprite);
    });
    session.play.paths?.forEach((path, actor) => {
      if (actor.isDeleted || !actor.visible) return;
      const sprite = viewOf(actor);
      if (this.#isOfInterest(sprite)) this.#follow(sprite, path);
    });
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  #progress(from, to) {
    return (to.x - from.x) * this.#direction.x + (to.y - from.y) * this.#direction.y;
  }

  /**
   * @param {Sprite} sprite
   * @param {Point[]} path Where it was when the frame began, and after each of its moves.
   */
  #follow(sprite, path) {
    const { time } = session.play;
    const to = path[path.length - 1];
    const moves = path.slice(1).map((end, index) => {
      const start = path[index];
      const isJump = Math.hypot(end.x - start.x, end.y - start.y) > LONGEST_MOVE;
      return { progress: this.#progress(start, end), isJump };
    });
    const state = this.#current.get(sprite);
    const progress = this.#progress(path[0], to);
    // A jump to the side does not end a listed trip: a glide makes one if the test moves the sprite.
    const hasJumped = moves.some((move) => {
      return state?.isListed ? Math.abs(move.progress) > LONGEST_MOVE : move.isJump;
    });
    if (state && progress >= 0 && !hasJumped) {
      if (progress === 0) return;
      Object.assign(state.trip, { to, movedAt: time, isMoving: true });
      if (state.isListed || this.#progress(state.trip.from, to) < SHORTEST_TRIP) return;
      state.isListed = true;
      this.trips.push(state.trip);
      return;
    }
    this.#current.delete(sprite);
    const from = path[moves.findLastIndex((move) => move.isJump || move.progress < 0) + 1];
    if (this.#progress(from, to) <= 0) return;
    const trip = { sprite, from, to, startedAt: time, movedAt: time, isMoving: true };
    this.#current.set(sprite, { trip, isListed: false });
  }
}
