// Storage, power and whatever else jobs take amounts of: a chart for each, in its own unit.

class PoolChart extends StepChart {
  format = (amount) => `${formatCount(amount)} ${this.pool.unit}`.trim();

  constructor(name) {
    const part = byId("pool").content.firstElementChild.cloneNode(true);
    part.querySelector("h3").textContent = part.querySelector(".chart").ariaLabel = `Use of ${name}`;
    byId("pool").parentElement.append(part);
    super(part.querySelector(".chart"));
    Object.assign(this, { name, part });
  }

  show(view) {
    this.pool = view.jobs.pools.find(({ name }) => name === this.name);
    this.part.hidden = !this.pool;
    if (this.pool) {
      const { held, total, limits } = this.pool;
      const levels = (this.pool.levels ??= levelsOver(view.jobs.start, view.jobs.end, held));
      const steps = Math.ceil(this.element.clientWidth / 2);
      const { peak, words } = peakOf(view, levels, this.format);
      this.part.querySelector(".peak").textContent = peak.length ? `${words}, of ${this.format(total)}` : "None is held.";
      // The lowest limit of each step, so that a short cap shows.
      const cuts = longestOverSteps(view.time, steps, { ...limits, lengths: limits.lengths.map((limit) => total - limit) });
      const series = [
        { label: "Held, at most", stroke: COLOURS[0], fill: `${COLOURS[0]}33` },
        { label: "Limit", stroke: COLOURS[4], width: 1.5 },
      ];
      const values = [longestOverSteps(view.time, steps, levels).longest, cuts.longest.map((cut) => total - cut)];
      this.drawSteps(view, 1.08 * total, series, values);
    }
  }

  axis() {
    return this.countAxis(`${this.pool.unit || "Amount"} held, at most`);
  }
}

/** Rows may differ in their pools, so a chart is made when the first row that needs it is shown. */
function addPoolCharts({ pools }) {
  const isNew = ({ name }) => !charts.some((chart) => chart.name === name);
  charts.push(...pools.filter(isNew).map(({ name }) => new PoolChart(name)));
}
