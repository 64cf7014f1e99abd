import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaSystem

/// A platform-independent description of a scene's tokens and motion, from which code is generated.
package struct HandoffModel {
    /// A screen transition, with the animations that it applies to each screen.
    struct ScreenTransition {
        let name: String
        let timing: Timing
        let transition: Transition
        let platform: Platform
        /// The animations of the upper and the lower screen, for a push and for a pop.
        let push: (upper: [PropertyAnimation], lower: [PropertyAnimation])
        let pop: (upper: [PropertyAnimation], lower: [PropertyAnimation])
    }

    /// A shared element: the layers that have the same `shared` key.
    struct SharedElement {
        let name: String
        let ends: [SharedLayer]
        let timing: Timing
        /// The name of the screen transition during which the element moves, or nil if it stays on one screen.
        let transition: String?
    }

    /// A timing that is exported under a name.
    struct NamedTiming {
        let name: String
        let timing: Timing
        var notes: [String] = []
        var motion: LayerMotion?
    }

    let scene: Scene
    let transitions: [ScreenTransition]
    /// The motions, gestures, sequences and shared elements, whose names are unique across all four lists.
    private(set) var motions: [(name: String, motion: LayerMotion)] = []
    private(set) var gestures: [(name: String, gesture: LayerGesture)] = []
    private(set) var sequences: [KeyframeAnimation] = []
    private(set) var sharedElements: [SharedElement] = []
    /// Descriptions of the motion that is not exported for any platform.
    let omissions: [String]
    private var usedNames: Set<String>

    /// Builds the model of a scene that was loaded with its tokens listed.
    package init(_ scene: Scene) {
        let spec = MotionSpec(of: scene)
        self.scene = scene
        transitions = scene.transitionsInUse.compactMap { scene.transitions[$0] }.map {
            ScreenTransition($0, in: scene)
        }
        omissions = Self.omissions(in: spec) + Self.omissions(ofWhole: scene)
        usedNames = Set(scene.tokens.map(\.name.camelCased))
        for motion in spec.motions {
            let label = motion.start == .withScreen ? motion.tracks.first?.property.key ?? "" : motion.title
            motions.append((unique(motion.source.name + " " + label), motion))
        }
        for gesture in spec.gestures { gestures.append((unique(gesture.source.name + " " + gesture.noun), gesture)) }
        for plan in spec.sequences { sequences.append(KeyframeAnimation(plan, named: unique(plan.name + " sequence"))) }
        for ends in spec.sharedLayers.paired(by: spec.routes) { addSharedElement(ends, routes: spec.routes) }
    }

    private static func omissions(in spec: MotionSpec) -> [String] {
        let features = spec.unsupportedFeatures.occurrences.map {
            "\($0.site.source.locationText): \($0.site.source.layer): \($0.feature)."
        }
        guard !spec.builtInComponents.isEmpty else { return features }
        let components = spec.builtInComponents.sorted().joined(separator: ", ")
        return features + ["The kit's own motion, in \(components). Use the platform's controls."]
    }

    private static func omissions(ofWhole scene: Scene) -> [String] {
        var found: [String] = []
        if scene.settings.isRightToLeft {
            found.append("The mirroring for right to left. All positions, moves and turns are those for left to right.")
        }
        if scene.stage != nil { found.append("The 'stage', which only presents the scene.") }
        if scene.camera != nil { found.append("The 'camera', which only presents the scene.") }
        return found
    }

    private mutating func unique(_ name: String) -> String {
        var count = 1
        while !usedNames.insert((name + (count == 1 ? "" : " \(count)")).camelCased).inserted { count += 1 }
        return name + (count == 1 ? "" : " \(count)")
    }

    private mutating func addSharedElement(_ ends: [SharedLayer], routes: [NavigationRoute]) {
        let screens = Set(ends.map(\.source.screen))
        let between = routes.first { screens.contains($0.to) && screens.contains($0.from) }
        let route = between ?? routes.first { screens.contains($0.to) } ?? routes.first { screens.contains($0.from) }
        let staysOnScreen = screens.count == 1 && (ends.count > 1 || route == nil)
        let transition = staysOnScreen ? nil : transitions.first { $0.name == route?.transition } ?? transitions.first
        let timing = transition?.timing ?? ends.compactMap(\.motion).last ?? Timing(curve: .linear, duration: 0)
        sharedElements.append(
            SharedElement(
                name: unique("shared " + (ends[0].isKeyFixed ? ends[0].key : ends[0].source.layer)), ends: ends,
                timing: timing, transition: transition?.name))
    }

    var fileName: String { Files.name(of: scene.location.file.path) }

    /// The tokens that are plain values, such as a colour, a number or a text.
    var valueTokens: [(name: String, value: Value)] {
        scene.tokens.compactMap { token in
            guard !token.location.file.isBuiltIn, case .value(let value) = token.content else { return nil }
            return (token.name, value)
        }
    }

    var curveTokens: [(name: String, curve: Curve)] {
        scene.tokens.compactMap { if case .curve(let curve) = $0.content { ($0.name, curve) } else { nil } }
    }

    var timingTokens: [(name: String, timing: Timing)] {
        scene.tokens.compactMap { if case .timing(let timing) = $0.content { ($0.name, timing) } else { nil } }
    }

    /// Splits the timing tokens and the layers' motions into those that a timing alone expresses and those that need
    /// keyframes on a platform.
    func split(needsKeyframes: (LayerMotion) -> Bool) -> (timed: [NamedTiming], keyframed: [KeyframeAnimation]) {
        var timed = timingTokens.map { NamedTiming(name: $0.name, timing: $0.timing) }
        var keyframed: [KeyframeAnimation] = []
        for (name, motion) in motions {
            if motion.start != nil, motion.requiresKeyframes || needsKeyframes(motion) {
                keyframed.append(KeyframeAnimation(motion, named: name))
            } else {
                timed.append(
                    NamedTiming(
                        name: name, timing: motion.effectiveTiming, notes: motion.notes + motion.valueNotes,
                        motion: motion))
            }
        }
        return (timed, keyframed)
    }
}

extension HandoffModel.ScreenTransition {
    fileprivate init(_ transition: Transition, in scene: Scene) {
        let context = ScreenContext(size: scene.size, state: scene.root.variables)
        let timing = (transition.push.timing ?? transition.timing).resolve(in: context)
        func sides(_ direction: Transition.Direction) -> ([PropertyAnimation], [PropertyAnimation]) {
            let timing = (direction.timing ?? transition.timing).resolve(in: context)
            return (
                direction.upper.parts.map { PropertyAnimation($0, timing: timing, context: context) },
                direction.lower.parts.map { PropertyAnimation($0, timing: timing, context: context) }
            )
        }
        self.init(
            name: transition.name, timing: timing, transition: transition, platform: scene.settings.platform,
            push: sides(transition.push),
            pop: sides(transition.pop))
    }

    /// The time until the last part has ended, in seconds.
    var length: Double {
        ([timing] + (push.upper + push.lower + pop.upper + pop.lower).map(\.timing)).map(\.length.seconds).max() ?? 0
    }
}

extension Array {
    /// Groups the elements that belong together, in order of first appearance.
    func grouped(by areTogether: (Element, Element) -> Bool) -> [[Element]] {
        reduce(into: []) { groups, element in
            if let index = groups.firstIndex(where: { areTogether($0[0], element) }) {
                groups[index].append(element)
            } else {
                groups.append([element])
            }
        }
    }
}
