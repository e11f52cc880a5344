# The machine that mixed.jsonl was generated for: two racks with ssds, and two with GPUs.
type: cluster
with:
  - type: rack
    count: 2
    with:
      - {type: ssd, count: 6, size: 800, unit: GiB}
      - type: node
        count: 10
        hosts: "cpu[01-20]"
        with:
          - {type: socket, count: 2, with: [{type: core, count: 8}]}
  - type: rack
    count: 2
    with:
      - type: node
        count: 6
        hosts: "gpu[01-12]"
        with:
          - {type: socket, count: 2, with: [{type: core, count: 8}, {type: gpu, count: 2}]}
host_properties: {bigmem: "cpu[17-20]"}
