type: cluster
with:
  - type: rack
    with:
      - type: node
        count: 2
        with:
          - {type: socket, count: 2, with: [{type: core, count: 2}]}
