// The charts of a run. Each shows a view: its jobs, clock, ranges and chosen job.

class GanttChart extends Chart {
  zooms = { x: "time", y: "nodes" };
  direction = -1;

  onPick = (point, series) => choose(nameOfJob(this.view.jobs, this.pixels.jobAt(point)), series);

  show(view) {
    this.view = view;
    const longest = view.jobs.hosts.reduce((most, host) => Math.max(most, host.length), 0);
    this.letters = Math.min(longest, Math.floor(this.element.clientWidth / 4 / LETTER_WIDTH));
    const data = [[view.time.min, view.time.max], [null, null]];
    this.draw({ ...view, range: view.nodes, series: [{}], data });
  }

  axis() {
    const shortened = (host) => (host.length > this.letters ? `…${host.slice(1 - this.letters)}` : host);
    return {
      label: "Node",
      grid: { show: false },
      size: () => 12 + LETTER_WIDTH * this.letters,
      incrs: Array.from({ length: 25 }, (_, power) => 2 ** power),
      space: 20,
      splits: (_, axis, min, max, step) => multiples(step, min, max - 1).map((row) => row + 0.5),
      values: (_, ticks) => ticks.map((middle) => shortened(this.view.jobs.hosts[Math.floor(middle)] ?? "")),
    };
  }

  paint(plot) {
    const [left, top, width, height] = ["left", "top", "width", "height"].map((side) => Math.round(plot.bbox[side]));
    this.pixels = new GanttPixels(this.view, Math.max(1, width), Math.max(1, height));
    plot.ctx.putImageData(this.pixels.image(), left, top);
    const { inView, hidden } = this.pixels;
    byId("in-view").textContent = `${formatJobs(inView)} in view`
      + (hidden ? `, ${formatCount(hidden)} of them hidden at this scale: zoom in, or find one by its id.` : ".");
  }

  /** Marks when the nodes of a forecast's drain are empty. */
  annotate() {
    const { empty, time, nodes } = this.view;
    if (empty >= time.min && empty <= time.max) {
      this.line([empty, nodes.min], [empty, nodes.max], INK, { width: 2, dash: [6, 4] });
    }
  }

  describe(point) {
    return describeJob(this.view, this.pixels.jobAt(point));
  }
}

/** Series that have one value for each equal step of the time in view. */
class StepChart extends Chart {
  zooms = { x: "time" };

  drawSteps(view, max, series, values) {
    const steps = values[0]?.length ?? 1;
    const times = Array.from({ length: steps + 1 }, (_, step) => valueAt(view.time, step / steps));
    const known = values.map((each) => each.map((value, step) => (times[step] >= view.jobs?.stop ? null : value)));
    this.draw({
      ...view,
      range: { min: 0, max },
      series: series.map((each) => ({ ...each, paths: uPlot.paths.stepped({ align: 1 }) })),
      data: [times, ...known.map((each) => [...each, each.at(-1)])],
    });
  }

  describe({ x }) {
    const { clock, series, data: [times, ...values] } = this.frame;
    const step = Math.min(times.length - 2, Math.floor(x * (times.length - 1)));
    if (times[step] >= this.frame.jobs?.stop) {
      return "The replay had stopped.";
    }
    const lines = series.map(({ label }, index) => `${label}: ${this.format(values[index][step])}`);
    return [`${clock.moment(times[step])} to ${clock.moment(times[step + 1])}`, ...lines].join("\n");
  }
}

/** Returns the highest of some levels in the measured part of a view, and what to say of it. */
function peakOf({ time, measured, clock }, levels, format) {
  const counted = measured ? { min: Math.max(time.min, measured.min), max: Math.min(time.max, measured.max) } : time;
  const peak = spanOf(counted) > 0 ? longestOverSteps(counted, 1, levels).peak : { length: 0, time: 0 };
  const where = [measured && "in the measured period", state.time && "in view"].filter(Boolean).join(" ");
  const day = clock instanceof DateClock && peak.time >= DAY ? ` (day ${Math.floor(peak.time / DAY)})` : "";
  return { peak, where, words: `${`Peak ${where}`.trim()}: ${format(peak.length)} on ${clock.moment(peak.time)}${day}` };
}

class QueueChart extends StepChart {
  format = formatJobs;

  show(view) {
    const { longest, peak: highest } = longestOverSteps(view.time, Math.ceil(this.element.clientWidth / 2), view.jobs.queue);
    const { peak, words, where } = peakOf(view, view.jobs.queue, formatJobs);
    this.peak = peak;
    byId("peak").textContent = peak.length ? words : `No job waits ${where || "in view"}.`;
    const series = { label: "Longest queue", stroke: COLOURS[0], fill: `${COLOURS[0]}33` };
    this.drawSteps(view, Math.max(1, highest.length * 1.2), [series], [longest]);
  }

  axis() {
    return this.countAxis("Jobs waiting, at most");
  }

  annotate() {
    const { time, length } = this.peak;
    if (length) {
      this.write(formatJobs(length), [time, length], { align: this.inwardFrom(time), down: -11 });
      this.write("●", [time, length], { size: 9 });
    }
  }
}

class UseChart extends StepChart {
  format = (percent) => `${+percent.toFixed(1)}%`;

  show(view) {
    const { jobs } = view;
    const steps = Math.ceil(this.element.clientWidth / 6);
    const types = jobs.types.filter((type) => !jobs.pools.includes(type));
    const use = types.map(({ held, total, from, to }) =>
      meanOverSteps(view.time, steps, from ?? jobs.start, to ?? jobs.end, (i) => (100 * held[i]) / Math.max(1, total)));
    const series = types.map(({ name }, index) => ({ label: name, stroke: COLOURS[index % COLOURS.length] }));
    showKey("use-key", series.map(({ label }) => label));
    this.drawSteps(view, 100, series, use);
  }

  axis() {
    return { label: "Share held, mean", values: (_, ticks) => ticks.map(this.format) };
  }
}

/** Recorded and simulated waits by when the log has the jobs submitted. It keeps to the whole log. */
class PeriodChart extends StepChart {
  zooms = null;
  format = (wait) => (wait === null ? "no jobs" : formatDuration(wait));

  show({ clock, periods: [period, groups] }) {
    byId("by-period").hidden = groups.length === 0;
    if (groups.length === 0) {
      return;
    }
    byId("by-period").querySelector("h3").textContent = `Mean wait by ${period} of submission`;
    const length = { hour: HOUR, day: DAY, week: WEEK }[period];
    const startOf = ([name]) => clock.startOf(name, length);
    const time = { min: startOf(groups[0]), max: startOf(groups.at(-1)) + length };
    const waits = [1, 2].map((field) => {
      const values = new Array(spanOf(time) / length).fill(null);
      groups.forEach((group) => (values[(startOf(group) - time.min) / length] = group[field]));
      return values;
    });
    const series = [
      { label: "Recorded", stroke: "#8a96a3", fill: "#8a96a344" },
      { label: "Simulated", stroke: COLOURS[0], width: 2 },
    ];
    this.drawSteps({ clock, time }, 1.05 * Math.max(1, ...waits.flat()), series, waits);
  }

  axis() {
    return { label: "Mean wait", size: 60, incrs: OFFSET_STEPS, values: (_, ticks) => ticks.map(formatBriefly) };
  }
}
