# Only a screen's layers can fly, so the key on the screen itself gets a warning.
screens:
  home: {fill: red, shared: card}
x-checks:
  - {warns: "'shared' does nothing on a screen"}
