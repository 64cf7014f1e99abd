import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Plays a scene's scripts, to note each text as it is laid out and each picture at the size at which it shows.
struct ScriptMediaCollector {
    /// How long a run goes on after its script, for the last motion to end.
    private static let leadOut: Time = Time(seconds: 2)
    private static let frameInterval: Time = Time(flicks: Time.flicksPerSecond / 30)
    /// The most frames of one run that are looked at, apart from those of its steps.
    private static let maxFrames: Int64 = 400

    let needs: MediaNeeds

    /// Runs a scene whose media library is `needs`.
    func run(_ scene: Scene) {
        for script in [nil] + scene.scripts.map(Optional.some) {
            let end = (script?.duration ?? .zero) + Self.leadOut
            let stepTimes = script?.steps.map(\.time) ?? []
            let interval = max(Self.frameInterval, Time(flicks: end.flicks / Self.maxFrames))
            run(Simulation(scene, script: script), until: end, every: interval, stoppingAt: stepTimes)
            // The other appearance seldom shows other media, so a few frames will do.
            run(Simulation(scene, script: script, isDark: true), until: end, every: end, stoppingAt: stepTimes)
        }
    }

    private func run(_ simulation: Simulation, until end: Time, every interval: Time, stoppingAt stops: [Time]) {
        var stops = stops[...]
        while true {
            let frame = simulation.frame()
            notePictures(in: frame.root, scale: .one)
            stops = stops.drop { $0 <= simulation.now }
            guard simulation.now < end else { return }
            let nextChange = max(frame.validUntil, simulation.now + interval)
            simulation.advance(to: min(nextChange, stops.first ?? end, end))
        }
    }

    private func notePictures(in layer: Layer, scale outer: Size) {
        let scale = outer * Size(layer.transform.xAxis.length, layer.transform.yAxis.length)
        if case .image(let image) = layer.content, !image.name.isEmpty {
            needs.notes.withLock { $0.show(image.name, at: image.frame(in: layer.box.size).size * scale) }
        }
        for child in layer.children { notePictures(in: child, scale: scale) }
        if let mask = layer.mask { notePictures(in: mask, scale: scale) }
    }
}
