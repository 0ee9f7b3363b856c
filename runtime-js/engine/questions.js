// The questions of `ask and wait`, which are put one at a time.

/** @import { Actor } from "./actor.js" */
/** @import { Engine } from "./engine.js" */

/** @typedef {{ actor: Actor, text: string, inBubble: boolean, wake: () => void }} Question */

export class Questions {
  answer = "";
  /** @type {Question[]} */
  #queue = [];
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  get isAsking() {
    return this.#queue.length > 0;
  }

  /**
   * @param {Actor} actor
   * @param {string} text
   * @param {() => void} wake
   */
  ask(actor, text, wake) {
    const inBubble = actor.visible && !actor.isStage;
    if (this.#queue.push({ actor, text, inBubble, wake }) === 1) this.#putFirst();
  }

  /** Answers the question that is open. @param {string} answer */
  reply(answer) {
    const question = this.#queue.shift();
    if (!question) return;
    this.answer = answer;
    if (question.inBubble) question.actor.setBubble("say", "");
    question.wake();
    this.#putFirst();
  }

  /** @param {Actor} actor */
  withdraw(actor) {
    if (!this.isAsking) return;
    const wasAsking = this.#queue[0].actor === actor;
    this.#queue = this.#queue.filter((question) => question.actor !== actor);
    if (!wasAsking) return;
    actor.setBubble("say", "");
    this.#putFirst();
  }

  clear() {
    this.#queue = [];
    this.#putFirst();
  }

  #putFirst() {
    const question = this.#queue.at(0);
    if (question?.inBubble) question.actor.setBubble("say", question.text);
    const text = question ? (question.inBubble ? "" : question.text) : null;
    this.#engine.host.onQuestion?.(text, question?.actor);
  }
}
