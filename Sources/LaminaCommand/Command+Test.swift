import LaminaCompositor
import LaminaFilm
import LaminaGraphics
import LaminaRuntime
import LaminaScene

extension Option {
    fileprivate static let update: Option = Option(name: "update", summary: "Store each snapshot as it is now.")
}

extension Command {
    static let test: Command = Command(
        name: "test", operands: "SCENE|FOLDER...",
        summary: "Run every script of each scene, and fail if an expectation or a snapshot does.",
        details: "The snapshots of NAME.yaml lie in NAME.snapshots beside it.",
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
                of: path, take: run.take, options: try arguments.compositorOptions(), updates: arguments[.update] != nil
            )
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
