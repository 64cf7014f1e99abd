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
