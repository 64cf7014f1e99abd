# The option replaces the scene's platform, for formulas, tokens and the default push alike.
platform: ios26
size: [100, 200]
tokens: {ink: "${lime if platform == 'android' else red if platform == 'ios26' else blue}"}
screens: {home: {fill: ink}, detail: {fill: white}}
scripts:
  demo: [{wait: 1s}, {push: detail}, {wait: 1s}, {expect: platform == 'ios26'}]
x-checks:
  - {pixel: [50, 100], is: "#ff0000", args: [--script, none]}
  - {pixel: [50, 100], is: "#0000ff", args: [--script, none, --platform, ios]}
  - {pixel: [50, 100], is: "#00ff00", args: [--script, none, --platform, android]}
  # A quarter into Android's push, the old screen has faded out.
  - {pixel: [1, 100], is: "#ffffff", args: [--at, 1.113s, --platform, android]}
  - {run: [handoff, --to, compose, --platform, android], says: 'CubicBezierEasing\(0.05f, 0.7f, 0.1f, 1f\)'}
  - {run: [handoff, --to, css, --platform, android], says: 'linear\(0 0%', never: 'cubic-bezier\(0.17'}
  - {run: [handoff, --to, swiftui, --platform, android], says: "Not expressed: emphasized"}
  - {run: [handoff, --to, uikit], says: "sets off at 8.3"}
