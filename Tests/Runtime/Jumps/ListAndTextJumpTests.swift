import Testing

@Test func aTextThatFitsDoesNotWrapWhenAVariantInterruptsASpring() throws {
    let text = """
        size: [120, 60]
        state: {wide: true}
        layers: [{x: 4, text: Go, motion: {spring: bouncy}, variants: {wide: {when: wide, width: 100}}}]
        scripts: {run: [{wait: 0.1s}, {set: {wide: false}}, {wait: 0.35s}, {set: {wide: true}}, {wait: 2s}]}
        """
    #expect(try jumps(in: text) == [])
}

@Test func aListKeepsItsLengthWhenARowIsLiftedOrLandsWhileOthersSlide() throws {
    let text = """
        size: [60, 100]
        state: {order: [red, green, navy, teal, olive]}
        layers:
          - scroll: vertical
            scrollAnchor: end
            layout: column
            height: 100
            layers: [{repeat: order, key: "${item}", reorder: true, height: 25, fill: item, motion: {duration: 4s}}]
        scripts:
          run: [{move: order, from: 4, to: 3}, {drag: {from: [20, 10], path: [[550ms, 0, 0]], hold: 0.1s}}, {wait: 5s}]
        """
    #expect(try jumps(in: text) == [])
}
