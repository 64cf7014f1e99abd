import LaminaGraphics
import LaminaModel

/// One key of a scene's `matrix`: something that can be set from outside, with the values in which it is tried.
package struct MatrixAxis: Sendable {
    package enum Subject: Sendable {
        case appearance, state
        case setting(SceneSettings.Key)
    }

    package static let maxCombinations: Int = 1000

    package let name: String
    package let subject: Subject
    /// The values, as the command line would give them.
    package let values: [String]

    /// Makes the axis that has only a scene's own value of a name. Returns nil if nothing has that name.
    package init?(valueOf name: String, in scene: Scene) {
        guard let subject = Subject(name, in: scene.root) else { return nil }
        let value =
            switch subject {
            case .appearance: "light"
            case .setting(let key): scene.settings[key]
            case .state: scene.root.variables.first { $0.name == name }?.initial.constantText ?? name
            }
        self.init(name: name, subject: subject, values: [value])
    }

    fileprivate init(name: String, subject: Subject, values: [String]) {
        self.name = name
        self.subject = subject
        self.values = values
    }
}

extension MatrixAxis.Subject {
    fileprivate init?(_ name: String, in root: LayerTemplate) {
        if root.variables.contains(where: { $0.name == name && $0.role == .state }) {
            self = .state
        } else if let key = SceneSettings.Key(rawValue: name) {
            self = .setting(key)
        } else if name == "appearance" {
            self = .appearance
        } else {
            return nil
        }
    }
}

extension SceneReader {
    /// Reads the `matrix`, and checks each value as the option that will carry it is checked.
    func readMatrix(_ node: YAMLNode?, root: LayerTemplate) throws(Diagnostic) -> [MatrixAxis] {
        guard let node else { return [] }
        let axes = try node.mapping("the matrix").mapCollectingErrors { entry throws(Diagnostic) in
            try axis(entry, root: root)
        }
        guard axes.reduce(1.0, { $0 * Double($1.values.count) }) <= Double(MatrixAxis.maxCombinations) else {
            throw node.error("this matrix has over \(MatrixAxis.maxCombinations.grouped) combinations")
        }
        return axes
    }

    private func axis(_ entry: YAMLNode.Entry, root: LayerTemplate) throws(Diagnostic) -> MatrixAxis {
        guard let subject = MatrixAxis.Subject(entry.key, in: root) else {
            let state = root.variables.filter { $0.role == .state }.map(\.name)
            throw entry.unknownKeyError(
                in: "the matrix", among: ["appearance"] + SceneSettings.Key.allCases.map(\.rawValue) + state)
        }
        let items = try entry.value.list("values")
        guard (1...MatrixAxis.maxCombinations).contains(items.count) else {
            throw entry.value.error("this list needs from 1 to \(MatrixAxis.maxCombinations.grouped) values")
        }
        var values: [String] = []
        var seen: Set<String> = []
        for item in items {
            var text = item.text ?? item.flowText
            switch subject {
            case .appearance: _ = try Scope(loadContext: loadContext).choice(item, among: ["light", "dark"])
            case .setting(let key): text = try key.read(item)
            case .state:
                for variable in root.variables where variable.name == entry.key {
                    _ = try value(text, of: variable, at: item.location)
                }
            }
            guard seen.insert(text).inserted else { throw item.error("this value is given twice") }
            values.append(text)
        }
        return MatrixAxis(name: entry.key, subject: subject, values: values)
    }
}
