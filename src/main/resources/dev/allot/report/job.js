// One job: how the state names it, what is said of it, and the panel that pins it.

const MOST_SHARERS = 60;
const MOST_HOST_RANGES = 6;

/** Returns the change of state that chooses a job, or none for -1. */
function nameOfJob({ id }, job) {
  return { job: id[job] ?? null, twin: id.slice(0, Math.max(0, job)).filter((other) => other === id[job]).length };
}

function jobNamed({ id }, { job, twin }) {
  let found = id.indexOf(job);
  for (let passed = 0; passed < twin && found >= 0; passed++) {
    found = id.indexOf(job, found + 1);
  }
  return found;
}

/** Returns the change of state that brings a job into view, with some of what lies around it. */
function closeUpOf(jobs, job) {
  let [top, bottom] = [Infinity, 0];
  forEachRowRun(jobs, job, (row, length) => ([top, bottom] = [Math.min(top, row), row + length]));
  return {
    time: fitted("time", jobs.start[job] - jobs.run[job], 3 * jobs.run[job], jobs.whole),
    nodes: bottom ? fitted("nodes", top - 4, bottom - top + 8, jobs.whole) : null,
  };
}

/** Returns whether some of a job lies within a view. */
function isInView({ jobs, time, nodes, job }) {
  let onItsNodes = false;
  forEachRowRun(jobs, job, (row, length) => (onItsNodes ||= row < nodes.max && row + length > nodes.min));
  return onItsNodes && jobs.start[job] < time.max && jobs.end[job] > time.min;
}

const recordedWaitOf = ({ recorded }, job) => (recorded?.[job] >= 0 ? formatDuration(recorded[job]) : "");

function factsOfRun({ jobs, clock }, job) {
  const ranBefore = jobs.start[job] - submittedOf(jobs, job) - jobs.waited[job];
  const isCutOff = jobs.start[job] + jobs.run[job] > jobs.stop;
  return [
    ["Waited", formatDuration(jobs.waited[job]) + (jobs.backfilled[job] ? ", backfilled" : "")],
    ["Recorded wait", recordedWaitOf(jobs, job)],
    ["Waited for", textOf(jobs.waitedFor, job)],
    ["Ran before", ranBefore > 0 ? `${formatDuration(ranBefore)}, when the replay began` : ""],
    ["Ran", `${formatDuration(jobs.end[job] - jobs.start[job])} from ${clock.moment(jobs.start[job])}`],
    ["Then", isCutOff ? "was still running when the replay stopped" : job < jobs.firstRequeued ? "" : "went back to the queue"],
  ];
}

function factsOfJob(view, job) {
  const { jobs, clock } = view;
  const hosts = [];
  forEachRowRun(jobs, job, (row, length) =>
    hosts.push(length > 1 ? `${jobs.hosts[row]} to ${jobs.hosts[row + length - 1]}` : jobs.hosts[row]));
  return [
    ["Job", `${jobs.id[job]} ${textOf(jobs.name, job)}`],
    ["User", textOf(jobs.user, job)],
    ["Request", textOf(jobs.request, job)],
    ["Submitted", clock.moment(submittedOf(jobs, job))],
    ...(isForecast ? factsOfForecast : factsOfRun)(view, job),
    ["On", hosts.slice(0, MOST_HOST_RANGES).join(", ") + (hosts.length > MOST_HOST_RANGES ? ", …" : "")],
    ["Holds", jobs.pools.filter(({ held }) => held[job]).map(({ name, unit, held }) => `${formatCount(held[job])} ${unit} ${name}`).join(", ")],
  ].filter(([, value]) => value);
}

const describeJob = (view, job) => (job < 0 ? "" : factsOfJob(view, job).map((fact) => fact.join(": ")).join("\n"));

function factsOfAbsentJob({ jobs: { unstarted, stop }, clock }, id) {
  const job = unstarted.id.indexOf(id);
  if (job < 0) {
    return [["Job", `${id} is not in this run${stop < Infinity ? ", or came after the replay had stopped" : ""}.`]];
  }
  const reason = textOf(unstarted.reason, job);
  if (isForecast) {
    return [["Job", id], ["Never starts", reason]];
  }
  return [
    ["Job", id],
    ["Submitted", clock.moment(submittedOf(unstarted, job))],
    ["Waited", formatDuration(unstarted.left[job] - submittedOf(unstarted, job))],
    ...(unstarted.waiting[job]
      ? [["Waited for", reason], ["Then", "was still waiting when the replay stopped"]].filter(([, value]) => value)
      : [["Never ran", reason]]),
  ];
}

function sharerButtons({ jobs, lanes, job }) {
  const sharers = lanes.sharersOf(job);
  const buttons = sharers.slice(0, MOST_SHARERS).map((other) => {
    const button = textElement("button", jobs.id[other]);
    button.addEventListener("click", () => {
      // The button is about to be replaced, and would take the focus with it.
      byId("job").focus();
      choose(nameOfJob(jobs, other));
    });
    return button;
  });
  return sharers.length > MOST_SHARERS ? [...buttons, `and ${formatCount(sharers.length - MOST_SHARERS)} more`] : buttons;
}

function showJob(view) {
  byId("job").hidden = view.id === null;
  if (view.id !== null) {
    const facts = view.job < 0 ? factsOfAbsentJob(view, view.id) : factsOfJob(view, view.job);
    byId("job-facts").replaceChildren(
      ...facts.flatMap(([label, value]) => [textElement("dt", label), textElement("dd", value)]));
    const sharers = view.job < 0 ? [] : sharerButtons(view);
    byId("sharers").replaceChildren(...(sharers.length ? ["Shares its nodes with ", ...sharers] : []));
  }
}
