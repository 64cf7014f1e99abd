import LaminaCompositor
import LaminaEncoders
import LaminaExport
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

/// Renders short GIFs of a scene's motion, taken from a script that shows it, or else from a synthesized one.
struct PreviewGIFs {
    private static let maxDuration: Time = Time(seconds: 3)
    private static let margin: Time = Time(milliseconds: 300)

    private let scene: Scene
    private let runs: [(configuration: RunConfiguration, activities: [Activity])]

    init(of scene: Scene) {
        self.scene = scene
        runs = scene.scripts.prefix(8).map { script in
            let timeline = Timeline(RunConfiguration(scene: scene, script: script, isDark: false))
            timeline.seek(to: min(script.duration, Time(seconds: 120)))
            return (timeline.configuration, timeline.activities)
        }
    }

    private func firstOccurrence(where matches: (Activity) -> Bool) -> (RunConfiguration, Range<Time>)? {
        for (configuration, activities) in runs {
            guard let activity = activities.first(where: matches) else { continue }
            return (
                configuration,
                max(activity.start - Self.margin, .zero)..<min(activity.end, activity.start + Self.maxDuration)
                    + Self.margin
            )
        }
        return nil
    }

    func gif(ofTransition name: String) -> [UInt8]? {
        if let (configuration, range) = firstOccurrence(where: {
            $0.kind == .transition && $0.title.hasSuffix(" · \(name)")
        }) {
            return gif(of: configuration, range: range)
        }
        var configuration = RunConfiguration(scene: scene, script: nil, isDark: false)
        let screens = scene.screens.sorted { $0.value.location.line < $1.value.location.line }.map(\.key)
        guard let screen = screens.dropFirst().first ?? screens.first,
            let times = try? configuration.scriptTransition(to: screen, by: name)
        else { return nil }
        return gif(
            of: configuration, range: times.start..<min(times.end, times.start + Self.maxDuration + Self.maxDuration))
    }

    /// Returns a GIF from the press that led to the layer's first glide, or nil if no script has one.
    func gif(of gesture: LayerGesture) -> [UInt8]? {
        for (configuration, activities) in runs {
            guard let glide = activities.first(where: { $0.kind == .glide && $0.template == gesture.source.template })
            else { continue }
            let press = activities.last { $0.kind == .press && $0.start <= glide.start }?.start ?? glide.start
            let start = max(press - Self.margin, glide.start - Self.maxDuration, .zero)
            return gif(of: configuration, range: start..<min(glide.end, glide.start + Self.maxDuration) + Self.margin)
        }
        return nil
    }

    func gif(of sequence: KeyframeAnimation) -> [UInt8]? {
        let step = sequence.name.dropLast("sequence".count)
        guard let (configuration, range) = firstOccurrence(where: { $0.kind == .animation && $0.title.hasPrefix(step) })
        else {
            return nil
        }
        let length = min(Time(seconds: sequence.length), Self.maxDuration + Self.maxDuration)
        return gif(
            of: configuration,
            range: range.lowerBound..<max(range.upperBound, range.lowerBound + length + Self.margin + Self.margin))
    }

    func gif(of motion: LayerMotion) -> [UInt8]? {
        let isMatch = { (activity: Activity) in
            activity.template == motion.source.template
                && (motion.start == nil
                    ? activity.kind == .motion : activity.kind == .animation && activity.title.contains(motion.title))
        }
        if let (configuration, range) = firstOccurrence(where: isMatch) {
            return gif(of: configuration, range: range, around: motion.source.template)
        }
        guard motion.start == .withScreen else { return nil }
        var script = Script(name: "staged")
        if let screen = motion.source.screen {
            script.addNavigation(to: screen, by: "none", at: .zero, location: scene.location)
        }
        let length =
            Time(seconds: motion.effectiveTiming.length.seconds * (motion.autoreverses ? 2 : 1))
            + (motion.loops > 1 ? .zero : Self.margin)
        return gif(
            of: RunConfiguration(scene: scene, script: script, isDark: false),
            range: Time.zero..<length.clamped(Self.margin, Self.maxDuration), around: motion.source.template)
    }

    /// Renders a GIF, cropped to the layers of `template` if it is given. Returns nil on a runtime error, which is left
    /// to `lamina test` to report.
    private func gif(of configuration: RunConfiguration, range: Range<Time>, around template: ObjectIdentifier? = nil)
        -> [UInt8]?
    {
        let schedule = FrameSchedule(start: range.lowerBound, end: range.upperBound, framesPerSecond: 25)
        let sceneBounds = Rect(size: scene.size)
        var framing = Framing()
        var area = Rect.nothing
        let simulation = configuration.start()
        for frame in template == nil ? 0..<0 : 0..<schedule.count {
            simulation.advance(to: schedule.time(ofFrame: Double(frame)))
            area = SceneInspector(simulation).layers.filter { ObjectIdentifier($0.template) == template }.flatMap(
                \.corners
            )
            .reduce(area) {
                $0.including($1)
            }
        }
        area = area.grown(by: 24).intersection(sceneBounds)
        framing.crop = area.isEmpty ? sceneBounds : area
        framing.width = max(
            ((framing.crop ?? sceneBounds).size.x * min((Size(300, 540) / (framing.crop ?? sceneBounds).size).min(), 2))
                .floored, 16)
        guard Limits.limitError(ofPicture: framing.pictureSize(for: scene)) == nil else { return nil }
        let job = ExportJob(
            configuration: configuration, framing: framing, schedule: schedule, options: Compositor.Options())
        return try? OutputFile.bytes(writtenBy: job.writeGIF)
    }
}
