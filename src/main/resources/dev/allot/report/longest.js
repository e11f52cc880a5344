// The table of the measured jobs that waited longest.

const MOST_LONGEST = 15;

/** Keeps a short list in order, which is far quicker than sorting half a million jobs. */
function longestWaiters(jobs) {
  const longest = [];
  for (let job = 0; job < jobs.firstRequeued; job++) {
    if (jobs.measured[job] && jobs.waited[job] > (jobs.waited[longest[MOST_LONGEST - 1]] ?? 0)) {
      longest.push(job);
      longest.sort((one, other) => jobs.waited[other] - jobs.waited[one]).splice(MOST_LONGEST);
    }
  }
  return longest;
}

function showLongest({ jobs, clock }) {
  const longest = longestWaiters(jobs);
  const columns = [
    ["waited", (job) => formatDuration(jobs.waited[job])],
    ["recorded wait", (job) => recordedWaitOf(jobs, job)],
    ["submitted", (job) => clock.moment(submittedOf(jobs, job))],
    ["user", (job) => textOf(jobs.user, job), "words"],
    ["request", (job) => textOf(jobs.request, job), "words"],
    ["waited for", (job) => textOf(jobs.waitedFor, job), "words"],
  ].filter(([, text]) => longest.some(text));
  const cell = (tag, text, className = "") => Object.assign(textElement(tag, text), { className });
  const table = document.createElement("table");
  table.createTHead().insertRow().append(cell("th", "job"), ...columns.map(([title]) => cell("th", title)));
  const body = table.createTBody();
  for (const job of longest) {
    const name = cell("th", "");
    name.appendChild(textElement("button", jobs.id[job])).addEventListener("click", () => reveal(nameOfJob(jobs, job)));
    body.insertRow().append(name, ...columns.map(([, text, kind]) => cell("td", text(job) || "-", kind)));
  }
  makeSortable(table, true);
  byId("longest").querySelector("table").replaceWith(table);
  byId("longest").hidden = longest.length === 0;
}
