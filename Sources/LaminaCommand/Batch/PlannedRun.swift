import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaSystem
import LaminaTokens

/// One scene with the options of one combination of its matrix.
struct PlannedRun: Sendable {
    let scenePath: String
    var arguments: Arguments
    /// The values that the combination gives to the names of the matrix, in their order.
    private(set) var values: [(name: String, value: String)] = []

    init(of scenePath: String, _ arguments: Arguments) {
        self.scenePath = scenePath
        self.arguments = arguments
    }

    /// The combination as it follows a test's name, as in ` (appearance=dark, lang=ar)`.
    var label: String { values.isEmpty ? "" : " (" + values.map { "\($0)=\($1)" }.joined(separator: ", ") + ")" }

    /// Loads the scene as it is written, without reporting anything. Returns nil if it has errors.
    func originalScene() throws -> (scene: Scene, matrix: [MatrixAxis])? {
        let source = try SceneSource(scenePath)
        let outcome = try SceneLoader.load(
            source.path, from: UnsavedFiles([source.path: source.contents]), media: SystemMedia())
        return outcome.scene.map { ($0, outcome.matrix) }
    }

    /// Returns a run for each combination of the axes. An option on the command line fixes its axis.
    func combinations(of axes: [MatrixAxis]) -> [PlannedRun] {
        axes.filter { arguments.value(of: $0) == nil }.reduce([self]) { runs, axis in
            runs.flatMap { run in
                axis.values.map { value in
                    var run = run
                    run.values.append((axis.name, value))
                    run.arguments.set(axis, to: value)
                    return run
                }
            }
        }
    }
}

extension Arguments {
    /// Returns the value that the options give to what an axis varies.
    func value(of axis: MatrixAxis) -> String? {
        switch axis.subject {
        case .appearance: self[.appearance]
        case .setting(let key): self[Option(replacing: key)]
        case .state: all(.set).last { $0.hasPrefix(axis.name + "=") }.map { String($0.dropFirst(axis.name.count + 1)) }
        }
    }

    fileprivate mutating func set(_ axis: MatrixAxis, to value: String) {
        switch axis.subject {
        case .appearance: set(.appearance, to: value)
        case .setting(let key): set(Option(replacing: key), to: value)
        case .state: set(.set, to: axis.name + "=" + value)
        }
    }
}
