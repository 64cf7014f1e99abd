import LaminaCompositor
import LaminaExport
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaTimeline
import LaminaTokens

extension Option {
    fileprivate static let update: Option = Option(name: "update", summary: "Store each snapshot as it is now.")
}

extension Command {
    static let test: Command = Command(
        name: "test", operands: "SCENE|FOLDER...",
        summary: "Run every script of each scene, and fail if an expectation or a snapshot does.",
        details:
            "The snapshots of NAME.yaml lie in NAME.snapshots beside it. Each file is named after its step, and after the options that differ from the scene's own settings.",
        options: [
            Option(name: "script", value: "NAME|FILE", summary: "Run only this script, or this recording."), .update,
            .scale, .size, .appearance, .set,
        ]
            + Option.settings + Option.drawing
    ) { arguments in
        var passed = 0
        var failed = 0
        for path in try arguments.scenePaths(enteringFolders: true) {
            let run: SceneRun
            do { run = try SceneRun(path, arguments) } catch is ReportedFailure {
                Console.printLine("FAIL  \(path)", isEssential: true)
                failed += 1
                continue
            }
            let snapshots = SnapshotStore(
                of: path, variant: try variant(of: run, at: path, arguments),
                options: try arguments.compositorOptions(),
                updates: arguments[.update] != nil, updateCommand: updateCommand(for: path, arguments))
            // A scene without scripts must still render its first frame without errors.
            let scripts =
                arguments[.script] == nil && !run.scene.scripts.isEmpty
                ? run.scene.scripts.map(Optional.some) : [run.configuration.script]
            for script in scripts {
                let errors = runScript(
                    in: RunConfiguration(scene: run.scene, script: script, isDark: run.configuration.isDark),
                    snapshots: snapshots)
                let name = script.map { "\(path): \($0.name)" } ?? path
                Console.printLine(errors.isEmpty ? "ok    \(name)" : "FAIL  \(name)", isEssential: !errors.isEmpty)
                for diagnostic in errors { Console.report(diagnostic) }
                if errors.isEmpty { passed += 1 } else { failed += 1 }
            }
            for path in snapshots.updatedFiles { Console.printLine("wrote \(path)") }
        }
        Console.printLine("\(passed) passed, \(failed) failed")
        if failed > 0 { throw ReportedFailure() }
    }

    private static func variant(of run: SceneRun, at path: String, _ arguments: Arguments) throws -> SnapshotVariant {
        let options = try arguments.loadOptions()
        let overrides =
            options.scale != nil || options.size != nil || !options.state.isEmpty || !options.settings.isEmpty
        let original = overrides ? try SceneLoader.load(path, media: SystemMedia()).scene : run.scene
        return SnapshotVariant(of: run.configuration, options: options, comparedWith: original)
    }

    private static func updateCommand(for path: String, _ arguments: Arguments) -> String {
        let flags = ([.script, .scale, .size, .appearance, .set] + Option.settings).flatMap { option in
            arguments.all(option).map { "--\(option.name) \($0.shellQuoted)" }
        }
        return (["lamina test --update", path.shellPath] + flags).joined(separator: " ")
    }

    /// Runs a script and returns its errors. It continues past a snapshot that differs, so that one run reports them
    /// all.
    private static func runScript(in configuration: RunConfiguration, snapshots: SnapshotStore) -> [Diagnostic] {
        var errors: [Diagnostic] = []
        let simulation = configuration.start()
        simulation.onSnapshot = { [unowned simulation] name, location in
            do throws(Diagnostic) { try snapshots.check(simulation.renderScene(), named: name, at: location) } catch {
                errors.append(error)
            }
        }
        do throws(Diagnostic) {
            for time in [.zero] + (configuration.script?.steps.map(\.time) ?? []) + [
                configuration.script?.duration ?? .zero
            ] {
                _ = try simulation.read(at: time, warn: Console.report) { $0.frame() }
            }
        } catch {
            errors.append(error)
        }
        return errors
    }
}
