# As many nodes as are free out of 1, 2, 4 and 8, each with all its free cores if that is at least two.
# As a shape: node=1-8:2:*/slot/core=2+
version: 999
resources:
  - type: node
    count: {min: 1, max: 8, operator: "*", operand: 2}
    with:
      - type: slot
        count: 1
        label: task
        with:
          - type: core
            count: "2+"
tasks:
  - command: ["app"]
    slot: task
    count:
      per_slot: 1
attributes:
  system:
    duration: 3600
