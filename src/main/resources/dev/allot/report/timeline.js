// The jobs of one run, as ChartData.java packs them, and the series that follow from them.

async function unpackTimeline(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const jobs = await new Response(json).json();
  jobs.count = jobs.submit.length;
  jobs.start = new Float64Array(jobs.count);
  jobs.end = new Float64Array(jobs.count);
  jobs.rowsAt = new Int32Array(jobs.count);
  jobs.first = jobs.submit[0] ?? 0;
  jobs.last = jobs.first + 1;
  for (let job = 0, at = 0; job < jobs.count; job++) {
    jobs.start[job] = jobs.submit[job] + jobs.wait[job];
    jobs.end[job] = jobs.start[job] + jobs.run[job];
    jobs.last = Math.max(jobs.last, jobs.end[job]);
    jobs.rowsAt[job] = at;
    at = jobs.rows.indexOf(-1, at) + 1;
  }
  return jobs;
}

/** Calls `visit(firstRow, length)` for each run of adjacent nodes that a job ran on. */
function forEachRowRun(jobs, job, visit) {
  for (let at = jobs.rowsAt[job]; jobs.rows[at] >= 0; at += 2) {
    visit(jobs.rows[at], jobs.rows[at + 1]);
  }
}

/**
 * Splits the time in `view` into equal steps, and returns the mean in each of a sum to which every job adds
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
  const means = Array.from(changes.subarray(0, steps), (amount) => Math.max(0, (level += amount)));
  return [...means, means[steps - 1]];
}

/** Returns `[D-]HH:MM:SS`. */
function formatDuration(seconds) {
  const whole = Math.round(seconds);
  const clock = new Date(whole * 1000).toISOString().slice(11, 19);
  return whole < 86400 ? clock : `${Math.floor(whole / 86400)}-${clock}`;
}

/** Returns a short form such as `10m` or `2d 6h`. */
function formatBriefly(seconds) {
  const parts = [[86400, Infinity, "d"], [3600, 24, "h"], [60, 60, "m"], [1, 60, "s"]]
    .map(([size, limit, unit]) => [Math.floor(seconds / size) % limit, unit])
    .filter(([count]) => count > 0);
  return parts.map((part) => part.join("")).join(" ") || "0";
}

function describeJob(jobs, job) {
  const text = (field) => field.values[field.index[job]];
  const hosts = [];
  forEachRowRun(jobs, job, (row, length) =>
    hosts.push(length > 1 ? `${jobs.hosts[row]} to ${jobs.hosts[row + length - 1]}` : jobs.hosts[row]));
  const lines = [
    ["Job", `${jobs.id[job]} ${text(jobs.name)}`],
    ["User", text(jobs.user)],
    ["Request", text(jobs.request)],
    ["Submitted", formatDuration(jobs.submit[job])],
    ["Waited", formatDuration(jobs.wait[job]) + (jobs.backfilled[job] ? ", backfilled" : "")],
    ["On submission", text(jobs.waitedFor)],
    ["Ran", `${formatDuration(jobs.run[job])} from ${formatDuration(jobs.start[job])}`],
    ["On", hosts.slice(0, 6).join(", ") + (hosts.length > 6 ? ", …" : "")],
  ];
  return lines.filter(([, value]) => value).map((line) => line.join(": ")).join("\n");
}
