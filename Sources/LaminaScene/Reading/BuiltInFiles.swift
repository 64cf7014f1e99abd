/// Scene text that is compiled into the program. Each file is parsed once, when it is first needed.
enum BuiltInFiles {
    static let kitNames: [String] = ["lamina/ios"]
    static let transitions: YAMLNode = document("lamina/transitions", PackageResources.transitions_yaml)
    static let kitDocuments: [YAMLNode] = [
        document(kitNames[0], PackageResources.ios_yaml), document("lamina/ios/typing", PackageResources.typing_yaml),
        document("lamina/ios/overlays", PackageResources.overlays_yaml),
        document("lamina/ios/glass", PackageResources.glass_yaml),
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
