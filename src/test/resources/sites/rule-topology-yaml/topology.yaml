---
- topology: anywhere
  cluster_default: true
  flat: true
- topology: racks
  cluster_default: false
  block:
    block_sizes:
      - 4
      - 8
    blocks:
      - block: b1
        nodes: n[1-4]
      - block: b2
        nodes: n[5-8]
