# An instance replaces only the handlers that it names, and an empty list drops one.
state: {log: ""}
components:
  Pad:
    on:
      press: {set: {log: "${log}p"}}
      tap: {set: {log: "${log}t"}}
      key: {a: {set: {log: "${log}a"}}, b: {set: {log: "${log}b"}}}
layers:
  - {id: pad, use: Pad, on: {press: [], key: {b: {set: {log: "${log}B"}}}}}
scripts: {demo: [{tap: pad}, {key: a}, {key: b}, {expect: log == 'taB'}]}
