/// A scene with knobs, a push and a draggable layer, for the tests of the playground with and without a window.
package let playgroundScene: String = """
    size: [400, 300]
    state: {warm: false, width: {value: 20, range: [0, 200]}, ink: "#ff0000"}
    transitions: {mine: {duration: 1s, curve: linear, push: {incoming: {translateX: [400, 0]}}}}
    screens:
      home:
        fill: "'#000080' if dark else '#ff8000' if warm else '#0000ff'"
        layers:
          - {id: button, frame: [20, 20, 100, 60], fill: "#00ff00", on: {tap: {push: detail, transition: mine}}}
          - {id: bar, frame: [20, 100, width, 20], fill: ink}
          - {id: puck, frame: [200, 20, 60, 60], radius: 30, fill: white, drag: {axis: both}}
      detail: {fill: "#ffff00"}
    """
