# Either two cores and a GPU, or eight cores. Only one of sibling xor_slots is granted.
# As a shape: node/[xor_slot{gpu}/[core=2;gpu];xor_slot{cpu}/core=8]
version: 999
resources:
  - type: node
    count: 1
    with:
      - type: xor_slot
        count: 1
        label: gpu
        with:
          - type: core
            count: 2
          - type: gpu
            count: 1
      - type: xor_slot
        count: 1
        label: cpu
        with:
          - type: core
            count: 8
tasks:
  - command: ["app-gpu"]
    slot: gpu
    count:
      per_slot: 1
  - command: ["app-cpu"]
    slot: cpu
    count:
      per_slot: 1
attributes:
  system:
    duration: 3600
