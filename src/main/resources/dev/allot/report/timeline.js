// The jobs of one run, as ChartData.java packs them, and the series that follow from them.

async function unpackTimeline(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const jobs = await new Response(json).json();
  // Older shards have only the jobs that ran.
  jobs.unstarted ??= { id: [], submit: [], left: [] };
  // A forecast keeps no account of use.
  jobs.types ??= [];
  jobs.count = jobs.submit.length;
  // Each job's last run comes first, and then the runs that ended back in the queue.
  jobs.firstRequeued ??= jobs.count;
  jobs.unstarted.waiting ??= [];
  jobs.measured ??= jobs.submit.map((_, job) => job < jobs.firstRequeued);
  // A job that the replay took over had waited before.
  jobs.waited ??= jobs.wait;
  // A replay that measures a period stops early, and nothing is known of the time after that.
  jobs.stop ??= Infinity;
  jobs.start = new Float64Array(jobs.count);
  jobs.end = new Float64Array(jobs.count);
  jobs.rowsAt = new Int32Array(jobs.count);
  for (let job = 0, at = 0; job < jobs.count; job++) {
    jobs.start[job] = jobs.submit[job] + jobs.wait[job];
    jobs.end[job] = Math.min(jobs.start[job] + jobs.run[job], jobs.stop);
    jobs.rowsAt[job] = at;
    at = jobs.rows.indexOf(-1, at) + 1;
  }
  jobs.queue = queueLengths(jobs);
  jobs.pools = jobs.types.filter(({ limits }) => limits);
  const first = jobs.queue.times[0] ?? 0;
  const last = jobs.end.reduce((latest, end) => Math.max(latest, end), jobs.unstarted.left.reduce((a, b) => Math.max(a, b), 0));
  jobs.whole = { time: { min: first, max: Math.max(first + 1, last) }, nodes: { min: 0, max: jobs.hosts.length || 1 } };
  return jobs;
}

/** Takes the jobs that ran or those that did not. A warm start is given a job later than its user submitted it. */
const submittedOf = ({ submit, age }, job) => submit[job] - (age?.[job] ?? 0);

const textOf = (field, job) => field.values[field.index[job]];

/** Calls `visit(firstRow, length)` for each run of adjacent nodes that a job ran on. */
function forEachRowRun(jobs, job, visit) {
  for (let at = jobs.rowsAt[job]; jobs.rows[at] >= 0; at += 2) {
    visit(jobs.rows[at], jobs.rows[at + 1]);
  }
}

/** Returns how many jobs wait after each instant at which one comes or goes. */
function queueLengths({ submit, start, end, firstRequeued, unstarted }) {
  const sorted = (some, others) => {
    const all = new Float64Array(some.length + others.length);
    all.set(some);
    all.set(others, some.length);
    return all.sort();
  };
  const arrivals = sorted(submit.map((time, job) => (job < firstRequeued ? time : end[job])), unstarted.submit);
  const departures = sorted(start, unstarted.left.map((time, job) => (unstarted.waiting[job] ? Infinity : time)));
  const queue = { times: [], lengths: [] };
  for (let arrived = 0, departed = 0; departed < departures.length;) {
    const time = Math.min(arrivals[arrived] ?? Infinity, departures[departed]);
    if (time === Infinity) {
      break;
    }
    while (arrivals[arrived] === time) {
      arrived++;
    }
    while (departed < departures.length && !(departures[departed] > time)) {
      departed++;
    }
    queue.times.push(time);
    queue.lengths.push(arrived - departed);
  }
  return queue;
}

/** Returns the same for a sum to which each job adds its amount while it runs. */
function levelsOver(start, end, amounts) {
  const changes = new Map();
  amounts.forEach((amount, job) => {
    if (amount && start[job] < end[job]) {
      changes.set(start[job], (changes.get(start[job]) ?? 0) + amount);
      changes.set(end[job], (changes.get(end[job]) ?? 0) - amount);
    }
  });
  const times = [...Float64Array.from(changes.keys()).sort()];
  let level = 0;
  return { times, lengths: times.map((time) => (level += changes.get(time))) };
}

/** Splits `view` into equal steps. Returns the longest queue in each, and when it first was longest of all. */
function longestOverSteps(view, steps, { times, lengths }) {
  const longest = [];
  const peak = { length: 0, time: view.min };
  let next = 0;
  for (let step = 0; step < steps; step++) {
    const [from, to] = [step, step + 1].map((edge) => view.min + ((view.max - view.min) * edge) / steps);
    const note = (length, time) => {
      longest[step] = Math.max(longest[step] ?? 0, length);
      if (length > peak.length) {
        Object.assign(peak, { length, time });
      }
    };
    while (times[next] <= from) {
      next++;
    }
    note(lengths[next - 1] ?? 0, Math.max(view.min, times[next - 1]));
    for (; times[next] < to; next++) {
      note(lengths[next], times[next]);
    }
  }
  return { longest, peak };
}

/**
 * Splits `view` into equal steps, and returns the mean in each of a sum to which every job adds
 * `weight(job)` from `from[job]` until `to[job]`. The work is per job, not per job and step.
 */
function meanOverSteps(view, steps, from, to, weight) {
  const stepsPerSecond = steps / (view.max - view.min);
  const changes = new Float64Array(steps + 2);
  const change = (time, amount) => {
    const at = Math.min(Math.max((time - view.min) * stepsPerSecond, 0), steps);
    const step = Math.floor(at);
    changes[step] += amount * (step + 1 - at);
    changes[step + 1] += amount * (at - step);
  };
  for (let job = 0; job < from.length; job++) {
    if (from[job] < view.max && to[job] > view.min) {
      change(from[job], weight(job));
      change(to[job], -weight(job));
    }
  }
  let level = 0;
  return Array.from(changes.subarray(0, steps), (amount) => Math.max(0, (level += amount)));
}
