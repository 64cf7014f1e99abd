import LaminaCompositor
import LaminaExport
import LaminaFilm
import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// Short GIFs of a scene's motion: from where one of its scripts shows it, or else staged.
struct Clips {
    private static let longest: Time = Time(seconds: 3)
    private static let margin: Time = Time(milliseconds: 300)

    private let scene: Scene
    private let runs: [(take: Take, activities: [Activity])]

    init(of scene: Scene) {
        self.scene = scene
        runs = scene.scripts.prefix(8).map { script in
            let timeline = Timeline(Take(scene: scene, script: script, isDark: false))
            timeline.seek(to: min(script.duration, Time(seconds: 120)))
            return (timeline.take, timeline.activities)
        }
    }

    private func shown(where matches: (Activity) -> Bool) -> (Take, Range<Time>)? {
        for (take, activities) in runs {
            guard let activity = activities.first(where: matches) else { continue }
            return (
                take,
                max(activity.start - Self.margin, .zero)..<min(activity.end, activity.start + Self.longest)
                    + Self.margin
            )
        }
        return nil
    }

    func gif(ofTransition name: String) -> [UInt8]? {
        if let (take, range) = shown(where: { $0.kind == .transition && $0.title.hasSuffix(" · \(name)") }) {
            return gif(of: take, range: range)
        }
        var take = Take(scene: scene, script: nil, isDark: false)
        let screens = scene.screens.sorted { $0.value.location.line < $1.value.location.line }.map(\.key)
        guard let screen = screens.dropFirst().first ?? screens.first,
            let times = try? take.stageTransition(to: screen, by: name)
        else { return nil }
        return gif(of: take, range: times.start..<min(times.end, times.start + Self.longest + Self.longest))
    }

    /// From the press that led to a glide of the layer.
    func gif(of gesture: LayerGesture) -> [UInt8]? {
        for (take, activities) in runs {
            guard let glide = activities.first(where: { $0.kind == .glide && $0.template == gesture.place.template })
            else { continue }
            let press = activities.last { $0.kind == .press && $0.start <= glide.start }?.start ?? glide.start
            let start = max(press - Self.margin, glide.start - Self.longest, .zero)
            return gif(of: take, range: start..<min(glide.end, glide.start + Self.longest) + Self.margin)
        }
        return nil
    }

    func gif(of score: Score) -> [UInt8]? {
        let step = score.name.dropLast("sequence".count)
        guard let (take, range) = shown(where: { $0.kind == .animation && $0.title.hasPrefix(step) }) else {
            return nil
        }
        let length = min(Time(seconds: score.length), Self.longest + Self.longest)
        return gif(
            of: take,
            range: range.lowerBound..<max(range.upperBound, range.lowerBound + length + Self.margin + Self.margin))
    }

    func gif(of motion: LayerMotion) -> [UInt8]? {
        let isIt = { (activity: Activity) in
            activity.template == motion.place.template
                && (motion.start == nil
                    ? activity.kind == .motion : activity.kind == .animation && activity.title.contains(motion.title))
        }
        if let (take, range) = shown(where: isIt) { return gif(of: take, range: range, around: motion.place.template) }
        guard motion.start == .withScreen else { return nil }
        var script = Script(name: "staged")
        if let screen = motion.place.screen {
            script.addNavigation(to: screen, by: "none", at: .zero, location: scene.location)
        }
        let length =
            Time(seconds: motion.paced.length.seconds * (motion.autoreverses ? 2 : 1))
            + (motion.loops > 1 ? .zero : Self.margin)
        return gif(
            of: Take(scene: scene, script: script, isDark: false),
            range: Time.zero..<length.clamped(Self.margin, Self.longest), around: motion.place.template)
    }

    /// Nil if the scene has a fault on the way, which is for `lamina test` to tell.
    private func gif(of take: Take, range: Range<Time>, around template: ObjectIdentifier? = nil) -> [UInt8]? {
        let schedule = FrameSchedule(start: range.lowerBound, end: range.upperBound, framesPerSecond: 25)
        let whole = Rect(size: scene.size)
        var camera = Camera()
        var area = Rect.nothing
        let simulation = take.start()
        for frame in template == nil ? 0..<0 : 0..<schedule.count {
            simulation.advance(to: schedule.time(ofFrame: Double(frame)))
            area = Survey(simulation).layers.filter { ObjectIdentifier($0.template) == template }.flatMap(\.corners)
                .reduce(area) {
                    $0.including($1)
                }
        }
        area = area.grown(by: 24).intersection(whole)
        camera.crop = area.isEmpty ? whole : area
        camera.width = max(
            ((camera.crop ?? whole).size.x * min((Size(300, 540) / (camera.crop ?? whole).size).min(), 2)).floored, 16)
        guard Limits.refusal(ofPicture: camera.pictureSize(for: scene)) == nil else { return nil }
        let film = Film(take: take, camera: camera, schedule: schedule, options: Compositor.Options())
        return try? OutputFile.bytes(writtenBy: film.writeGIF)
    }
}
