# 11,136 nodes, 16 to a chassis that also holds 36 disks: 1.15 million vertices.
type: cluster
with:
  - type: chassis
    count: 696
    with:
      - {type: ssd, count: 36, size: 793, unit: GiB}
      - type: node
        hosts: exa[0-11135]
        with:
          - {type: core, count: 96}
          - {type: gpu, count: 4}
host_properties:
  debug: exa[0-31]
  batch: exa[32-11135]
