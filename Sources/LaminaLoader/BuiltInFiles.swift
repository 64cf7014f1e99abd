internal import CKits
import LaminaModel

/// Scene text that is compiled into the program. Each file is parsed once, when it is first needed.
package enum BuiltInFiles {
    package static let kitNames: [String] = ["lamina/ios", "lamina/material"]
    static let transitions: YAMLNode = document("lamina/transitions", file: "transitions")
    static let platformTransitions: [(platform: Platform, document: YAMLNode)] = [Platform.ios26, .android].map {
        ($0, document("lamina/transitions/\($0.rawValue)", file: "transitions-\($0.rawValue)"))
    }
    private static let system: YAMLNode = document("lamina/system", file: "system")
    private static let ios: [YAMLNode] =
        [document("lamina/ios", file: "ios"), system]
        + ["typing", "overlays", "glass"].map { document("lamina/ios/\($0)", file: $0) }
    private static let material: [YAMLNode] =
        [document("lamina/material", file: "material"), system]
        + ["controls", "surfaces"].map { document("lamina/material/\($0)", file: "material-\($0)") }

    /// Returns the documents of a kit, or nil if no kit has that name.
    package static func documents(ofKit name: String) -> [YAMLNode]? {
        switch name {
        case "lamina/ios": ios
        case "lamina/material": material
        default: nil
        }
    }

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
