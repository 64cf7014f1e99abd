import LaminaCompositor
import LaminaFilm
import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import LaminaScene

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
            + Option.drawing
    ) { arguments in
        var passed = 0
        var failed = 0
        for path in try arguments.scenePaths(enteringFolders: true) {
            let run: SceneRun
            do { run = try SceneRun(path, arguments) } catch is ReportedFailure {
                Console.say("FAIL  \(path)", isEssential: true)
                failed += 1
                continue
            }
            let album = Album(
                of: path, variant: try variant(of: run, at: path, arguments),
                options: try arguments.compositorOptions(),
                updates: arguments[.update] != nil, updateCommand: updateCommand(for: path, arguments))
            // A scene without scripts still has to show its first frame.
            let scripts =
                arguments[.script] == nil && !run.scene.scripts.isEmpty
                ? run.scene.scripts.map(Optional.some) : [run.take.script]
            for script in scripts {
                let faults = faults(in: Take(scene: run.scene, script: script, isDark: run.take.isDark), album: album)
                let name = script.map { "\(path): \($0.name)" } ?? path
                Console.say(faults.isEmpty ? "ok    \(name)" : "FAIL  \(name)", isEssential: !faults.isEmpty)
                for fault in faults { Console.report(fault) }
                if faults.isEmpty { passed += 1 } else { failed += 1 }
            }
            for path in album.written { Console.say("wrote \(path)") }
        }
        Console.say("\(passed) passed, \(failed) failed")
        if failed > 0 { throw ReportedFailure() }
    }

    private static func variant(of run: SceneRun, at path: String, _ arguments: Arguments) throws -> SnapshotVariant {
        let options = try arguments.loadOptions()
        let overrides = options.scale != nil || options.size != nil || !options.state.isEmpty
        let own = overrides ? try SceneLoader.load(path, media: SystemMedia()).scene : run.scene
        return SnapshotVariant(of: run.take, options: options, comparedWith: own)
    }

    private static func updateCommand(for path: String, _ arguments: Arguments) -> String {
        let flags = [Option.script, .scale, .size, .appearance, .set].flatMap { option in
            arguments.all(option).map { "--\(option.name) \($0.shellWord)" }
        }
        return (["lamina test --update", path.shellPath] + flags).joined(separator: " ")
    }

    /// Goes on past a snapshot that differs, so that one run shows them all.
    private static func faults(in take: Take, album: Album) -> [Diagnostic] {
        var faults: [Diagnostic] = []
        let simulation = take.start()
        simulation.onSnapshot = { [unowned simulation] name, location in
            do throws(Diagnostic) { try album.check(simulation.stage(), named: name, at: location) } catch {
                faults.append(error)
            }
        }
        do throws(Diagnostic) {
            for time in [.zero] + (take.script?.steps.map(\.time) ?? []) + [take.script?.duration ?? .zero] {
                _ = try simulation.read(at: time, warn: Console.report) { $0.frame() }
            }
        } catch {
            faults.append(error)
        }
        return faults
    }
}
