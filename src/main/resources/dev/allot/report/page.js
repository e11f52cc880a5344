// Draws the page from the state, and changes the state for the reader. Nothing else is remembered but the last
// timeline unpacked. Text from a trace reaches the page only through textContent and the canvas.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const textElement = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

const runRows = all("#runs tbody tr");
const isForecast = document.body.matches(".forecast");
const charts = Object.entries({
  gantt: GanttChart,
  queue: QueueChart,
  ...(isForecast ? { starts: StartsChart } : { use: UseChart }),
  scatter: ScatterChart,
  periods: PeriodChart,
  curve: CurveChart,
}).filter(([id]) => byId(id)).map(([id, Kind]) => new Kind(byId(id)));

/** The view that the charts show; null until there is one. */
let shown = null;
let unpacked = null;
let renders = 0;

async function unpackRun(run) {
  const timeline = all(".timeline")[run];
  const { origin, measured, load = 1, periods = "null", empty } = timeline.dataset;
  const jobs = await unpackTimeline(timeline.textContent);
  return {
    run,
    jobs,
    lanes: new Lanes(jobs),
    clock: origin ? new DateClock(Number(origin)) : new OffsetClock(),
    measured: readRange(measured),
    load: Number(load),
    periods: JSON.parse(periods),
    empty: wholeNumber(empty),
  };
}

function viewOf(run) {
  const { whole } = run.jobs;
  // The time stays as it is, so that rows show the same hours; another row's machine may have fewer nodes.
  const nodes = state.nodes && fitted("nodes", state.nodes.min, spanOf(state.nodes), whole);
  const job = jobNamed(run.jobs, state);
  return { ...run, time: state.time ?? whole.time, nodes: nodes ?? whole.nodes, id: state.job, job };
}

function caveatsOf({ clock, measured, load, jobs, empty }) {
  return [
    isForecast && "Every job runs to its limit here, and no other comes.",
    empty >= 0 && "At the dashed line, the drained nodes are empty.",
    measured && `The figures measure ${clock.moment(measured.min)} to ${clock.moment(measured.max)}; the rest is greyed.`,
    jobs.stop <= jobs.whole.time.max && `The replay stopped at ${clock.moment(jobs.stop)}, when those jobs were done.`,
    load !== 1 && `At load ${load} the jobs come at other times than in the log, and these charts show those.`,
  ].filter(Boolean).join(" ");
}

function markChosenRun() {
  all("[data-run]").forEach((part) => part.classList.toggle("chosen", Number(part.dataset.run) === state.run));
  const row = runRows[state.run];
  row.querySelector("input").checked = true;
  all(".run-name").forEach((name) => (name.textContent = row.querySelector("label").textContent));
}

function drawCharts() {
  charts.forEach((chart) => shown && chart.show(shown));
}

async function render() {
  const turn = ++renders;
  markChosenRun();
  showTooltip("");
  byId("charts").ariaBusy = "true";
  if (unpacked?.run !== state.run) {
    unpacked = { run: state.run, result: unpackRun(state.run).catch((failure) => ({ failure })) };
  }
  const run = await unpacked.result;
  if (turn !== renders) {
    return;
  }
  const before = shown;
  shown = run.failure ? null : viewOf(run);
  byId("failure").textContent = run.failure ? `This row's jobs cannot be read: ${run.failure.message}` : "";
  all(".drawing").forEach((part) => (part.hidden = !shown));
  if (shown) {
    byId("caveats").textContent = caveatsOf(shown);
    addPoolCharts(shown.jobs);
    drawCharts();
    if (before?.run !== shown.run && !isForecast) {
      showLongest(shown);
    }
    if (["run", "id", "job"].some((field) => before?.[field] !== shown[field])) {
      showJob(shown);
    }
  } else {
    all("#longest, #against-log").forEach((part) => (part.hidden = true));
  }
  byId("charts").ariaBusy = "false";
}

/** Pins a job, and brings it and what is said of it into sight. */
async function reveal(name, series) {
  const job = jobNamed(shown.jobs, name);
  await choose({ ...name, ...(job < 0 ? {} : closeUpOf(shown.jobs, job)) }, series);
  ["gantt", "job"].forEach((id) => byId(id).scrollIntoView({ block: "nearest" }));
}

/** In another row a job runs elsewhere, so the zoom follows a pinned one that was in view. */
async function chooseRun(run, series) {
  const follows = shown?.job >= 0 && isInView(shown);
  await choose({ run }, series);
  if (follows && shown?.run === run && shown.job >= 0 && !isInView(shown)) {
    choose(closeUpOf(shown.jobs, shown.job), series);
  }
}

function followAddress() {
  readAddress();
  render();
}

// Arrow keys among radio buttons click them too, with no count of clicks.
all("tr[data-run]").forEach((row) => row.addEventListener("click", (event) =>
  chooseRun(Number(row.dataset.run), event.detail ? `row ${Date.now()}` : "rows")));
all("table:has(thead)").forEach((table) => makeSortable(table, table.matches(".named table")));
all("button.job").forEach((button) => button.addEventListener("click", async (event) => {
  // A new job is only in its own row.
  event.stopPropagation();
  const series = `job ${Date.now()}`;
  await choose({ run: Number(button.closest("tr").dataset.run ?? 0) }, series);
  return shown && reveal({ job: button.textContent, twin: 0 }, series);
}));
for (const [id, move] of Object.entries(MOVES)) {
  byId(id).addEventListener("click", () => shown && choose(move.change(shown)));
}
byId("find").addEventListener("submit", (event) => {
  event.preventDefault();
  if (shown) {
    reveal({ job: byId("job-id").value.trim() || null, twin: 0 });
  }
});
byId("close-job").addEventListener("click", () => choose({ job: null, twin: 0 }));
addEventListener("keydown", (event) => event.key === "Escape" && state.job !== null && choose({ job: null, twin: 0 }));
addEventListener("scroll", () => showTooltip(""));
addEventListener("popstate", followAddress);
// A phone resizes its window whenever its address bar slides away, which changes no chart.
const chartSize = () => `${innerWidth} ${byId("gantt").clientHeight}`;
let size = chartSize();
addEventListener("resize", () => size !== (size = chartSize()) && render());
addEventListener("beforeprint", layOutForPaper);
addEventListener("afterprint", layOutForScreen);
followAddress();
