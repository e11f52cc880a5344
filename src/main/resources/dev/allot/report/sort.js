// Sorts a table by the column whose title is clicked: the largest first, then the smallest, then as it was.

const COLLATOR = new Intl.Collator("en", { numeric: true });

/** Returns the figure that a cell begins with, or else its text; null if it has neither. */
function sortKeyOf(cell) {
  const text = (cell.firstChild?.textContent ?? "").split(/ ±|(?<=:\d\d) to /)[0];
  const [, sign, days = 0, hours, minutes, seconds] = /^(-?)(?:(\d+)-)?(\d+):(\d+):(\d+)$/.exec(text) ?? [];
  if (hours) {
    return (sign ? -1 : 1) * (days * DAY + hours * HOUR + minutes * 60 + Number(seconds));
  }
  if (text === "never" && !cell.matches(".words, th")) {
    return Number.MAX_VALUE;
  }
  const isFigure = cell.matches("td:not(.words)") && /^[+-]?[\d,.]+%?$/.test(text);
  return isFigure ? parseFloat(text.replaceAll(",", "")) : text === "-" ? null : text;
}

function compareKeys(one, other) {
  return typeof one === "number" && typeof other === "number" ? one - other : COLLATOR.compare(one, other);
}

/** Unless its first column `hasNames`, that holds rows or classes, which sort in the order in which they came. */
function makeSortable(table, hasNames) {
  const titles = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  titles.forEach((title, column) => {
    // A title is aligned as its column is.
    title.classList.toggle("words", rows[0]?.cells[column].matches(".words") ?? false);
    const orders = column === 0 || title.matches(".words") ? ["ascending", "descending"] : ["descending", "ascending"];
    const button = textElement("button", title.textContent);
    title.replaceChildren(button);
    button.addEventListener("click", () => {
      const order = orders[orders.indexOf(title.getAttribute("aria-sort")) + 1];
      titles.forEach((each) => each.removeAttribute("aria-sort"));
      const keyed = rows.map((row, index) => ({ row, key: column || hasNames ? sortKeyOf(row.cells[column]) : index }));
      if (order) {
        title.setAttribute("aria-sort", order);
        const sign = order === "ascending" ? 1 : -1;
        keyed.sort((a, b) => (a.key === null) - (b.key === null) || sign * compareKeys(a.key, b.key));
      }
      keyed.forEach(({ row }) => table.tBodies[0].append(row));
    });
  });
}
