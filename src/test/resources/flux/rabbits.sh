# Runs inside `flux start -s3`, in an empty folder. The arguments are the command that starts allot.
set -euo pipefail

rpc() {
    flux python -c 'import flux, json, sys; print(json.dumps(flux.Flux().rpc("sched-fluxion-resource." + sys.argv[1], sys.argv[2]).get()))' "$@"
}

# A node, a disk and two of the rabbit's cores. Flux's shell needs a task on each rank.
submit() {
    flux run --dry-run -o cpu-affinity=off -t5m -N1 --tasks-per-node=1 sleep 300 | flux python -c '
import json, sys
job = json.load(sys.stdin)
cores = {"type": "core", "count": 2, "exclusive": True}
beside = [{"type": "storage_node", "count": 1, "with": [cores]}, {"type": "ssd", "count": 80, "exclusive": True}]
job["resources"] = [{"type": "chassis", "count": 1, "with": job["resources"] + beside}]
print(json.dumps(job))' | flux job submit
}

held() {
    rpc find "{\"criteria\": \"jobid-alloc=$(flux job id "$1")\", \"format\": \"simple\"}" | grep -oE '(ssd|n)[0-9]' | xargs
}

start() {
    "$@" flux &
    scheduler=$!
    until rpc status '{}' >/dev/null 2>&1; do kill -0 $scheduler; done
}

cat >machine.yaml <<END
type: cluster
with:
  - type: chassis
    with:
      - {type: ssd, count: 2, size: 100, status: down}
      - {type: node, hosts: "n[0-1]", with: [{type: core, count: 4}]}
      - {type: storage_node, hosts: n2, with: [{type: core, count: 4}]}
END
echo 'sched-fluxion-resource.match-policy = "lonodex"' | flux config load
flux module remove -f sched-fluxion-qmanager
flux module remove -f sched-fluxion-feasibility
flux module remove -f sched-fluxion-resource
flux module remove -f sched-simple
flux module remove resource
"$@" graph machine.yaml --to rv1 | flux kvs put -r resource.R=-
flux module load resource noverify monitor-force-up
flux jobtap load alloc-check.so
trap 'flux cancel --all -q; flux queue idle -t 30; kill $scheduler; wait; flux module load sched-simple' EXIT
start "$@"

first=$(submit)
second=$(submit)
until why=$(flux jobs -no '{sched.reason_pending}' "$first") && [ -n "$why" ]; do sleep 0.1; done
echo "waits: $why"

rpc set_status '{"resource_path": "/cluster0/chassis0/ssd1", "status": "up"}' >/dev/null
flux job wait-event -q -p exec "$first" shell.start
echo "one disk: $(held "$first"); $(flux jobs -no '{state}' "$second")"

rpc set_status '{"resource_path": "/cluster0/chassis0/ssd0", "status": "up"}' >/dev/null
flux job wait-event -q -p exec "$second" shell.start
echo "two disks: $(held "$second")"

kill $scheduler
wait $scheduler || true
start "$@"
echo "restarted: $(held "$first"); $(held "$second"); $(flux jobs -no '{state}' | xargs)"
