import LaminaKits
import LaminaModel

/// Scene text that is compiled into the program. Each file is parsed once, when it is first needed.
package enum BuiltInFiles {
    static let kitNames: [String] = ["lamina/ios"]
    static let transitions: YAMLNode = document("lamina/transitions", Kits.transitions)
    package static let kitDocuments: [YAMLNode] = [
        document(kitNames[0], Kits.ios), document("lamina/ios/typing", Kits.typing),
        document("lamina/ios/overlays", Kits.overlays),
        document("lamina/ios/glass", Kits.glass),
    ]

    private static func document(_ name: String, _ contents: [UInt8]) -> YAMLNode {
        var warnings: [Diagnostic] = []
        do {
            return try YAMLComposer.read(
                SourceFile(path: name, contents: contents, isBuiltIn: true), warnings: &warnings)
        } catch {
            preconditionFailure(error.description)
        }
    }
}
