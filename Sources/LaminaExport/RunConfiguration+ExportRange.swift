import LaminaCompositor
import LaminaEncoders
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

// Ways to choose the time range and the area that an export shows.
extension RunConfiguration {
    private static let pause: Time = Time(milliseconds: 800)
    private static let maxLoopDuration: Time = Time(seconds: 60)

    private func runToRest() throws(Diagnostic) -> DryRun.SteadyState? {
        let simulation = start()
        let rest = DryRun(simulation).runToRest()
        if let error = simulation.takeError() { throw error }
        return rest
    }

    /// Returns the default end of an export: the end of the script or, without one, the later of the time when the
    /// scene comes to rest and one cycle of its longest repeating animation.
    package func naturalEnd() throws -> Time {
        if let script { return script.duration }
        if let location = scene.readsTime { throw ExportError.readsTime(at: location) }
        guard let rest = try runToRest() else { throw ExportError.endlessActions(at: scene.location) }
        return max(rest.time, rest.loopDurations.max() ?? .zero)
    }

    /// Replaces the script with one that waits for the first screen to come to rest, then pushes `screen`, pauses, pops
    /// and pauses again.
    package mutating func scriptTransition(to screen: String, by transition: String?, leadIn: Time = .zero)
        throws(Diagnostic) -> (
            start: Time, pushed: Time, end: Time
        )
    {
        var steps = Script(name: "transition")
        func settled() throws(Diagnostic) -> Time {
            script = steps
            // Round up to a multiple of 20 ms, so that the push and the pop fall on frames.
            let time = try runToRest()?.time ?? steps.duration + Time(seconds: 1)
            return Time(milliseconds: 20 * (time.seconds * 50 - 1e-9).ceiled)
        }
        let start = try settled()
        steps.addNavigation(to: screen, by: transition, at: start + leadIn, location: scene.location)
        let arrived = try settled()
        let pushed = try self.start().read(at: start + leadIn) { $0.transitionEnd }
        steps.addNavigation(to: nil, by: nil, at: arrived + Self.pause, location: scene.location)
        let end = try settled() + Self.pause
        return (start, pushed, end)
    }

    /// Returns a tap for each push and pop of the script: on a layer whose tap does the same, or else in the middle.
    func tapsOfNavigation() throws(Diagnostic) -> [PointerOverlay.Tap] {
        let simulation = start()
        let bounds = Rect(size: scene.size)
        var taps: [PointerOverlay.Tap] = []
        for step in script?.steps ?? [] {
            guard case .action(let action) = step.input, case .navigate(let navigation) = action.effect else {
                continue
            }
            let point = try simulation.read(at: step.time - .tick) {
                SceneInspector($0).pointOfTap(leadingTo: navigation.screen?.constantText, in: bounds)
            }
            taps.append((point ?? bounds.center, step.time))
        }
        return taps
    }

    /// Finds the first range that loops seamlessly, starting once all finite animations have ended and all delays have
    /// passed.
    func seamlessRange(framesPerSecond: Double, from earliest: Time) throws -> (start: Time, end: Time) {
        let rest = try runToRest()
        let start = max(rest?.time ?? .zero, rest?.endlessStart ?? .zero, script?.duration ?? .zero, earliest)
        let hasKnownPeriods = rest != nil && scene.readsTime == nil
        var commonPeriod: Int64 = 1
        for period in rest?.loopDurations ?? [] where period > .zero && commonPeriod <= Self.maxLoopDuration.flicks {
            var larger = commonPeriod
            var smaller = period.flicks
            while smaller != 0 { (larger, smaller) = (smaller, larger % smaller) }
            commonPeriod = Int64(min(Double(commonPeriod / larger) * Double(period.flicks), 1e17))
        }
        if hasKnownPeriods, commonPeriod == 1 { return (start, start) }
        // A scene that reads `time` or keeps itself going with actions has no known period, so every frame is tried.
        let step = commonPeriod > 1 ? commonPeriod : Time(seconds: 1 / framesPerSecond).flicks
        let probes = [0, 0.137, 0.411, 1.093].map(Time.init(seconds:))
        let references = thumbnails(at: probes.map { start + $0 })
        let sampler = ThumbnailSampler(self)
        for flicks in stride(from: step, through: Self.maxLoopDuration.flicks, by: Int(step)) {
            let end = start + Time(flicks: flicks)
            guard Self.isAlike(sampler.thumbnail(at: end), references[0]),
                zip(thumbnails(at: probes.map { end + $0 }), references).allSatisfy(Self.isAlike)
            else { continue }
            return (start, end)
        }
        throw ExportError.noSeamlessRange(at: scene.readsTime ?? scene.location)
    }

    private func thumbnails(at times: [Time]) -> [[UInt32]] { times.map(ThumbnailSampler(self).thumbnail) }

    /// Compares two thumbnails, allowing one level of difference for rounding.
    private static func isAlike(_ first: [UInt32], _ second: [UInt32]) -> Bool {
        zip(first, second).allSatisfy { $0.isNear($1, within: 1) }
    }

    /// Returns the union of a layer's bounds over all exported frames, clipped to the scene.
    func area(ofLayer address: String, during schedule: FrameSchedule) throws -> Rect {
        let simulation = start()
        var area = Rect.nothing
        for index in 0..<schedule.count {
            if let bounds = try simulation.read(
                at: schedule.time(ofFrame: Double(index)), { SceneInspector($0).layer(addressed: address)?.bounds })
            {
                area = area.union(bounds.intersection(Rect(size: scene.size)))
            }
        }
        guard !area.isEmpty else { throw ExportError.cropLayerNotShown(address: address, at: scene.location) }
        return area
    }
}
