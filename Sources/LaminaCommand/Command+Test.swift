import LaminaExport
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

extension Option {
    fileprivate static let update: Option = Option(name: "update", summary: "Store each snapshot as it is now.")
    fileprivate static let strict: Option = Option(name: "strict", summary: "Also fail if a layer jumps.")
    fileprivate static let junit: Option = Option(
        name: "junit", value: "FILE", summary: "Also write the results there, as JUnit XML.")
    /// The options that choose what is tested.
    fileprivate static let variation: [Option] = [.scale, .size, .appearance, .set] + Option.settings
}

extension Command {
    static let test: Command = Command(
        name: "test", operands: "SCENE|FOLDER...",
        summary: "Run every script of each scene, and fail if an expectation or a snapshot does.",
        details:
            "A scene with a matrix is tested in each combination. The snapshots of NAME.yaml lie in NAME.snapshots beside it. Each file is named after its step, and after all that differs from the scene's own settings.",
        options: [
            Option(name: "script", value: "NAME|FILE", summary: "Run only this script, or this recording."), .update,
            .strict, .junit,
        ] + Option.variation + Option.drawing
    ) { arguments in
        _ = (try arguments.loadOptions(), try arguments.isDark())
        let paths = try arguments.scenePaths(enteringFolders: true)
        if let report = arguments[.junit], Files.isOne(report, of: paths) {
            throw UsageError(message: "'\(report)' is a scene", hint: "Give --junit another name.")
        }
        let runs = try paths.flatMap { path in
            let run = PlannedRun(of: path, arguments)
            return run.combinations(of: try run.originalScene()?.matrix ?? [])
        }
        let resultsByRun = Lock<[Int: [TestResult]]>([:])
        try Batch(command: "lamina test", runs: runs).run(threads: arguments.threadCount()) { run, index in
            let results = try SceneTest(planned: run).run()
            resultsByRun.withLock { $0[index] = results }
        }
        let results = resultsByRun.withLock { $0.sorted { $0.key < $1.key }.flatMap(\.value) }
        let failed = results.count { !$0.errors.isEmpty }
        Console.printLine("\(results.count - failed) passed, \(failed) failed")
        if let path = arguments[.junit] {
            Files.makeFolder(Files.folder(of: path))
            try emit(JUnitReport(results: results).text, to: path)
        }
        if failed > 0 { throw ReportedFailure() }
    }
}

/// Tests the scripts of one scene in one combination of settings.
private struct SceneTest {
    let planned: PlannedRun

    private var arguments: Arguments { planned.arguments }
    private var path: String { planned.scenePath }

    func run() throws -> [TestResult] {
        var loadErrors: [Diagnostic] = []
        let run: SceneRun
        do {
            run = try SceneRun(path, arguments) {
                Console.report($0)
                if $0.severity == .error { loadErrors.append($0) }
            }
        } catch is ReportedFailure {
            Console.printLine("FAIL  \(path)\(planned.label)", isEssential: true)
            return [TestResult(scenePath: path, name: "load" + planned.label, errors: loadErrors, seconds: 0)]
        }
        let snapshots = SnapshotStore(
            of: path, variant: try variant(of: run), options: try arguments.compositorOptions(),
            updates: arguments[.update] != nil, updateCommand: updateCommand)
        defer { for path in snapshots.updatedFiles { Console.printLine("wrote \(path)") } }
        // A scene without scripts must still render its first frame without errors.
        let scripts =
            arguments[.script] == nil && !run.scene.scripts.isEmpty
            ? run.scene.scripts.map(Optional.some) : [run.configuration.script]
        return scripts.map { script in
            let began = ContinuousClock.now
            let errors = errors(
                in: RunConfiguration(scene: run.scene, script: script, isDark: run.configuration.isDark), snapshots)
            let title = (script.map { "\(path): \($0.name)" } ?? path) + planned.label
            Console.printLine(errors.isEmpty ? "ok    \(title)" : "FAIL  \(title)", isEssential: !errors.isEmpty)
            for diagnostic in errors { Console.report(diagnostic) }
            return TestResult(
                scenePath: path, name: (script?.name ?? "first frame") + planned.label, errors: errors,
                seconds: (ContinuousClock.now - began) / .seconds(1))
        }
    }

    private func variant(of run: SceneRun) throws -> SnapshotVariant {
        let differs = Option.variation.contains { $0.name != Option.appearance.name && arguments[$0] != nil }
        let original = differs ? try planned.originalScene()?.scene : run.scene
        return SnapshotVariant(of: run.configuration, options: try arguments.loadOptions(), comparedWith: original)
    }

    private var updateCommand: String {
        let flags = ([.script] + Option.variation).flatMap { option in
            arguments.all(option).map { "--\(option.name)\(option.isSwitch ? "=" : " ")\($0.shellQuoted)" }
        }
        return (["lamina test --update", path.shellPath] + flags).joined(separator: " ")
    }

    /// Runs a script and returns its errors. It continues past a snapshot that differs, so that one run reports them
    /// all.
    private func errors(in configuration: RunConfiguration, _ snapshots: SnapshotStore) -> [Diagnostic] {
        var errors: [Diagnostic] = []
        let simulation = configuration.start()
        var framing = Framing()
        framing.showsStage = false
        simulation.onSnapshot = { [unowned simulation] name, location in
            do throws(Diagnostic) {
                try snapshots.check(framing.renderScene(of: simulation), named: name, at: location)
            } catch {
                errors.append(error)
            }
        }
        let steps = configuration.script?.steps ?? []
        let end = configuration.script?.duration ?? .zero
        do throws(Diagnostic) {
            for time in [.zero] + steps.map(\.time) + [end] {
                _ = try simulation.read(at: time, warn: Console.report) {
                    ($0.frame(), $0.presentation(withStage: true))
                }
            }
        } catch {
            return errors + [error]
        }
        for step in steps {
            guard case .motionSnapshot(let name, let duration) = step.input else { continue }
            do throws(Diagnostic) {
                try snapshots.checkMotion(in: configuration, named: name, over: duration, step: step)
            } catch {
                errors.append(error)
            }
        }
        return errors
            + (arguments[.strict] == nil
                ? [] : TimelineReport(of: configuration, until: end).jumps.prefix(20).flatMap(Self.errors))
    }

    private static func errors(for jump: Jump) -> [Diagnostic] {
        jump.layers.prefix(3).map { layer in
            let name = layer.identity.contains("#") ? "this layer" : "'\(layer.identity)'"
            return Diagnostic(
                "\(name) jumps by \(layer.distance.formatted(decimals: 1)) points at \(jump.time.seconds.formatted)s",
                at: layer.location, hint: "Give it a 'motion'.")
        }
    }
}
