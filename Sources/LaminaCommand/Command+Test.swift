import LaminaFilm
import LaminaGraphics
import LaminaScene

extension Command {
    static let test: Command = Command(
        name: "test", operands: "SCENE...", summary: "Run every script of each scene, and fail if an expectation does.",
        options: [Option(name: "script", value: "NAME", summary: "Run only this script."), .scale, .appearance, .set]
            + Option.drawing
    ) { arguments in
        var (passed, failed) = (0, 0)
        defer { if passed + failed > 0 { print("\(passed) passed, \(failed) failed") } }
        try arguments.forEachScene { run, path in
            let before = failed
            // A scene without scripts still has to show its first frame.
            for script in arguments[.script] == nil && !run.scene.scripts.isEmpty
                ? run.scene.scripts.map(Optional.some) : [run.take.script]
            {
                let name = script.map { "\(path): \($0.name)" } ?? path
                do throws(Diagnostic) {
                    let simulation = Take(scene: run.scene, script: script, isDark: run.take.isDark).start()
                    for time in [.zero] + (script?.steps.map(\.time) ?? []) + [script?.duration ?? .zero] {
                        _ = try simulation.read(at: time, warn: Console.report) { $0.frame() }
                    }
                    print("ok    \(name)")
                    passed += 1
                } catch {
                    print("FAIL  \(name)")
                    Console.report(error.description)
                    failed += 1
                }
            }
            if failed > before { throw ReportedFailure() }
        }
    }
}
