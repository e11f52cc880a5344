// Turns buttons, keys, a mouse and fingers into ranges of time and nodes. Each works on the view that is shown.

const LEAST_SPAN = { time: 10, nodes: 1 };
/** A pointer that moves fewer pixels than this has clicked. */
const CLICK_SLACK = 6;
/** Fingers that are closer than this along an axis say nothing about it. */
const LEAST_PINCH = 40;

const spanOf = (range) => range.max - range.min;
const valueAt = (range, share) => range.min + share * spanOf(range);

/** Returns a range of whole numbers that lies within the run, or null if that is all of it. */
function fitted(axis, min, span, whole) {
  const length = Math.max(LEAST_SPAN[axis], Math.round(span));
  const from = Math.min(Math.max(Math.round(min + (span - length) / 2), whole[axis].min), whole[axis].max - length);
  return length < spanOf(whole[axis]) ? { min: from, max: from + length } : null;
}

const zoomed = (axis, factor) => (view) => {
  const span = spanOf(view[axis]) * factor;
  return { [axis]: fitted(axis, valueAt(view[axis], 0.5) - span / 2, span, view.jobs.whole) };
};

const panned = (axis, direction) => (view) => {
  const span = spanOf(view[axis]);
  return { [axis]: fitted(axis, view[axis].min + direction * Math.ceil(span / 4), span, view.jobs.whole) };
};

/** By the id of its button: the keys of each move, and the change that it makes to a view. */
const MOVES = {
  "zoom-in": { keys: ["+", "="], change: zoomed("time", 0.5) },
  "zoom-out": { keys: ["-"], change: zoomed("time", 2) },
  earlier: { keys: ["ArrowLeft"], change: panned("time", -1) },
  later: { keys: ["ArrowRight"], change: panned("time", 1) },
  "fewer-nodes": { keys: ["]"], change: zoomed("nodes", 0.5) },
  "more-nodes": { keys: ["["], change: zoomed("nodes", 2) },
  "nodes-above": { keys: ["ArrowUp"], change: panned("nodes", -1) },
  "nodes-below": { keys: ["ArrowDown"], change: panned("nodes", 1) },
  "show-all": { keys: ["0"], change: () => ({ time: null, nodes: null }) },
};

function listenToKeys(element) {
  const moveOf = (event) => Object.values(MOVES).find(({ keys }) => keys.includes(event.key));
  element.addEventListener("keydown", (event) => {
    // Some keyboards need Alt for brackets.
    const isBrowsers = event.metaKey || (event.altKey ? event.key.startsWith("Arrow") : event.ctrlKey);
    if (shown && moveOf(event) && !isBrowsers) {
      event.preventDefault();
      preview(moveOf(event).change(shown));
    }
  });
  element.addEventListener("keyup", (event) => moveOf(event) && choose({}, "keys"));
}

/** Returns where a pointer is, in shares of an element's width and height. */
function pointIn(element, event) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const share = (part) => Math.min(1, Math.max(0, part));
  return { x: share((event.clientX - left) / width), y: share((event.clientY - top) / height) };
}

/** A mouse drags out the part to show. Fingers, or a mouse with Shift, hold on to what lies under them. */
class Gestures {
  /** By id, where each pointer that is down was when the last one came or went, and where it is. */
  pointers = new Map();

  /** The last two clicks: each one's series in the history, and the job that was pinned before it. */
  clicks = [];

  /** `axes` maps `x`, and perhaps `y`, to the range that it shows. */
  constructor(plot, axes, onClick) {
    Object.assign(this, { plot, axes, onClick });
    this.size = (side) => (side === "x" ? plot.over.clientWidth : plot.over.clientHeight);
    plot.over.addEventListener("pointerdown", (event) => event.button === 0 && this.press(event));
    plot.over.addEventListener("pointermove", (event) => this.pointers.has(event.pointerId) && this.move(event));
    for (const type of ["pointerup", "pointercancel"]) {
      plot.over.addEventListener(type, (event) => this.pointers.has(event.pointerId) && this.release(event));
    }
    // The first click of the two has pinned a job, which no one meant.
    plot.over.addEventListener("dblclick", () =>
      choose({ ...this.clicks[0]?.pinned, ...MOVES["show-all"].change() }, this.clicks[0]?.series));
  }

  press(event) {
    this.plot.over.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, { to: pointIn(this.plot.over, event) });
    this.selects = event.pointerType === "mouse" && !event.shiftKey;
    this.hasMoved = this.pointers.size > 1;
    this.takeHold();
  }

  takeHold() {
    this.held = shown;
    this.pointers.forEach((pointer) => (pointer.from = pointer.to));
  }

  move(event) {
    const pointer = this.pointers.get(event.pointerId);
    pointer.to = pointIn(this.plot.over, event);
    this.hasMoved ||= ["x", "y"].some((side) => this.gap(pointer.from, pointer.to, side) > CLICK_SLACK);
    if (this.hasMoved && this.selects) {
      const [x, y] = ["x", "y"].map((side) => this.selected(pointer, side) ?? { min: 0, max: 1 });
      const [width, height] = ["x", "y"].map(this.size);
      this.plot.setSelect(
        { left: x.min * width, top: y.min * height, width: spanOf(x) * width, height: spanOf(y) * height });
    } else if (this.hasMoved) {
      preview(this.change((side, range) => this.dragged(side, range)));
    }
  }

  release(event) {
    const pointer = this.pointers.get(event.pointerId);
    this.pointers.delete(event.pointerId);
    this.plot.setSelect({ width: 0, height: 0 });
    if (this.pointers.size > 0) {
      this.takeHold();
    } else if (event.type === "pointercancel") {
      // The browser took the gesture to scroll the page, so what it began here is undone.
      followAddress();
    } else if (this.hasMoved && this.selects) {
      choose(this.change((side, range) => {
        const part = this.selected(pointer, side);
        return part && { min: valueAt(range, part.min), max: valueAt(range, part.max) };
      }));
    } else if (this.hasMoved) {
      choose({});
    } else {
      const click = { series: `click ${Date.now()}`, pinned: { job: state.job, twin: state.twin } };
      this.clicks = [...this.clicks.slice(-1), click];
      this.onClick?.(pointer.to, click.series);
    }
  }

  gap(one, other, side) {
    return Math.abs(one[side] - other[side]) * this.size(side);
  }

  /** A drag that keeps to one axis leaves the other alone. */
  selected({ from, to }, side) {
    const counts = this.axes[side] && this.gap(from, to, side) > 2 * CLICK_SLACK;
    return counts ? { min: Math.min(from[side], to[side]), max: Math.max(from[side], to[side]) } : null;
  }

  dragged(side, range) {
    const [one, other = one] = this.pointers.values();
    const before = this.gap(one.from, other.from, side);
    const span = spanOf(range) * (before < LEAST_PINCH ? 1 : before / Math.max(1, this.gap(one.to, other.to, side)));
    const middle = (end) => (one[end][side] + other[end][side]) / 2;
    const min = valueAt(range, middle("from")) - middle("to") * span;
    return { min, max: min + span };
  }

  change(rangeAlong) {
    return Object.fromEntries(Object.entries(this.axes).flatMap(([side, axis]) => {
      const range = rangeAlong(side, this.held[axis]);
      return range ? [[axis, fitted(axis, range.min, spanOf(range), this.held.jobs.whole)]] : [];
    }));
  }
}
