// What the reader has chosen. It lives in the address, so that Back, a reload and a copied link all show the same.

/** `time` and `nodes` are ranges, or null for all. `twin` tells apart the jobs of a log that repeats an id. */
const state = { run: 0, time: null, nodes: null, job: null, twin: 0 };

const wholeNumber = (text) => (/^\d{1,12}$/.test(text) ? Number(text) : NaN);

function readRange(text) {
  const [min, max] = (text ?? "").split("-").map(wholeNumber);
  return min < max ? { min, max } : null;
}

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const row = wholeNumber(fields.get("row"));
  Object.assign(state, {
    run: row >= 1 && row <= runRows.length ? row - 1 : runRows.findIndex((run) => run.matches(".baseline")),
    time: readRange(fields.get("time")),
    nodes: readRange(fields.get("nodes")),
    job: fields.get("job"),
    twin: wholeNumber(fields.get("twin")) || 0,
  });
}

/** Shows a change without a step in the history, as while a finger still moves. */
function preview(changes) {
  Object.assign(state, changes);
  return render();
}

/** Changes of one `series`, such as the presses of arrow keys, make one step in the history. Resolves once it is drawn. */
function choose(changes, series = null) {
  const drawn = preview(changes);
  const range = (span) => span && `${span.min}-${span.max}`;
  const { run, time, nodes, job, twin } = state;
  const fields = Object.entries({ row: run + 1, time: range(time), nodes: range(nodes), job, twin: twin || null });
  const hash = `#${new URLSearchParams(fields.filter(([, value]) => value !== null))}`;
  if (hash !== location.hash) {
    history[series && history.state === series ? "replaceState" : "pushState"](series, "", hash);
  }
  return drawn;
}
