// What all charts share: uPlot's axes and lines over a range of time, and the tooltip.

const INK = "#1d2733";
const FAINT_INK = "#5a6775";
const COLOURS = ["#3b7dc4", "#d9822b", "#3f9e6e", "#8565b5", "#c9485b", "#8c6d4f"];
const FONT = "12px system-ui, sans-serif";
const LETTER_WIDTH = 7.5;
const RIGHT_MARGIN = 12;
const GRID = { stroke: "#e9edf2", width: 1 };
const AXIS = { stroke: FAINT_INK, font: FONT, labelFont: FONT, labelSize: 18, grid: GRID, ticks: { ...GRID, size: 4 } };
const WHOLE_STEPS = Array.from({ length: 16 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

/** Returns the densest ticks whose labels have room. */
function ticksThatFit(clock, time, width) {
  const perSecond = width / spanOf(time);
  const halfWidth = (tick) => (tick.label.length * LETTER_WIDTH) / 2;
  for (const step of clock.steps.filter((each) => each * perSecond > 60)) {
    const ticks = clock.ticks(step, time);
    if (ticks.every((tick) => 2 * halfWidth(tick) + 16 < step * perSecond)) {
      return ticks.filter((tick) => halfWidth(tick) < (time.max - tick.time) * perSecond + RIGHT_MARGIN);
    }
  }
  return [];
}

/**
 * A subclass has `axis()`, the options for y, and `describe(point)`, the tooltip's text. It may `paint` under the grey
 * of what is not measured, `annotate` over it, name the ranges that it `zooms`, and act on a click: `onPick`.
 */
class Chart {
  constructor(element) {
    this.element = element;
  }

  /** Takes a frame of `clock`, `time`, the `range` of y, uPlot's `series` and `data`, and `measured`. */
  draw(frame) {
    this.frame = frame;
    this.plot ??= this.mount();
    const { plot } = this;
    const { clientWidth: width, clientHeight: height } = this.element;
    plot.batch(() => {
      while (plot.series.length > 1) {
        plot.delSeries(1);
      }
      frame.series.forEach((series) => plot.addSeries({ points: { show: false }, ...series }));
      plot.setSize({ width, height });
      plot.setData(frame.data);
    });
  }

  mount() {
    const ticks = (plot) => ticksThatFit(this.frame.clock, this.frame.time, plot.bbox.width / uPlot.pxRatio);
    const limits = (name) => () => [this.frame[name].min, this.frame[name].max];
    const plot = new uPlot({
      width: this.element.clientWidth,
      height: this.element.clientHeight,
      padding: [8, RIGHT_MARGIN, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: limits("time") }, y: { dir: this.direction ?? 1, range: limits("range") } },
      axes: [{
        ...AXIS,
        size: 26,
        label: "",
        splits: (self) => ticks(self).map((tick) => tick.time),
        values: (self) => ticks(self).map((tick) => tick.label),
      }, { ...AXIS, size: 48, ...this.axis() }],
      series: [{}, {}],
      hooks: {
        drawClear: [(self) => (self.axes[0].label = this.frame.clock.title(this.frame.time))],
        draw: [(self) => this.finish(self)],
      },
    }, [[], []], this.element);
    const point = (event) => showTooltip(event.buttons ? "" : this.describe(pointIn(plot.over, event)), event);
    plot.over.addEventListener("pointermove", point);
    // A finger cannot hover, but the click that follows a tap can stand in.
    plot.over.addEventListener("click", (event) => {
      if (!this.onPick) {
        point(event);
      } else if (!this.zooms) {
        this.onPick(pointIn(plot.over, event));
      }
    });
    plot.over.addEventListener("pointerleave", () => showTooltip(""));
    if (this.zooms) {
      new Gestures(plot, this.zooms, this.onPick);
      listenToKeys(this.element);
    }
    return plot;
  }

  finish(plot) {
    plot.ctx.save();
    this.paint?.(plot);
    const { left, top, width, height } = plot.bbox;
    const { measured, time } = this.frame;
    if (measured) {
      const [from, to] = [measured.min, measured.max]
        .map((edge) => width * Math.min(1, Math.max(0, (edge - time.min) / spanOf(time))));
      plot.ctx.fillStyle = "rgb(226 230 235 / 65%)";
      plot.ctx.fillRect(left, top, from, height);
      plot.ctx.fillRect(left + to, top, width - to, height);
    }
    this.annotate?.(plot);
    plot.ctx.restore();
  }

  countAxis(label) {
    return { label, incrs: WHOLE_STEPS, size: () => 20 + LETTER_WIDTH * formatCount(Math.ceil(this.frame.range.max)).length };
  }

  /** Takes a pair of values on the axes. */
  pixelOf([x, y]) {
    return [this.plot.valToPos(x, "x", true), this.plot.valToPos(y, "y", true)];
  }

  line(from, to, colour, { width = 1, dash = [] } = {}) {
    const { ctx } = this.plot;
    Object.assign(ctx, { strokeStyle: colour, lineWidth: width * uPlot.pxRatio, lineCap: "butt" });
    ctx.setLineDash(dash.map((length) => length * uPlot.pxRatio));
    ctx.beginPath();
    ctx.moveTo(...this.pixelOf(from));
    ctx.lineTo(...this.pixelOf(to));
    ctx.stroke();
  }

  write(text, at, { colour = INK, size = 12, align = "center", down = 0 } = {}) {
    const { ctx } = this.plot;
    const [x, y] = this.pixelOf(at);
    const font = `600 ${size * uPlot.pxRatio}px system-ui, sans-serif`;
    Object.assign(ctx, { fillStyle: colour, font, textAlign: align, textBaseline: "middle" });
    ctx.fillText(text, x, y + down * uPlot.pxRatio);
  }

  /** Returns how to align a label at a time, so that it stays within the chart. */
  inwardFrom(time) {
    return time < valueAt(this.frame.time, 0.5) ? "left" : "right";
  }
}

function showTooltip(text, event) {
  const tooltip = byId("tooltip");
  tooltip.hidden = !text;
  tooltip.textContent = text;
  if (text) {
    const place = (at, size, room) => {
      const beside = at + 14 + size < room ? at + 14 : at - 14 - size;
      return `${Math.max(4, Math.min(beside, room - size - 4))}px`;
    };
    const { clientWidth, clientHeight } = document.documentElement;
    tooltip.style.left = place(event.clientX, tooltip.offsetWidth, clientWidth);
    tooltip.style.top = place(event.clientY, tooltip.offsetHeight, clientHeight);
  }
}

function showKey(id, labels) {
  byId(id).replaceChildren(...labels.map((label, index) => {
    const key = textElement("span", label);
    key.style.setProperty("--colour", COLOURS[index % COLOURS.length]);
    return key;
  }));
}
