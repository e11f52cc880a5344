# Two racks of nodes whose inside comes from an hwloc file, and one node of another kind.
type: cluster
with:
  - type: rack
    count: 2
    with:
      - {type: node, hosts: "fir[01-08]", hwloc: node.xml}
  - type: node
    hosts: bigmem1
    properties: [bigmem]
    with:
      - {type: core, count: 16}
      - {type: memory, count: 8, size: 128, unit: GiB}
