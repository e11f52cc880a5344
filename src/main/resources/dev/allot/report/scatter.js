// Each measured job's simulated wait against its recorded one. Jobs are counted in squares, so any number draws at once.

const SQUARES = 60;
const WAIT_TICKS = [0, 60, 600, HOUR, 6 * HOUR, DAY, WEEK, MONTH, 365 * DAY];

/** Waits run from none to weeks, so the scale is logarithmic, with room for 0. */
const scaledWait = (wait) => Math.log10(1 + wait / 10);

/** Stands in for a chart's clock. */
const WAIT_SCALE = {
  steps: [0.5, 1, 2, 4],
  title: () => "Recorded wait",
  ticks(step, { max }) {
    const ticks = [];
    for (const wait of WAIT_TICKS.filter((each) => scaledWait(each) <= max)) {
      if (scaledWait(wait) >= (ticks.at(-1)?.time ?? -step) + step) {
        ticks.push({ time: scaledWait(wait), label: formatBriefly(wait) });
      }
    }
    return ticks;
  },
};

class ScatterChart extends Chart {
  show(view) {
    byId("against-log").hidden = !view.jobs.recorded;
    if (view.jobs.recorded) {
      if (this.view?.jobs !== view.jobs) {
        this.count(view.jobs);
      }
      this.view = view;
      const range = { min: 0, max: this.max };
      this.draw({ clock: WAIT_SCALE, time: range, range, series: [{}], data: [[0, this.max], [null, null]] });
    }
  }

  count({ recorded, waited, measured }) {
    const compared = [...recorded.keys()].filter((job) => measured[job] && recorded[job] >= 0);
    this.max = 1.02 * scaledWait(compared.reduce((most, job) => Math.max(most, recorded[job], waited[job]), 60));
    this.squares = new Map();
    for (const job of compared) {
      const square = this.squareAt(scaledWait(recorded[job]) / this.max, scaledWait(waited[job]) / this.max);
      this.squares.set(square, { job, count: 1 + (this.squares.get(square)?.count ?? 0) });
    }
  }

  squareAt(x, y) {
    const index = (share) => Math.min(SQUARES - 1, Math.floor(share * SQUARES));
    return index(y) * SQUARES + index(x);
  }

  onPick = (point) => this.squareUnder(point) && reveal(nameOfJob(this.view.jobs, this.squareUnder(point).job));

  squareUnder({ x, y }) {
    return this.squares.get(this.squareAt(x, 1 - y));
  }

  axis() {
    const ticks = () => WAIT_SCALE.ticks(0.5, { max: this.max });
    return { label: "Simulated wait", splits: () => ticks().map(({ time }) => time), values: () => ticks().map(({ label }) => label) };
  }

  paint({ ctx, bbox: { left, top, width, height } }) {
    const most = Math.max(...[...this.squares.values()].map(({ count }) => count));
    const [across, up] = [width / SQUARES, height / SQUARES];
    ctx.fillStyle = COLOURS[0];
    this.squares.forEach(({ count }, square) => {
      ctx.globalAlpha = 0.25 + (0.75 * Math.log(1 + count)) / Math.log(1 + most);
      ctx.fillRect(left + (square % SQUARES) * across, top + height - Math.floor(square / SQUARES + 1) * up, across, up);
    });
    ctx.globalAlpha = 1;
    this.line([0, 0], [this.max, this.max], INK);
  }

  describe(point) {
    const square = this.squareUnder(point);
    const { jobs } = this.view;
    return square ? [
      square.count > 1 ? `${formatJobs(square.count)}, such as ${jobs.id[square.job]}` : `Job ${jobs.id[square.job]}`,
      `Recorded: ${recordedWaitOf(jobs, square.job)}`,
      `Simulated: ${formatDuration(jobs.waited[square.job])}`,
    ].join("\n") : "";
  }
}
