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
      - 16
    blocks:
      - block: rack1
        nodes: b[01-04]
      - block: rack2
        nodes: b[05-08]
      - block: rack3
        nodes: b[09-12]
      - block: rack4
        nodes: b[13-16]
