// Times for people. The log's wall clock is kept as if it were UTC, so the reader's own zone changes nothing.

const HOUR = 3600;
const DAY = 24 * HOUR;
const WEEK = 7 * DAY;
const MONTH = 30 * DAY;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const CLOCK_STEPS = [1, 5, 15, 60, 300, 900, 1800, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY];
const OFFSET_STEPS = [...CLOCK_STEPS, ...[5, 10, 20, 50, 100, 200, 500, 1e3, 5e3, 2e4, 1e5].map((days) => days * DAY)];
const DATE_STEPS = [...CLOCK_STEPS, WEEK, 2 * WEEK, ...[1, 2, 3, 6, 12, 24, 60, 240].map((months) => months * MONTH)];

const formatCount = (count) => count.toLocaleString("en");
const formatJobs = (count) => `${formatCount(count)} job${count === 1 ? "" : "s"}`;

/** Returns `[D-]HH:MM:SS`, as the tables do. */
function formatDuration(seconds) {
  const whole = Math.round(seconds);
  const clock = new Date((whole % DAY) * 1000).toISOString().slice(11, 19);
  return whole < DAY ? clock : `${Math.floor(whole / DAY)}-${clock}`;
}

/** Returns a short form such as `10m` or `2d 6h`. */
function formatBriefly(seconds) {
  const parts = [[DAY, Infinity, "d"], [HOUR, 24, "h"], [60, 60, "m"], [1, 60, "s"]]
    .map(([size, limit, unit]) => [Math.floor(seconds / size) % limit, unit])
    .filter(([count]) => count > 0);
  return parts.map((part) => part.join("")).join(" ") || "0";
}

function multiples(step, min, max) {
  const first = Math.ceil(min / step);
  return Array.from({ length: Math.max(0, Math.floor(max / step) - first + 1) }, (_, i) => (first + i) * step);
}

/** The clock of a log without dates. */
class OffsetClock {
  steps = OFFSET_STEPS;

  title() {
    return "Time since the log began";
  }

  moment(time) {
    return `day ${Math.floor(time / DAY)}, ${formatDuration(Math.floor(time) % DAY)}`;
  }

  /** Reads the name of a period, such as `week 3`. */
  startOf(name, length) {
    return Number(name.split(" ")[1]) * length;
  }

  ticks(step, { min, max }) {
    return multiples(step, min, max).map((time) => ({ time, label: formatBriefly(time) }));
  }
}

class DateClock {
  steps = DATE_STEPS;

  constructor(origin) {
    this.origin = origin;
  }

  date(time) {
    return new Date((this.origin + time) * 1000);
  }

  title({ min, max }) {
    const [first, last] = [min, max].map((time) => this.moment(time).slice(0, 10));
    return first === last ? `Time on ${first}` : `Date, ${first} to ${last}`;
  }

  moment(time) {
    return this.date(time).toISOString().slice(0, 19).replace("T", " ");
  }

  /** Reads the name of a period, which is a date and perhaps a time. */
  startOf(name) {
    const [day, time = "00:00"] = name.split(" ");
    return Date.parse(`${day}T${time}Z`) / 1000 - this.origin;
  }

  ticks(step, { min, max }) {
    if (step >= MONTH) {
      const monthOf = (time) => 12 * this.date(time).getUTCFullYear() + this.date(time).getUTCMonth();
      return multiples(step / MONTH, monthOf(min - 1) + 1, monthOf(max)).map((month) => ({
        time: Date.UTC(Math.floor(month / 12), month % 12) / 1000 - this.origin,
        label: `${MONTHS[month % 12]} ${Math.floor(month / 12)}`,
      }));
    }
    // Weeks begin on Mondays, and 1970 began on a Thursday.
    const shift = this.origin + 3 * DAY;
    return multiples(step, min + shift, max + shift).map((shifted) => {
      const time = shifted - shift;
      const day = `${this.date(time).getUTCDate()} ${MONTHS[this.date(time).getUTCMonth()]}`;
      return { time, label: shifted % DAY ? this.moment(time).slice(11, step < 60 ? 19 : 16) : day };
    });
  }
}
