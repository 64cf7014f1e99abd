import LaminaCompositor
import LaminaExport
import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

// The ways to find what stretch of a take to show.
extension Take {
    private static let pause: Time = Time(milliseconds: 800)
    private static let longestLoop: Time = Time(seconds: 60)

    private func rest() throws(Diagnostic) -> Rehearsal.Rest? {
        let simulation = start()
        let rest = Rehearsal(simulation).runToRest()
        if let fault = simulation.takeFault() { throw fault }
        return rest
    }

    /// The script's end. Without one, when the scene is at rest, or one round of its longest endless animation.
    package func naturalEnd() throws(Diagnostic) -> Time {
        if let script { return script.duration }
        let mend = "Say how long with --to, as in --to 3s, or find a loop with --seamless."
        if let location = scene.readsTime {
            throw Diagnostic("the scene reads 'time', so it never comes to rest", at: location, mend: mend)
        }
        guard let rest = try rest() else {
            throw Diagnostic(
                "the scene's actions go on and on, so it never comes to rest", at: scene.location, mend: mend)
        }
        return max(rest.time, rest.rounds.max() ?? .zero)
    }

    /// Takes a script that pushes a screen, pauses, pops and pauses, once the first screen has come to rest.
    package mutating func stageTransition(to screen: String, by transition: String?) throws(Diagnostic) -> (
        start: Time, pushed: Time, end: Time
    ) {
        var steps = Script(name: "transition")
        func settled() throws(Diagnostic) -> Time {
            script = steps
            // In steps of 20 ms, so that frames fall on the push and the pop.
            let time = try rest()?.time ?? steps.duration + Time(seconds: 1)
            return Time(milliseconds: 20 * (time.seconds * 50 - 1e-9).ceiled)
        }
        let start = try settled()
        steps.addNavigation(to: screen, by: transition, at: start, location: scene.location)
        let arrived = try settled()
        let pushed = try self.start().read(at: start) { $0.transitionEnd }
        steps.addNavigation(to: nil, by: nil, at: arrived + Self.pause, location: scene.location)
        let end = try settled() + Self.pause
        return (start, pushed, end)
    }

    /// The first stretch after which the pictures repeat, once all that ends has ended and all delays have passed.
    package func seamlessRange(framesPerSecond: Double, from earliest: Time) throws(Diagnostic) -> (
        start: Time, end: Time
    ) {
        let rest = try rest()
        let start = max(rest?.time ?? .zero, rest?.endlessStart ?? .zero, script?.duration ?? .zero, earliest)
        let isKnown = rest != nil && scene.readsTime == nil
        var common = 1
        for round in rest?.rounds ?? [] where round > .zero && common <= Self.longestLoop.flicks {
            var larger = common
            var smaller = round.flicks
            while smaller != 0 { (larger, smaller) = (smaller, larger % smaller) }
            common = Int(min(Double(common / larger) * Double(round.flicks), 1e17))
        }
        if isKnown, common == 1 { return (start, start) }
        // What reads the time, or keeps itself going by actions, has no known round, so each frame is tried.
        let step = common > 1 ? common : Time(seconds: 1 / framesPerSecond).flicks
        let probes = [0, 0.137, 0.411, 1.093].map(Time.init(seconds:))
        let wanted = glimpses(at: probes.map { start + $0 })
        let scout = Glimpser(self)
        for flicks in stride(from: step, through: Self.longestLoop.flicks, by: step) {
            let end = start + Time(flicks: flicks)
            guard Self.isAlike(scout.glimpse(at: end), wanted[0]),
                zip(glimpses(at: probes.map { end + $0 }), wanted).allSatisfy(Self.isAlike)
            else { continue }
            return (start, end)
        }
        throw Diagnostic(
            "no stretch of up to a minute repeats", at: scene.readsTime ?? scene.location,
            mend: "Give the endless animations lengths that fit into one another, or use --to.")
    }

    private func glimpses(at times: [Time]) -> [[UInt32]] { times.map(Glimpser(self).glimpse) }

    /// Rounding may put a level's difference between two instants that are the same.
    private static func isAlike(_ first: [UInt32], _ second: [UInt32]) -> Bool {
        zip(first, second).allSatisfy { $0.isNear($1, within: 1) }
    }

    /// The box around all the places where a layer shows, within the scene.
    package func area(ofLayer address: String, during schedule: FrameSchedule) throws(Diagnostic) -> Rect {
        let simulation = start()
        var area = Rect.nothing
        for index in 0..<schedule.count {
            if let bounds = try simulation.read(
                at: schedule.time(ofFrame: Double(index)), { Survey($0).layer(addressed: address)?.bounds })
            {
                area = area.union(bounds.intersection(Rect(size: scene.size)))
            }
        }
        guard !area.isEmpty else {
            throw Diagnostic(
                "--crop: no layer '\(address)' shows in this export", at: scene.location,
                mend: "To list the addresses: lamina inspect \(scene.location.file.path.shellPath)")
        }
        return area
    }
}

/// Small pictures of a take, at rising times.
private final class Glimpser {
    private let simulation: Simulation
    private let compositor: Compositor = Compositor(options: Compositor.Options(threads: 1))
    private var camera: Camera = Camera()

    init(_ take: Take) {
        simulation = take.start()
        camera.width = Int(take.scene.size.x / take.scene.size.max() * 400) + 1
    }

    func glimpse(at time: Time) -> [UInt32] {
        simulation.advance(to: time)
        compositor.draw(camera.stage(of: simulation))
        return compositor.bitmap.elements
    }
}
