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

/// Returns an Android scene whose list has room for five rows, and starts with eight.
private func stretchingList(steps: String) -> String {
    """
    platform: android
    size: [60, 100]
    state: {count: 8, colors: [red, navy, gold, green, black, cyan, maroon, silver, purple, orange]}
    layers:
      - id: list
        scroll: vertical
        layout: column
        height: 100
        motion: {duration: 1s}
        layers:
          - repeat: colors
            where: index < count
            key: "${item}"
            height: 20
            fill: item
            enter: {opacity: [0, 1], duration: 1s}
            exit: {opacity: [1, 0], duration: 1s}
    scripts: {run: [\(steps), {wait: 2s}]}
    """
}

@Test(arguments: [6, 10])
func aStretchDoesNotJumpWhenTheListChangesItsLength(count: Int) throws {
    let pull = "{drag: {from: [30, 95], to: [30, 2], duration: 0.2s, hold: 0.2s}}"
    #expect(try jumps(in: stretchingList(steps: "\(pull), {wait: 20ms}, {set: {count: \(count)}}")) == [])
}

@Test(arguments: ["{scrollTo: list, y: 0}", "{drag: {from: [30, 20], to: [30, 50], duration: 0.1s}}"])
func aStretchingListDoesNotJumpWhenScrolledWhileItShrinks(step: String) throws {
    let shrink = "{scrollTo: list, y: 60}, {wait: 2s}, {set: {count: 6}}, {wait: 0.1s}"
    #expect(try jumps(in: stretchingList(steps: "\(shrink), \(step)")) == [])
}

@Test(arguments: ["clip: true, height: 40 if done else 35", "height: 40, opacity: 1 if done else 0.5"])
func aSeamWithALayerOutsideAGroupDoesNotJumpWhenTheGroupEnds(keys: String) throws {
    let text = """
        size: [60, 60]
        state: {done: false}
        layers:
          - {\(keys), fill: white, motion: {duration: 0.2s, curve: linear}, layers: [{y: 10.5, height: 20, fill: black}]}
          - {height: 10.5, fill: black}
        scripts: {run: [{wait: 0.1s}, {set: {done: true}}, {wait: 1s}]}
        """
    #expect(try jumps(in: text) == [])
}
