internal import CKits
import LaminaModel

/// Scene text that is compiled into the program. Each file is parsed once, when it is first needed.
package enum BuiltInFiles {
    static let kitNames: [String] = ["lamina/ios"]
    static let transitions: YAMLNode = document("lamina/transitions", file: "transitions")
    package static let kitDocuments: [YAMLNode] = [
        document(kitNames[0], file: "ios"), document("lamina/ios/typing", file: "typing"),
        document("lamina/ios/overlays", file: "overlays"),
        document("lamina/ios/glass", file: "glass"),
    ]

    private static func document(_ name: String, file: String) -> YAMLNode {
        var count = 0
        let start = lamina_kit_text(file, &count)
        let contents = Array(UnsafeBufferPointer(start: start, count: count))
        var warnings: [Diagnostic] = []
        do {
            return try YAMLComposer.read(
                SourceFile(path: name, contents: contents, isBuiltIn: true), warnings: &warnings)
        } catch {
            preconditionFailure(error.description)
        }
    }
}
