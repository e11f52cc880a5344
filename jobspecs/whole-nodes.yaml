# Two nodes to itself. An exclusive node holds every core and GPU beneath it, named or not.
# As a shape: node=2{x}/slot/core
version: 1
resources:
  - type: node
    count: 2
    exclusive: true
    with:
      - type: slot
        count: 1
        label: task
        with:
          - type: core
            count: 1
tasks:
  - command: ["app"]
    slot: task
    count:
      per_slot: 1
attributes:
  system:
    duration: 7200
