/** Sorts any `table.sortable` by a column when its heading is pressed. Without this script, the rows keep their order. */

const UNDEFINED = "\u2013";
const alphabet = new Intl.Collator("en", { numeric: true });

/**
 * @param {HTMLTableCellElement} cell
 * @param {boolean} isText
 * @returns {string | number | null} null for an empty cell, which goes last in either direction
 */
function sortKey(cell, isText) {
  const text = (cell.querySelector("h3") ?? cell).textContent.trim();
  if (text === "" || (!isText && text === UNDEFINED)) return null;
  const number = parseFloat(text.replace(/[,<>]/g, ""));
  return isText || Number.isNaN(number) ? text : number;
}

/**
 * Figures go from the highest down at first, and text from A to Z. Rows that tie keep the page's own order.
 * @param {HTMLTableCellElement} heading
 * @param {HTMLTableRowElement[]} rows in the page's own order
 */
function sortBy(heading, rows) {
  const table = heading.closest("table");
  const isText = heading.classList.contains("text");
  const rising = heading.ariaSort ? heading.ariaSort === "descending" : isText;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = rising ? "ascending" : "descending";
  const keyed = rows.map((row) => ({ row, key: sortKey(row.cells[heading.cellIndex], isText) }));
  keyed.sort(({ key: one }, { key: other }) => {
    if (one === null || other === null) return (one === null) - (other === null);
    const order = typeof one === "number" && typeof other === "number" ? one - other : alphabet.compare(one, other);
    return rising ? order : -order;
  });
  table.tBodies[0].append(...keyed.map(({ row }) => row));
  table.parentElement.scrollTop = 0;
}

for (const table of document.querySelectorAll("table.sortable")) {
  const rows = [...table.tBodies[0].rows];
  for (const heading of table.tHead.rows[0].cells) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(heading.firstChild.textContent.trim());
    heading.firstChild.remove();
    heading.prepend(button);
    heading.addEventListener("click", () => sortBy(heading, rows));
  }
}
