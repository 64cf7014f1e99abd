import LaminaGraphics
import LaminaLoader
import LaminaModel

/// Finds the shortest scene of `examples.yaml` that uses a key. The schema tells which kind of mapping each key is in,
/// so a layer's `scale` is not taken for the scene's.
struct KeyExamples {
    private struct Use: Hashable {
        let key: String
        let section: SchemaSection
    }

    private var shortest: [Use: String] = [:]

    init() throws(Diagnostic) {
        let file = String(decoding: PackageResources.examples_yaml, as: UTF8.self)
        // A comment comes before the first document.
        for scene in file.split(separator: "\n---\n").dropFirst().map(String.init) {
            var warnings: [Diagnostic] = []
            let source = SourceFile(path: "examples.yaml", contents: Array(scene.utf8), isBuiltIn: true)
            let document = try YAMLComposer.read(source, warnings: &warnings)
            for use in Self.uses(in: document, shape: .keys(.scene)) where scene.count < shortest[use]?.count ?? .max {
                shortest[use] = scene
            }
        }
    }

    func scene(using key: String, in section: SchemaSection) -> String? { shortest[Use(key: key, section: section)] }

    private static func uses(in node: YAMLNode, shape: SchemaKey.Shape) -> [Use] {
        switch shape {
        case .value, .words, .anything: []
        case .list(let item): (node.items ?? []).flatMap { uses(in: $0, shape: item) }
        case .names(let value): (node.entries ?? []).flatMap { uses(in: $0.value, shape: value) }
        case .either(let shapes): shapes.flatMap { uses(in: node, shape: $0) }
        case .keys(let section): uses(in: node.entries ?? [], section: section)
        }
    }

    private static func uses(in entries: [YAMLNode.Entry], section: SchemaSection) -> [Use] {
        guard !entries.isEmpty else { return [] }
        var found: [Use] = []
        for key in section.keys {
            guard let entry = entries.first(where: { $0.key == key.name }) else { continue }
            found.append(Use(key: key.name, section: section))
            // Some of a layer's keys, such as `detents`, belong on a screen.
            if section == .screen { found.append(Use(key: key.name, section: .layer)) }
            found += uses(in: entry.value, shape: key.shape)
        }
        return found
    }
}
