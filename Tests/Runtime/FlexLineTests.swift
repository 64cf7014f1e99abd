import LaminaModel
import LaminaRuntime
import Testing

/// The values follow from the flexbox specification.
struct FlexLineTests {
    private let line: FlexLine = FlexLine(
        items: [.init(length: 10), nil, .init(length: 30), .init(length: 20)], gap: 5)

    @Test func aHiddenItemTakesNeitherRoomNorAGap() { #expect(line.length == 70) }

    @Test(arguments: [
        (Justification.start, [2.0, 17, 17, 52]), (.center, [17, 32, 32, 67]), (.end, [32, 47, 47, 82]),
        (.between, [2, 32, 32, 82]),
    ])
    func itemsAreJustified(justification: Justification, expected: [Double]) {
        #expect(line.positions(from: 2, justification, keepsStart: false) { 100 } == expected)
    }

    @Test func aLineThatIsTooLongSticksOutAtBothEndsUnlessItScrolls() {
        #expect(line.positions(from: 0, .center, keepsStart: false) { 50 }[0] == -10)
        #expect(line.positions(from: 0, .center, keepsStart: true) { 50 }[0] == 0)
    }

    @Test func growFactorsThatSumBelowOneLeaveFreeSpace() {
        #expect(
            FlexLine(items: [.init(length: 0, grow: 1), .init(length: 15, grow: 3)], gap: 5).growUnit(ofRoom: 100) == 20
        )
        #expect(FlexLine(items: [.init(length: 0, grow: 0.25)], gap: 0).growUnit(ofRoom: 100) == 100)
    }
}
