// Paints jobs straight into pixels. Half a million canvas rectangles would take seconds; filling an array that says
// which job owns each pixel takes milliseconds, and the same array answers what lies under the pointer.

const SHADES = 4;
/** By the kind of a job: started in order or backfilled; in a forecast running, waiting or asked about. */
const GANTT_COLOURS = [[74, 132, 194], [232, 160, 76], [63, 158, 110]].flatMap((colour) =>
  Array.from({ length: SHADES }, (_, shade) => [...colour.map((part) => part + (255 - part) * shade * 0.1), 255]));
const CHOSEN_COLOUR = [29, 39, 51, 255];
/** A job of more pixels than this gives one up, to stand apart from the next. */
const ROOM_FOR_A_GAP = 10;

class GanttPixels {
  /** Rasterises the jobs within the ranges of `time` and `nodes`, with the chosen one, if any, on top. */
  constructor({ jobs, lanes, time, nodes, job: chosen }, width, height) {
    Object.assign(this, { jobs, chosen, width, height });
    this.owners = new Int32Array(width * height).fill(-1);
    const perSecond = width / (time.max - time.min);
    const perRow = height / (nodes.max - nodes.min);
    const farEdge = (near, far, least) => (far - near > ROOM_FOR_A_GAP ? far - 1 : Math.max(near + least, far));
    const isInView = new Uint8Array(jobs.count);
    const paint = (job, least) => {
      if (!(jobs.start[job] < time.max && jobs.end[job] > time.min)) {
        return;
      }
      const left = Math.max(0, Math.floor((jobs.start[job] - time.min) * perSecond));
      const right = Math.min(width, farEdge(left, Math.floor((jobs.end[job] - time.min) * perSecond), least));
      lanes.forEachBand(job, (row, rows) => {
        if (row < nodes.max && Math.floor(row) + Math.ceil(rows) > nodes.min) {
          isInView[job] = 1;
          const top = Math.floor((row - nodes.min) * perRow);
          const bottom = Math.min(height, farEdge(top, Math.floor((row + rows - nodes.min) * perRow), least));
          for (let y = Math.max(0, top); y < bottom; y++) {
            this.owners.fill(job, y * width + left, y * width + right);
          }
        }
      });
    };
    for (let job = jobs.count - 1; job >= 0; job--) {
      paint(job, 1);
    }
    paint(chosen, 3);
    const countInView = () => isInView.reduce((sum, flag) => sum + flag, 0);
    this.inView = countInView();
    this.owners.forEach((job) => job >= 0 && (isInView[job] = 0));
    this.hidden = countInView();
  }

  /** Returns the job at a point given in shares of the width and height, or -1. */
  jobAt({ x, y }) {
    const pixel = (share, size) => Math.min(size - 1, Math.floor(share * size));
    return this.owners[pixel(y, this.height) * this.width + pixel(x, this.width)];
  }

  image() {
    const words = new Uint32Array(Uint8ClampedArray.from([...GANTT_COLOURS, CHOSEN_COLOUR].flat()).buffer);
    const image = new ImageData(this.width, this.height);
    const pixels = new Uint32Array(image.data.buffer);
    const kinds = this.jobs.kind ?? this.jobs.backfilled;
    this.owners.forEach((job, pixel) => {
      if (job >= 0) {
        pixels[pixel] = words[job === this.chosen ? GANTT_COLOURS.length : kinds[job] * SHADES + (job % SHADES)];
      }
    });
    return image;
  }
}
