// The project's time, which stands still within a frame.

/** @import { Engine } from "./engine.js" */

export const REPLAY_EPOCH = Date.UTC(2024, 0, 1);

export class Clock {
  /** In ms, as the host last set it. */
  now = 0;
  /** Edge hats see the timer of the frame before. */
  #timerNow = 0;
  #timerStart = 0;
  /** @type {Map<number, () => void>} */
  #alarms = new Map();
  #lastTicket = 0;
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** Moves the clock on, and ends the bubbles and sounds that are due. @param {number} now */
  advance(now) {
    const { core } = this.#engine;
    this.now = now;
    for (let ticket; (ticket = core.alarm_take_due(now)) >= 0;) {
      const ring = this.#alarms.get(ticket);
      this.#alarms.delete(ticket);
      ring?.();
    }
  }

  /**
   * Calls `ring` between two frames, and gives a function that calls it off.
   * @param {number} delay In ms.
   * @param {() => void} ring
   */
  after(delay, ring) {
    const { core } = this.#engine;
    const ticket = (this.#lastTicket = (this.#lastTicket + 1) % 2 ** 30);
    this.#alarms.set(ticket, ring);
    core.alarm_set(this.now + (delay > 0 ? delay : 0), ticket);
    return () => {
      if (this.#alarms.delete(ticket)) core.alarm_cancel(ticket);
    };
  }

  catchUp() {
    this.#timerNow = this.now;
  }

  /** In seconds. */
  get timer() {
    return (this.#timerNow - this.#timerStart) / 1000;
  }

  resetTimer() {
    this.#timerStart = this.#timerNow;
  }

  /** In ms since 1970. */
  get instant() {
    return this.#engine.host.date?.().getTime() ?? REPLAY_EPOCH + this.now;
  }

  /** A date whose UTC fields show the local time. A replay's local time is UTC. */
  get calendar() {
    const offset = this.#engine.host.date?.().getTimezoneOffset() ?? 0;
    return new Date(this.instant - offset * 60_000);
  }
}
