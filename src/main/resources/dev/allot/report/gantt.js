// Paints jobs straight into pixels. Half a million canvas rectangles would take seconds; filling an array that says
// which job owns each pixel takes milliseconds, and the same array answers what lies under the pointer.

const SHADES = 8;
const GANTT_COLOURS = [[59, 125, 196], [232, 145, 45]].flatMap((colour) =>
  Array.from({ length: SHADES }, (_, shade) => colour.map((part) => part + (255 - part) * (shade - 2) * 0.07)));

class GanttPixels {
  /** Rasterises the jobs within the ranges of `time` and `rows`. */
  constructor(jobs, time, rows, width, height) {
    this.jobs = jobs;
    this.width = width;
    this.height = height;
    this.owners = new Int32Array(width * height).fill(-1);
    const perSecond = width / (time.max - time.min);
    const perRow = height / (rows.max - rows.min);
    // Latest first, so that of the jobs that share a node, the short ones that came first stay visible.
    for (let job = jobs.count - 1; job >= 0; job--) {
      if (jobs.start[job] < time.max && jobs.end[job] > time.min) {
        const left = Math.max(0, Math.floor((jobs.start[job] - time.min) * perSecond));
        const right = Math.min(width, Math.max(left + 1, Math.floor((jobs.end[job] - time.min) * perSecond)));
        forEachRowRun(jobs, job, (row, length) => {
          const top = Math.floor((row - rows.min) * perRow);
          const bottom = Math.max(top + 1, Math.floor((row + length - rows.min) * perRow));
          for (let y = Math.max(0, top); y < Math.min(height, bottom); y++) {
            this.owners.fill(job, y * width + left, y * width + right);
          }
        });
      }
    }
  }

  /** Returns the job at a point given in shares of the width and height, or -1. */
  jobAt(x, y) {
    return this.owners[Math.floor(y * this.height) * this.width + Math.floor(x * this.width)] ?? -1;
  }

  image() {
    const image = new ImageData(this.width, this.height);
    this.owners.forEach((job, pixel) => {
      if (job >= 0) {
        // Neighbouring jobs get different shades.
        const colour = GANTT_COLOURS[this.jobs.backfilled[job] * SHADES + ((job * 3) % SHADES)];
        image.data[4 * pixel] = colour[0];
        image.data[4 * pixel + 1] = colour[1];
        image.data[4 * pixel + 2] = colour[2];
        image.data[4 * pixel + 3] = 255;
      }
    });
    return image;
  }
}
