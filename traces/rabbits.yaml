# The machine that rabbits.jsonl was generated for: four chassis, each with 16 nodes and a rabbit whose disks are down at first.
type: cluster
with:
  - type: chassis
    count: 4
    with:
      - {type: ssd, count: 36, size: 793, unit: GiB, status: down}
      - {type: storage_node, hosts: "rabbit[0-3]", with: [{type: core, count: 32}]}
      - {type: node, hosts: "hare[0-63]", with: [{type: core, count: 96}]}
