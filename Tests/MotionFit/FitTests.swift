import Foundation
import TestSupport
import Testing

struct FitTests {
    private let recorder: Recorder

    init() throws { recorder = try Recorder() }

    @Test(arguments: [
        ("spring(0.42, 0.55)", "plain", "gif"), ("spring(0.6, 0.25)", "photo", "mp4"),
        ("spring(0.3, 1.5)", "photo", "dither"),
        ("curve(0.7, 0.7, 0.1, 0.2, 0.9)", "plain", "mp4"), ("curve(0.8, 0.6, -0.4, 0.3, 1.5)", "photo", "gif"),
    ])
    func aCardThatMoves(timing: String, background: String, kind: String) throws {
        try recorder.expectFit(
            """
            f = \(timing)
            record(lambda t: card(\(background), 40 + 30 * f(t - 0.31), 40 + 130 * f(t - 0.31), 110, 60, text='Lamina'), '\(kind)')
            check(('y', 0.31, f))
            """)
    }

    @Test(arguments: [
        ("x", "10 + 30 * p, 60, 180, 120"), ("x", "10 + 200 * p, 60, 10, 10"), ("width", "20, 60, 30 + 150 * p, 16"),
        ("width", "20, 60, 170 * p, 16"), ("height", "20, 60, 200, 180 - 120 * p"),
        ("width", "100 - 70 * p, 60, 40 + 140 * p, 40"),
        ("scale", "120 - 80 * p, 160 - 50 * p, 160 * p, 100 * p"),
        ("scale", "40 - 12 * p, 80 - 12 * p, 160 + 24 * p, 160 + 24 * p"),
        ("opacity", "20, 60, 200, 100, opacity=1 - p"), ("y", "0, 320 - 200 * p, 240, 400, '#c0c8d8', text='A sheet'"),
    ])
    func whatChangesIsNamed(property: String, box: String) throws {
        try recorder.expectFit(
            """
            f = curve(0.5, 0.2, 0.5, 0.3, 1)
            record(lambda t: (lambda p: card(plain, \(box)))(f(t - 0.2)), seconds=1.2)
            check(('\(property)', 0.2, f))
            """)
    }

    @Test(arguments: [
        "delays=(20, 50, 30, 70, 20, 40)", "shown=lambda t: int(t * 25 + 1e-6) / 25",
        "'mp4', shown=lambda t: t - 0.02 * (round(t * 50) % 4 == 0)",
    ])
    func unevenDelaysAndRepeatedFrames(options: String) throws {
        try recorder.expectFit(
            """
            f = spring(0.7, 0.6)
            record(lambda t: card(plain, 20 + 120 * f(t - 0.3), 100, 50, 50, radius=25), \(options))
            check(('x', 0.3, f))
            """)
    }

    @Test(arguments: [
        ("curve(0.6, 0.42, 0, 0.58, 1)", "{duration: 0.6s, curve: easeInOut}"),
        ("spring(0.5, 0.7)", "{spring: bouncy}"),
        ("curve(0.35, 0, 0, 1, 1)", "{duration: 0.35s, curve: linear}"),
        ("spring(0.35, 0.6)", "{spring: {response: 0.35, dampingFraction: 0.6}}"),
    ])
    func namesAndRoundNumbersArePreferredAndPasteIntoAScene(timing: String, text: String) throws {
        try recorder.run(
            "f = \(timing)\nrecord(lambda t: card(plain, 20 + 120 * f(t - 0.3), 100, 50, 50), 'dither', seconds=1.5)")
        let output = try recorder.folder.lamina("fit", "recording").output
        #expect(output.hasSuffix("\nmotion: \(text)\n"))
        try recorder.folder.write(
            "layers:\n  - fill: red\n" + output.split(separator: "\n").map { "    \($0)\n" }.joined())
        try recorder.folder.tool(laminaPath, "check", "scene.yaml")
    }

    @Test(arguments: [(-0.15, true), (0.3, false)])
    func aMotionThatBeganBeforeTheRecordingSaysSo(start: Double, isUnderWay: Bool) throws {
        try recorder.run(
            "f = curve(0.8, 0, 0, 1, 1)\nrecord(lambda t: card(plain, 20 + 120 * f(t - \(start)), 100, 50, 50), seconds=1.5)"
        )
        let output = try recorder.folder.lamina("fit", "recording").output
        #expect(output.contains("curve: linear"))
        #expect(output.contains("If it began earlier") == isUnderWay)
    }

    @Test func thereAndBackWithAndWithoutARest() throws {
        try recorder.expectFit(
            """
            f, g = spring(0.4, 0.7), curve(0.5, 0.42, 0, 0.58, 1)
            record(lambda t: card(plain, 20 + 130 * (f(t - 0.2) - g(t - 1.3) + g(t - 1.8)), 100, 50, 50), seconds=2.6)
            check(('x', 0.2, f), ('x', 1.3, g), ('x', 1.8, g))
            check(('x', 1.3, g), ('x', 1.8, g), words=['--from', '1.2s', '--at', '175,125'])
            check(('x', 0.2, f), words=['--to', '1.2s'])
            """, checks: 3)
    }

    @Test func aPixelPicksOneOfSeveralThings() throws {
        try recorder.expectFit(
            """
            f, g = spring(0.5, 0.5), curve(0.9, 0.42, 0, 1, 1)
            record(lambda t: card(card(plain, 20 + 120 * f(t - 0.2), 100, 50, 50), 30, 30 + 200 * g(t - 0.2), 40, 40, 'tomato'))
            check(('x', 0.2, f), ('y', 0.2, g))
            check(('x', 0.2, f), words=['--at', '45,125'])
            check(('y', 0.2, g), words=['--at', '50,50'])
            """, checks: 3)
    }

    @Test func aToastThatRisesAsItFadesIn() throws {
        try recorder.expectFit(
            """
            f, g = spring(0.6, 0.7), curve(0.4, 0, 0, 1, 1)
            record(lambda t: card(plain, 40, 240 - 60 * f(t - 0.2), 160, 40, '#222222', g(t - 0.2), text='Saved'))
            check(('y', 0.2, f), ('opacity', 0.2, g))
            """)
    }

    @Test func aScreenThatIsPushedOverAnother() throws {
        try recorder.expectFit(
            """
            f, rows = spring(0.5, 1), '\\n'.join(f'Row {index} of a list' for index in range(14))
            def draw(t):
                below = card(plain, -72 * f(t - 0.2), 0, 240, 320, 'white', radius=0, text=rows)
                return card(below, 240 - 240 * f(t - 0.2), 0, 240, 320, '#304050', radius=0, text='Details\\nof a row')
            record(draw, 'mp4', seconds=1.4)
            check(('x', 0.2, f))
            """)
    }

    @Test(arguments: [
        "card(plain, 100 + random.uniform(-20, 20), 100, 50, 50)",
        "card(plain, 20, 200 - 150 * abs(np.cos(t * 7)) * np.exp(-t * 2), 50, 50)",
        "Image.fromarray(random.integers(0, 256, (320, 240, 3), np.uint8))", "plain",
        "card(plain, 20 + 100 * (t > 0.5), 100, 50, 50)",
    ])
    func itSaysWhenNothingFits(picture: String) throws {
        try recorder.run("record(lambda t: \(picture), 'dither', seconds=1.2)")
        let result = try recorder.folder.tool(laminaPath, "fit", "recording", "--json")
        #expect(result.output == "{\n  \"motions\": []\n}\n")
        #expect(result.errors.contains(/warning: .* fits/))
    }

    @Test(arguments: [["--at", "5"], ["--at", "240,0"], ["--from", "1", "--to", "0.5"], ["other"]])
    func aWrongCallIsRefused(words: [String]) throws {
        try recorder.run("plain.save('recording', 'GIF')")
        #expect(try recorder.folder.run([laminaPath, "fit", "recording"] + words).status == 2)
    }
}
