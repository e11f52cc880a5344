// Builds the charts. Text from the trace reaches the page only through textContent and the canvas.

const COLOURS = ["#3b7dc4", "#e8912d", "#3f9e6e", "#c9485b", "#8565b5", "#8c6d4f", "#d577b8", "#6b7785"];
const STEPS = 600;
const TIME_TICKS = [1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 12 * 3600]
  .concat([1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 20000].map((days) => days * 86400));
const ROW_TICKS = Array.from({ length: 25 }, (_, power) => 2 ** power);

const byId = (id) => document.getElementById(id);
const colourOf = (index) => COLOURS[index % COLOURS.length];
const runRows = [...byId("runs").tBodies[0].rows];
const runName = (run) => runRows[run].cells[0].textContent;
const charts = new Map();

function mount(id, height, options, data) {
  charts.get(id)?.destroy();
  const chart = new uPlot({ width: byId(id).clientWidth, height, ...options }, data, byId(id));
  charts.set(id, chart);
  return chart;
}

function timeAxis() {
  return { incrs: TIME_TICKS, space: 100, size: 32, values: (_, ticks) => ticks.map(formatBriefly) };
}

/** Shows one run in three charts that share a range of time. */
class TimeCharts {
  constructor(jobs) {
    this.jobs = jobs;
    this.whole = { min: jobs.first, max: jobs.last };
    this.allRows = { min: 0, max: Math.max(1, jobs.hosts.length) };
    this.gantt = this.mountGantt();
    const types = jobs.types.map((type) => type.name);
    this.utilisation = this.mountSeries("utilisation", types, (value) => `${+value.toFixed(1)}%`, () => [0, 100]);
    this.queue = this.mountSeries("queue", ["jobs waiting"], (value) => `${+value.toFixed(1)}`,
      (_, low, high) => [0, Math.max(1, high * 1.05)]);
    this.zoom(this.whole, this.allRows);
  }

  zoom(time, rows) {
    const { jobs } = this;
    this.time = time;
    this.rows = rows;
    const times = Array.from({ length: STEPS + 1 }, (_, step) => time.min + ((time.max - time.min) * step) / STEPS);
    const use = jobs.types.map(({ held, total, from, to }) =>
      meanOverSteps(time, STEPS, from ?? jobs.start, to ?? jobs.end, (i) => (100 * held[i]) / Math.max(1, total)));
    this.utilisation.setData([times, ...use]);
    this.queue.setData([times, meanOverSteps(time, STEPS, jobs.submit, jobs.start, () => 1)]);
    this.gantt.setData([[time.min, time.max], [rows.min, rows.max]]);
  }

  /** Returns the options that make a drag zoom all three charts, and a double click zoom out. */
  zooming(withRows) {
    const zoomToSelection = (chart) => {
      const { left, top, width, height } = chart.select;
      if (width < 3 || height < 3) {
        return;
      }
      const min = chart.posToVal(left, "x");
      const time = { min, max: Math.max(min + 1, chart.posToVal(left + width, "x")) };
      const rows = { min: Math.floor(chart.posToVal(top, "y")), max: Math.ceil(chart.posToVal(top + height, "y")) };
      chart.setSelect({ width: 0, height: 0 }, false);
      this.zoom(time, withRows ? rows : this.rows);
    };
    return {
      cursor: {
        y: withRows,
        points: { show: !withRows && undefined },
        drag: { x: true, y: withRows, uni: 20, setScale: false },
        bind: { dblclick: () => () => this.zoom(this.whole, this.allRows) },
      },
      hooks: { setSelect: [zoomToSelection] },
    };
  }

  mountSeries(id, labels, format, range) {
    const series = labels.map((label, index) => ({
      label,
      stroke: colourOf(index),
      fill: labels.length === 1 ? `${colourOf(index)}33` : undefined,
      paths: uPlot.paths.stepped({ align: 1 }),
      points: { show: false },
      value: (_, value) => (value == null ? "" : format(value)),
    }));
    return mount(id, 170, {
      ...this.zooming(false),
      scales: { x: { time: false }, y: { range } },
      axes: [timeAxis(), { values: (_, ticks) => ticks.map(format) }],
      series: [{ label: "time", value: (_, time) => (time == null ? "" : formatDuration(time)) }, ...series],
    }, []);
  }

  mountGantt() {
    const { hosts } = this.jobs;
    const { cursor, hooks } = this.zooming(true);
    const longestName = hosts.reduce((longest, host) => Math.max(longest, host.length), 0);
    const exact = (_, min, max) => [min, max];
    return mount("gantt", 380, {
      cursor,
      hooks: { ...hooks, draw: [(chart) => this.paint(chart)], setCursor: [(chart) => this.showTooltip(chart)] },
      legend: { show: false },
      scales: { x: { time: false, range: exact }, y: { dir: -1, range: exact } },
      axes: [timeAxis(), {
        incrs: ROW_TICKS,
        size: Math.min(200, 24 + 7 * longestName),
        values: (_, ticks) => ticks.map((row) => hosts[row] ?? ""),
      }],
      series: [{}, { paths: () => null, points: { show: false } }],
    }, []);
  }

  paint(chart) {
    const [left, top, width, height] = ["left", "top", "width", "height"].map((side) => Math.round(chart.bbox[side]));
    if (width > 0 && height > 0) {
      this.pixels = new GanttPixels(this.jobs, this.time, this.rows, width, height);
      chart.ctx.putImageData(this.pixels.image(), left, top);
    }
  }

  showTooltip(chart) {
    const { left, top } = chart.cursor;
    const area = chart.over.getBoundingClientRect();
    const job = left >= 0 && this.pixels ? this.pixels.jobAt(left / area.width, top / area.height) : -1;
    const tooltip = byId("tooltip");
    tooltip.hidden = job < 0;
    if (job >= 0) {
      tooltip.textContent = describeJob(this.jobs, job);
      const x = area.left + left;
      tooltip.style.left = `${left > area.width / 2 ? x - tooltip.offsetWidth - 14 : x + 14}px`;
      tooltip.style.top = `${Math.min(area.top + top + 14, innerHeight - tooltip.offsetHeight)}px`;
    }
  }
}

/** Draws a group of bars for each class of wait, one bar for each run. */
function mountWaits() {
  const classes = WAIT_BOUNDS.map((bound) => (bound === 0 ? "no wait" : `≤ ${formatBriefly(bound)}`));
  classes.push(`> ${formatBriefly(WAIT_BOUNDS.at(-1))}`);
  const positions = classes.map((_, index) => index);
  const shares = runRows.map((row) => {
    const counts = JSON.parse(row.dataset.waits);
    const total = Math.max(1, counts.reduce((sum, count) => sum + count));
    return counts.map((count) => (100 * count) / total);
  });
  const barWidth = 0.8 / runRows.length;
  const series = runRows.map((_, run) => ({
    label: runName(run),
    fill: colourOf(run),
    width: 0,
    points: { show: false },
    value: (chart, share) => (share == null ? "" : `${share.toFixed(1)}%`),
    paths: uPlot.paths.bars({
      disp: {
        x0: { unit: 1, values: () => positions.map((position) => position - 0.4 + run * barWidth) },
        size: { unit: 1, values: () => [0.92 * barWidth] },
      },
    }),
  }));
  mount("waits", 190, {
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    scales: { x: { time: false, range: [-0.5, classes.length - 0.5] }, y: { range: (_, low, high) => [0, high || 1] } },
    axes: [
      { size: 32, grid: { show: false }, splits: () => positions, values: () => classes },
      { values: (_, ticks) => ticks.map((share) => `${share}%`) },
    ],
    series: [{ label: "wait", value: (_, position) => classes[position] ?? "" }, ...series],
  }, [positions, ...shares]);
}

let shown;

/** Shows a run, keeping the zoom so that the same hours can be compared. */
async function showRun(run) {
  const jobs = await unpackTimeline(document.querySelectorAll(".timeline")[run].textContent);
  if (runRows[run].querySelector("input").checked) {
    const before = shown;
    shown = new TimeCharts(jobs);
    if (before && before.time !== before.whole) {
      shown.zoom(before.time, before.rows);
    }
    byId("shown").textContent = `(${runName(run)})`;
  }
}

runRows.forEach((row, run) => row.querySelector("input").addEventListener("change", () => showRun(run)));
addEventListener("resize", () =>
  charts.forEach((chart, id) => chart.setSize({ width: byId(id).clientWidth, height: chart.height })));
mountWaits();
runRows[0].querySelector("input").checked = true;
showRun(0);
