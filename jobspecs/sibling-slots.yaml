# A server and four clients on one node. Every entry of a list is granted, from different resources.
# As a shape: node/[slot{server}/core=4;slot=4{client}/core]
version: 999
resources:
  - type: node
    count: 1
    with:
      - type: slot
        count: 1
        label: server
        with:
          - type: core
            count: 4
      - type: slot
        count: 4
        label: client
        with:
          - type: core
            count: 1
tasks:
  - command: ["server"]
    slot: server
    count:
      per_slot: 1
  - command: ["client"]
    slot: client
    count:
      per_slot: 1
attributes:
  system:
    duration: 3600
