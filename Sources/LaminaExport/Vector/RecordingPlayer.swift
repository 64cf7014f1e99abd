import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaTimeline
import LaminaVector

/// What a vector file and its warnings say about one of the scene's layers.
struct DeclaredLayer {
    /// The layer's address, or else its text. It is nil if the layer has neither.
    let name: String?
    /// What a warning calls the layer.
    let title: String
    let location: Location
}

/// Plays an export's range for a `VectorRecording`, and notes which render layer stands for which of the scene's.
final class RecordingPlayer: VectorRecording.Player {
    private static let maxNameLength: Int = 80

    private(set) var layers: [LayerID: DeclaredLayer] = [:]
    private let job: ExportJob
    private let delegate: any ExporterDelegate
    private var simulation: Simulation
    private var isFirstPass: Bool = true
    /// The simulation's count of events when its layers were last listed.
    private var listedEventCount: Int?

    init(_ job: ExportJob, delegate: any ExporterDelegate) {
        self.job = job
        self.delegate = delegate
        simulation = job.configuration.start()
    }

    func frame(at time: Time) throws -> (scene: RenderScene, validUntil: Time) {
        let start = job.schedule.start
        if isFirstPass {
            delegate.passDidAdvance(framesDone: Int(time.seconds / job.schedule.speed * job.schedule.framesPerSecond))
        }
        return try simulation.read(at: start + time, warn: warn) { simulation in
            let (scene, validUntil) = job.framing.picture(of: simulation)
            return (scene, validUntil - start)
        }
    }

    private func warn(_ warning: Diagnostic) {
        if isFirstPass { delegate.sceneDidWarn(warning) }
    }

    func didFindNewLayers() {
        guard listedEventCount != simulation.eventCount else { return }
        listedEventCount = simulation.eventCount
        simulation.world.pathResolver.forEachLayer { declare($0, at: $1) }
        guard job.framing.stage(of: simulation.scene) != nil else { return }
        simulation.world.stagePathResolver?.forEachLayer { declare($0, at: $1) }
    }

    private func declare(_ node: Node, at address: String?) {
        guard node.parent != nil, layers[node.layer.id] == nil else { return }
        // A warning about a part of a built-in component points to the place where that is used.
        let declared = node.selfAndAncestors.first { !$0.template.location.file.isBuiltIn } ?? node
        let text = node.text(.text).flatMap { $0.isEmpty ? nil : String($0.prefix(Self.maxNameLength)) }
        let name = address ?? text
        let location = declared.template.location
        layers[node.layer.id] = DeclaredLayer(
            name: name, title: name.map { "'\($0)'" } ?? "the layer in line \(location.line)", location: location)
    }

    func rewind() {
        simulation = job.configuration.start()
        isFirstPass = false
        listedEventCount = nil
    }

    func makeProbe() -> RecordingPlayer {
        let probe = RecordingPlayer(job, delegate: delegate)
        probe.isFirstPass = false
        return probe
    }
}
