resources: [{type: node, count: 1}]
attributes: {system: {constraints: {properties: ["fa^st"]}}}
