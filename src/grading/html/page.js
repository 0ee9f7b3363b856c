// Sorts the grid, and marks the row whose sheet is shown. The report can be read without this.
const body = /** @type {HTMLTableSectionElement} */ (document.querySelector("tbody"));
const heads = [...document.querySelectorAll("thead th")];
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 */
function compare(a, b) {
  if (a.dataset.order === undefined) return collator.compare(a.textContent, b.textContent);
  return Number(a.dataset.order) - Number(b.dataset.order);
}

heads.forEach((head, column) => {
  head.addEventListener("click", () => {
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    heads.forEach((other) => (other.ariaSort = null));
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  });
});

function markChosenRow() {
  for (const row of body.rows) {
    row.classList.toggle("chosen", row.querySelector("a")?.hash === location.hash);
  }
}

addEventListener("hashchange", markChosenRow);
markChosenRow();
