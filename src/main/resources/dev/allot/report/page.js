// Draws the page from the state, and changes the state for the reader. Nothing else is remembered but the last
// timeline unpacked. Text from a trace reaches the page only through textContent and the canvas.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const textElement = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

const runRows = all("#runs tbody tr");
const charts = [new GanttChart("gantt"), new QueueChart("queue"), new UseChart("use")];
if (byId("periods")) {
  charts.push(new PeriodChart("periods"));
}

/** The view that the charts show; null until there is one. */
let shown = null;
let unpacked = null;
let renders = 0;

async function unpackRun(run) {
  const timeline = all(".timeline")[run];
  const { origin, measured, load, periods } = timeline.dataset;
  const jobs = await unpackTimeline(timeline.textContent);
  return {
    run,
    jobs,
    lanes: new Lanes(jobs),
    clock: origin ? new DateClock(Number(origin)) : new OffsetClock(),
    measured: readRange(measured),
    load: Number(load),
    periods: JSON.parse(periods),
  };
}

function viewOf(run) {
  const { whole } = run.jobs;
  // The time stays as it is, so that rows show the same hours; another row's machine may have fewer nodes.
  const nodes = state.nodes && fitted("nodes", state.nodes.min, spanOf(state.nodes), whole);
  const job = jobNamed(run.jobs, state);
  return { ...run, time: state.time ?? whole.time, nodes: nodes ?? whole.nodes, id: state.job, job };
}

function caveatsOf({ clock, measured, load }) {
  return [
    measured && `The figures measure ${clock.moment(measured.min)} to ${clock.moment(measured.max)}; the rest is greyed.`,
    load !== 1 && `At load ${load} the jobs come at other times than in the log, and these charts show those.`,
  ].filter(Boolean).join(" ");
}

function markChosenRun() {
  all("[data-run]").forEach((part) => part.classList.toggle("chosen", Number(part.dataset.run) === state.run));
  const row = runRows[state.run];
  row.querySelector("input").checked = true;
  all(".run-name").forEach((name) => (name.textContent = row.querySelector("label").textContent));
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
  byId("drawing").hidden = !shown;
  if (shown) {
    byId("caveats").textContent = caveatsOf(shown);
    charts.forEach((chart) => chart.show(shown));
    if (["run", "id", "job"].some((field) => before?.[field] !== shown[field])) {
      showJob(shown);
    }
  }
  byId("charts").ariaBusy = "false";
}

function findJob() {
  const name = { job: byId("job-id").value.trim() || null, twin: 0 };
  const job = jobNamed(shown.jobs, name);
  choose({ ...name, ...(job < 0 ? {} : closeUpOf(shown.jobs, job)) });
}

function followAddress() {
  readAddress();
  render();
}

// Arrow keys among radio buttons click them too.
all("tr[data-run], .point").forEach((row) => row.addEventListener("click", () => choose({ run: Number(row.dataset.run) })));
for (const [id, move] of Object.entries(MOVES)) {
  byId(id).addEventListener("click", () => shown && choose(move.change(shown)));
}
byId("find").addEventListener("submit", (event) => {
  event.preventDefault();
  if (shown) {
    findJob();
  }
});
byId("close-job").addEventListener("click", () => choose({ job: null, twin: 0 }));
addEventListener("keydown", (event) => event.key === "Escape" && state.job !== null && choose({ job: null, twin: 0 }));
addEventListener("scroll", () => showTooltip(""));
addEventListener("popstate", followAddress);
// A phone resizes its window whenever its address bar slides away.
let width = innerWidth;
addEventListener("resize", () => width !== (width = innerWidth) && render());
followAddress();
