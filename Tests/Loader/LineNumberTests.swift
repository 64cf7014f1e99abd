import LaminaModel
import SceneTestSupport
import Testing

struct LineNumberTests {
    @Test(arguments: ["\u{2028}", "\u{2029}", "\u{85}", "è"])
    func onlyAnEditorsLineBreaksCount(mark: String) throws {
        let text = "layers:\n  - text: \"a\(mark)b\(mark)c\"\n  - {text: \"d\(mark)e\", flil: red}\n  - widht: 1\n"
        let locations = try load(text).diagnostics.filter { $0.severity == .error }.map(\.location)
        #expect(locations.map { [$0.line, $0.column] } == [[3, 19], [4, 5]])
    }
}
