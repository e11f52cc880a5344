// Readies the page for paper, which cannot scroll or unfold, and puts it back afterwards.

/** In pixels: upright A4, the narrowest paper, less its margins. The style sheet has it too. */
const PAPER_WIDTH = 690;

/** Returns copies of a table that each fit the paper, and all begin with its first column. */
function partsOf(table) {
  const [first, ...widths] = [...table.tHead.rows[0].cells].map((cell) => cell.getBoundingClientRect().width);
  const parts = [];
  let room = 0;
  widths.forEach((width, index) => {
    if (width > room) {
      parts.push([0]);
      room = PAPER_WIDTH - first;
    }
    parts.at(-1).push(index + 1);
    room -= width;
  });
  return parts.map((columns) => {
    const part = table.cloneNode(true);
    part.removeAttribute("id");
    part.classList.add("part");
    // A copy of the chosen row's button would take the choice from it.
    part.querySelectorAll("input").forEach((input) => input.remove());
    [...part.rows].forEach((row) => [...row.cells].forEach((cell, column) => columns.includes(column) || cell.remove()));
    return part;
  });
}

function layOutForPaper() {
  document.body.classList.add("on-paper");
  all("details:not([open])").forEach((part) => Object.assign(part, { open: true }).classList.add("unfolded"));
  for (const table of all(".scroll > table:not(.part, .parted)").filter((each) => each.offsetWidth > PAPER_WIDTH)) {
    table.after(...partsOf(table));
    table.classList.add("parted");
  }
  drawCharts();
}

function layOutForScreen() {
  document.body.classList.remove("on-paper");
  all(".unfolded").forEach((part) => Object.assign(part, { open: false }).classList.remove("unfolded"));
  all(".part").forEach((part) => part.remove());
  all(".parted").forEach((table) => table.classList.remove("parted"));
  drawCharts();
}
