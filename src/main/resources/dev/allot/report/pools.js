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
      const { held, total } = this.pool;
      this.pool.levels ??= levelsOver(view.jobs.start, view.jobs.end, held);
      const { longest } = longestOverSteps(view.time, Math.ceil(this.element.clientWidth / 2), this.pool.levels);
      const { peak, words } = peakOf(view, this.pool.levels, this.format);
      this.part.querySelector(".peak").textContent = peak.length ? `${words}, of ${this.format(total)}` : "None is held.";
      const series = [
        { label: "Held, at most", stroke: COLOURS[0], fill: `${COLOURS[0]}33` },
        { label: "The machine's", stroke: INK, dash: [6, 4] },
      ];
      this.drawSteps(view, 1.08 * total, series, [longest, longest.map(() => total)]);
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
