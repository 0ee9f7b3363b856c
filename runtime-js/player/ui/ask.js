// The box in which `ask and wait` is answered.
import { add, button } from "./view.js";
import { translate } from "./words.js";

/** @import { View } from "./view.js" */

// It is not scaled with the stage, so a finger fits it and a phone does not zoom in on its text.
const STYLE = `
.ask { position: absolute; inset: auto 8px 8px; display: flex; flex-direction: column; gap: 8px;
  max-height: calc(100% - 16px); padding: 8px; border: 2px solid #d9d9d9; border-radius: 8px;
  background: #fff; font-size: max(14px, 12px * var(--shown)); --field: 2.5em; }
@media (any-pointer: coarse) { .ask { padding: 4px; font-size: max(16px, 12px * var(--shown)); --field: 2.75em; } }
.ask label { padding: 0 4px; overflow: auto; font-weight: bold; overflow-wrap: anywhere; }
.ask div { display: flex; gap: 6px; }
.ask input { flex: 1; width: 0; height: var(--field); padding: 0 12px; border: 1px solid #c3ccdb;
  border-radius: 2em; background: #fff; color: inherit; font: inherit; user-select: text;
  -webkit-user-select: text; }
.send { width: var(--field); height: var(--field); border-radius: 50%; background: #855cd6;
  color: #fff; font: inherit; }
.send svg { fill: none; stroke-width: 3; }
`;

export class AskBox {
  #isPaused = false;
  /** Whether the answer was sent during a pause, and waits for its end. */
  #isHeld = false;
  #view;
  #form;
  #field;

  /**
   * @param {View} view
   * @param {(answer: string) => void} reply
   */
  constructor(view, reply) {
    view.addStyle(STYLE);
    this.#view = view;
    this.#form = Object.assign(add(view.find(".stage"), "form", "ask"), { hidden: true });
    this.#form.innerHTML = `<label for="answer" dir="auto"></label><div>
<input id="answer" dir="auto" autocomplete="off" autocapitalize="off" enterkeyhint="send">
${button("send", translate("Send the answer"), "m5 13 5 5 9-11", "")}</div>`;
    this.#field = /** @type {HTMLInputElement} */ (view.find("#answer"));
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#isHeld = this.#isPaused;
      if (!this.#isPaused) reply(this.#field.value);
    };
  }

  /** @param {string | null} question Null closes the box. */
  show(question) {
    const view = this.#view;
    const hadFocus = view.hasFocus;
    if (this.#form.hidden && question === null) return;
    this.#form.hidden = question === null;
    this.#form.reset();
    this.#isHeld = false;
    Object.assign(view.find(".ask label"), { textContent: question, hidden: !question });
    this.#field.setAttribute("aria-label", question || translate("Answer"));
    if (hadFocus) view.focus();
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.#isPaused = isPaused;
    if (this.#isHeld) this.#form.requestSubmit();
  }
}
