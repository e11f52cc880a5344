type: cluster
with:
  - type: rack
    count: 2
    with:
      - {type: ssd, count: 2, size: 800, unit: GiB}
      - type: node
        count: 4
        hosts: "elm[01-08]"
        with:
          - type: socket
            count: 2
            with:
              - {type: core, count: 4}
              - {type: gpu}
          - {type: memory, count: 2, size: 64, unit: GiB}
  - type: node
    hosts: spare1
    status: down
    properties: {os: rocky}
    with:
      - {type: core, count: 8}
host_properties:
  bigmem: "elm[01-02]"
