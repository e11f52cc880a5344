# Two whole nodes, each paired with storage from its own chassis. The outer slot keeps a pair together.
# A slot above node breaks V1, so check this file with --v1 --allow-outer-slots.
# As a shape: slot=2{rabbit}/[node{x}/slot{task}/core;ssd=150]
version: 1
resources:
  - type: slot
    count: 2
    label: rabbit
    with:
      - type: node
        count: 1
        exclusive: true
        with:
          - type: slot
            count: 1
            label: task
            with:
              - type: core
                count: 1
      - type: ssd
        count: 150
tasks:
  - command: ["app"]
    slot: task
    count:
      per_slot: 1
attributes:
  system:
    duration: 3600
