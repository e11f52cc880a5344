// The figure of a search at each amount or load that was tried, beside its target.

/** Shapes differ as well as colours, for print. */
const RESULTS = {
  met: { symbol: "●", colour: "#24794d" },
  unsure: { symbol: "○", colour: "#a86500" },
  missed: { symbol: "■", colour: COLOURS[0] },
  loses_jobs: { symbol: "×", colour: "#b02a37" },
};
const FIGURE_FORMATS = { SECONDS: formatBriefly, SHARE: (share) => `${+(100 * share).toFixed(1)}%`, NUMBER: formatCount };

class CurveChart extends Chart {
  /** As in the JSON of a search. */
  search = JSON.parse(this.element.dataset.search);
  points = this.search.points.map((point) => ({ ...point, mean: point.mean ?? 0, ci95: point.ci95 ?? 0 }));
  spell = (value) => `${this.search.is_change && value >= 0 ? "+" : ""}${+value.toFixed(2)}`;

  onPick = (point) => chooseRun(this.points[this.nearest(point)].row - 1);

  show() {
    const { points, search: { limit, subject, axis } } = this;
    const counted = points.filter(({ result }) => result !== "loses_jobs").map(({ mean, ci95 }) => mean + ci95);
    const highest = Math.max(limit, ...points.map(({ mean, ci95 }) => mean + ci95));
    // Far from the target a wait can be a hundred times as long, which would flatten the part that matters.
    const max = 1.1 * Math.min(highest, limit ? Math.max(4 * limit, 2 * Math.min(...counted)) : Infinity) || 1;
    const [least, most] = [points[0].value, points.at(-1).value];
    const clock = {
      steps: WHOLE_STEPS.map((step) => (subject === "load" ? step / 100 : step)),
      title: () => axis,
      ticks: (step) => multiples(step, least - step / 1e6, most + step / 1e6).map((time) => ({ time, label: this.spell(time) })),
    };
    this.showKey(max);
    this.draw({
      clock,
      time: { min: least - (most - least) / 40, max: most + (most - least) / 40 },
      range: { min: 0, max },
      series: [{ stroke: "#b3bcc6", width: 1.5 }],
      data: [points.map(({ value }) => value), points.map(({ mean, result }) => (result === "loses_jobs" ? null : mean))],
    });
  }

  showKey(max) {
    const { points } = this;
    const results = Object.entries(RESULTS).filter(([name]) => points.some(({ result }) => result === name));
    byId("curve-key").replaceChildren(
      ...results.map(([name, { symbol, colour }]) =>
        Object.assign(textElement("span", `${symbol} ${name.replace("_", " ")}`), { style: `color: ${colour}` })),
      [
        points.some(({ ci95 }) => ci95) && "A bar is the 95% interval.",
        points.some(({ mean }) => mean > max) && "↑ is above the chart.",
        "Click a point to chart its row.",
      ].filter(Boolean).join(" "));
  }

  axis() {
    const { unit } = this.search;
    return { size: 60, ...(unit === "SECONDS" && { incrs: OFFSET_STEPS }), values: (_, ticks) => ticks.map(FIGURE_FORMATS[unit]) };
  }

  annotate() {
    const { search: { limit, bound, answer, subject }, frame: { time, range: { max } } } = this;
    this.line([time.min, limit], [time.max, limit], INK, { dash: [6, 4] });
    // The label keeps to the end where waits are longest, on the side of the line that the curve leaves free.
    const [worst, end, align] = subject === "load" ? [this.points.at(-1), time.max, "right"] : [this.points[0], time.min, "left"];
    this.write(`target: ${bound}`, [end, limit], { align, down: worst.mean > limit && limit > max / 12 ? 10 : -10 });
    if (answer !== null) {
      this.line([answer, 0], [answer, 0.93 * max], RESULTS.met.colour, { dash: [2, 3] });
      this.write(this.spell(answer), [answer, max], { down: 4 });
    }
    for (const { value, mean, ci95, result, row } of this.points) {
      const { symbol, colour } = RESULTS[result];
      this.line([value, Math.min(max, Math.max(0, mean - ci95))], [value, Math.min(max, mean + ci95)], colour, { width: 2 });
      this.write(mean > max ? "↑" : symbol, [value, Math.min(max, mean)], { colour, size: row === state.run + 1 ? 20 : 13 });
    }
  }

  nearest({ x }) {
    const distances = this.points.map(({ value }) => Math.abs(value - valueAt(this.frame.time, x)));
    return distances.indexOf(Math.min(...distances));
  }

  describe(point) {
    const row = document.querySelector(`#points [data-run="${this.points[this.nearest(point)].row - 1}"]`);
    return [...row.cells].map((cell) => cell.textContent).join(", ");
  }
}
