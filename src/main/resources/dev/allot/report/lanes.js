// Lays out the jobs that share a node as a calendar lays out meetings: each takes the first free lane, and a row is
// split into as many lanes as one unbroken spell of overlapping jobs needs. Other jobs keep the whole row.

class Lanes {
  constructor(jobs) {
    this.jobs = jobs;
    const byStart = Array.from(jobs.start.keys()).sort((a, b) => jobs.start[a] - jobs.start[b]);
    this.shares = this.findSharers(byStart);
    // A job that shares has a seat on each of its nodes, numbered on from its first.
    this.firstSeat = new Int32Array(jobs.count);
    this.laneOfSeat = [];
    this.spellOfSeat = [];
    const spellOfRow = new Array(jobs.hosts.length).fill({ end: -1 });
    for (const job of byStart.filter((each) => this.shares[each])) {
      this.firstSeat[job] = this.laneOfSeat.length;
      this.forEachRow(job, (row) => {
        if (spellOfRow[row].end <= jobs.start[job]) {
          spellOfRow[row] = { end: 0, laneEnds: [] };
        }
        this.seat(job, spellOfRow[row]);
      });
    }
  }

  findSharers(byStart) {
    const { start, end, hosts, count } = this.jobs;
    const shares = new Uint8Array(count);
    const busyUntil = new Float64Array(hosts.length);
    const lastToLeave = new Int32Array(hosts.length);
    for (const job of byStart) {
      this.forEachRow(job, (row) => {
        if (start[job] < busyUntil[row]) {
          shares[job] = shares[lastToLeave[row]] = 1;
        }
        if (end[job] > busyUntil[row]) {
          busyUntil[row] = end[job];
          lastToLeave[row] = job;
        }
      });
    }
    return shares;
  }

  seat(job, spell) {
    const free = spell.laneEnds.findIndex((end) => end <= this.jobs.start[job]);
    const lane = free < 0 ? spell.laneEnds.length : free;
    spell.laneEnds[lane] = this.jobs.end[job];
    spell.end = Math.max(spell.end, this.jobs.end[job]);
    this.laneOfSeat.push(lane);
    this.spellOfSeat.push(spell);
  }

  forEachRow(job, visit) {
    forEachRowRun(this.jobs, job, (first, length) => {
      for (let row = first; row < first + length; row++) {
        visit(row);
      }
    });
  }

  /** Calls `visit(top, height)`, in rows, for each band in which a job is drawn. */
  forEachBand(job, visit) {
    if (!this.shares[job]) {
      forEachRowRun(this.jobs, job, visit);
      return;
    }
    let seat = this.firstSeat[job];
    this.forEachRow(job, (row) => {
      const height = 1 / this.spellOfSeat[seat].laneEnds.length;
      visit(row + height * this.laneOfSeat[seat++], height);
    });
  }

  /** Returns the jobs that ran on a node of this one while it did. */
  sharersOf(job) {
    const { start, end, hosts } = this.jobs;
    const isOwn = new Uint8Array(hosts.length);
    this.forEachRow(job, (row) => (isOwn[row] = 1));
    const sharers = new Set();
    this.shares.forEach((shares, other) => {
      if (shares && other !== job && start[other] < end[job] && end[other] > start[job]) {
        this.forEachRow(other, (row) => isOwn[row] && sharers.add(other));
      }
    });
    return [...sharers];
  }
}
