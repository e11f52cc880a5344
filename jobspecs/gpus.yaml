# Two nodes, each running two tasks that have four cores and a GPU. Other jobs may share the nodes.
# As a shape: node=2/slot=2/[core=4;gpu]
version: 1
resources:
  - type: node
    count: 2
    with:
      - type: slot
        count: 2
        label: task
        with:
          - type: core
            count: 4
          - type: gpu
            count: 1
tasks:
  - command: ["app"]
    slot: task
    count:
      per_slot: 1
attributes:
  system:
    duration: 3600
