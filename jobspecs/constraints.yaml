# One node that lacks the property "slow" and is neither rank 0 nor rank 1.
# As a shape: node/slot/core=2 --requires '^slow -rank:0-1'
version: 1
resources:
  - type: node
    count: 1
    with:
      - type: slot
        count: 1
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
    duration: 3600
    constraints:
      and:
        - properties: ["^slow"]
        - not:
            - ranks: ["0-1"]
