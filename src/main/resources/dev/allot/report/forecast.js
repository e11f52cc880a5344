// What is particular to a forecast, whose jobs are of a `kind`, and whose first moment is the present.

const [RUNNING, WAITING, ASKED] = [0, 1, 2];
const RANGE_COLOUR = "#c5d8ea";

function factsOfForecast({ jobs, clock }, job) {
  const present = jobs.whole.time.min;
  const after = (time) => formatDuration(time - present);
  const when = (time) => `${after(time)}, at ${clock.moment(time)}`;
  return jobs.kind[job] === RUNNING && jobs.start[job] === present ? [["Ends within", when(jobs.end[job])]] : [
    ["Starts in", when(jobs.start[job])],
    ["Likely", jobs.likely[job] < 0 ? "" : `${after(jobs.likely[job])}; 80% range ${after(jobs.low[job])} to ${after(jobs.high[job])}`],
    ["Waits for", textOf(jobs.waitedFor, job)],
    ["Time limit", formatDuration(jobs.run[job])],
  ];
}

/** A line for each waiting job, the soonest at the top. The next minutes and the last weeks both matter, so time is scaled as waits are. */
class StartsChart extends Chart {
  direction = -1;

  onPick = (point) => this.jobAt(point) >= 0 && reveal(nameOfJob(this.view.jobs, this.jobAt(point)));

  show(view) {
    this.view = view;
    const { kind, start, likely, high, whole } = view.jobs;
    this.scaled = (time) => scaledWait(time - whole.time.min);
    this.waiting = [...kind.keys()].filter((job) => kind[job] !== RUNNING).sort((one, other) => start[one] - start[other]);
    all(".likely").forEach((key) => (key.hidden = !likely.some((time) => time >= 0)));
    all(".asked").forEach((key) => (key.hidden = !kind.includes(ASKED)));
    const range = { min: 0, max: Math.max(1, this.waiting.length) };
    const max = 1.02 * this.scaled(this.waiting.reduce((last, job) => Math.max(last, start[job], high[job]), whole.time.min + 60));
    const clock = { ...WAIT_SCALE, title: () => "Time from now" };
    this.draw({ clock, time: { min: 0, max }, range, series: [{}], data: [[0, max], [null, null]] });
  }

  axis() {
    return this.countAxis("Jobs, soonest first");
  }

  paint({ ctx, bbox }) {
    const { jobs: { kind, start, likely, low, high }, job: chosen } = this.view;
    const least = 3 * uPlot.pxRatio;
    const step = bbox.height / this.frame.range.max;
    const height = Math.min(Math.max(0.8 * step, uPlot.pxRatio), 4 * least);
    const bar = (line, from, to, colour, size = height) => {
      const [[left, y], [right]] = [from, to].map((time) => this.pixelOf([this.scaled(time), line + 0.5]));
      ctx.fillStyle = colour;
      ctx.fillRect(left - least / 2, y - size / 2, right - left + least, size);
    };
    this.waiting.forEach((job, line) => likely[job] >= 0 && bar(line, low[job], high[job], RANGE_COLOUR));
    this.waiting.forEach((job, line) => likely[job] >= 0 && bar(line, likely[job], likely[job], COLOURS[0]));
    this.waiting.forEach((job, line) => bar(line, start[job], start[job], COLOURS[WAITING]));
    this.waiting.forEach((job, line) => (job === chosen || kind[job] === ASKED)
      && bar(line, start[job], start[job], job === chosen ? INK : COLOURS[ASKED], Math.max(height, 3 * least)));
  }

  jobAt({ y }) {
    return this.waiting[Math.min(this.waiting.length - 1, Math.floor(y * this.waiting.length))] ?? -1;
  }

  describe(point) {
    return describeJob(this.view, this.jobAt(point));
  }
}
