// Builds elements. Text is only ever appended as text, so nothing of a project's becomes markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string | false | undefined)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/**
 * An element of index.html.
 * @template {HTMLElement} [Found=HTMLElement]
 * @param {string} id
 * @param {new () => Found} [_type]
 */
export function byId(id, _type) {
  return /** @type {Found} */ (document.getElementById(id));
}

/** Says what the studio is doing, to the eye and to a screen reader. @param {string} text */
export function announce(text) {
  byId("status").textContent = text;
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @param {string} type
 */
export function download(name, bytes, type) {
  const href = URL.createObjectURL(
    new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], { type }),
  );
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Fills a row with one button for each choice, and presses the chosen one.
 * @param {HTMLElement} row
 * @param {string[]} choices
 * @param {string} chosen
 * @param {(choice: string) => void} choose
 */
export function showChoices(row, choices, chosen, choose) {
  const hadFocus = row.contains(document.activeElement);
  const buttons = choices.map((choice) =>
    element(
      "button",
      { ariaPressed: String(choice === chosen), onclick: () => choose(choice) },
      choice,
    ),
  );
  const scrolled = row.scrollLeft;
  row.replaceChildren(...buttons);
  row.scrollLeft = scrolled;
  const pressed = buttons[choices.indexOf(chosen)];
  pressed?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus) pressed?.focus();
}
