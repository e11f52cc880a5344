# Four tasks of two cores each, on any nodes. A slot never spans nodes.
# As a shape: slot=4/core=2
version: 1
resources:
  - type: slot
    count: 4
    label: task
    with:
      - type: core
        count: 2
tasks:
  - command: ["app"]
    slot: task
    count:
      per_slot: 1
attributes:
  system:
    duration: 600
