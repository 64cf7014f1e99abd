import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// What a scene has to hand over, in no platform's terms.
package struct Sheet {
    /// A transition, with what it does to each screen.
    struct Crossing {
        let name: String
        let timing: Timing
        let transition: Transition
        /// The upper screen's moves and the lower one's, for a push and for a pop.
        let push: (upper: [Move], lower: [Move])
        let pop: (upper: [Move], lower: [Move])
    }

    /// The layers that have one `shared` key.
    struct Share {
        let name: String
        let ends: [SharedLayer]
        let timing: Timing
        /// The transition that it flies in; nil on one screen.
        let transition: String?
    }

    /// A timing that gets a name in code.
    struct Timed {
        let name: String
        let timing: Timing
        var notes: [String] = []
        var motion: LayerMotion?
    }

    let scene: Scene
    let crossings: [Crossing]
    /// These four have names that no other has.
    private(set) var motions: [(name: String, motion: LayerMotion)] = []
    private(set) var gestures: [(name: String, gesture: LayerGesture)] = []
    private(set) var sequences: [Score] = []
    private(set) var shares: [Share] = []
    /// Motion that no platform gets, in words.
    let omissions: [String]
    private var taken: Set<String>

    /// The scene has to have been loaded with its tokens.
    package init(_ scene: Scene) {
        let design = Design(of: scene)
        self.scene = scene
        crossings = scene.transitionsInUse.compactMap { scene.transitions[$0] }.map { Crossing($0, in: scene) }
        omissions =
            design.omissions.map { "\($0.place.line): \($0.place.layer): \($0.what)." }
            + (design.kit.isEmpty
                ? []
                : [
                    "The kit's own motion, in \(design.kit.sorted().joined(separator: ", ")). Use the platform's controls."
                ])
        taken = Set(scene.tokens.map(\.name.camelCased))
        for motion in design.motions {
            let label = motion.start == .withScreen ? motion.courses.first?.property.key ?? "" : motion.title
            motions.append((unique(motion.place.name + " " + label), motion))
        }
        for gesture in design.gestures { gestures.append((unique(gesture.place.name + " " + gesture.noun), gesture)) }
        for plan in design.sequences { sequences.append(Score(plan, named: unique(plan.name + " sequence"))) }
        for ends in design.sharedLayers.paired(by: design.routes) { share(ends, routes: design.routes) }
    }

    private mutating func unique(_ name: String) -> String {
        var count = 1
        while !taken.insert((name + (count == 1 ? "" : " \(count)")).camelCased).inserted { count += 1 }
        return name + (count == 1 ? "" : " \(count)")
    }

    private mutating func share(_ ends: [SharedLayer], routes: [Route]) {
        let screens = Set(ends.map(\.place.screen))
        let between = routes.first { screens.contains($0.to) && screens.contains($0.from) }
        let route = between ?? routes.first { screens.contains($0.to) } ?? routes.first { screens.contains($0.from) }
        let staysOnScreen = screens.count == 1 && (ends.count > 1 || route == nil)
        let crossing = staysOnScreen ? nil : crossings.first { $0.name == route?.transition } ?? crossings.first
        let timing = crossing?.timing ?? ends.compactMap(\.motion).last ?? Timing(curve: .linear, duration: 0)
        shares.append(
            Share(
                name: unique("shared " + (ends[0].isKeyFixed ? ends[0].key : ends[0].place.layer)), ends: ends,
                timing: timing, transition: crossing?.name))
    }

    var fileName: String { Files.name(of: scene.location.file.path) }

    /// Those that are one colour, number, text or the like.
    var values: [(name: String, value: Value)] {
        scene.tokens.compactMap { token in
            guard !token.location.file.isBuiltIn, case .value(let value) = token.content else { return nil }
            return (token.name, value)
        }
    }

    var curves: [(name: String, curve: Curve)] {
        scene.tokens.compactMap { if case .curve(let curve) = $0.content { ($0.name, curve) } else { nil } }
    }

    /// Of tokens.
    var timings: [(name: String, timing: Timing)] {
        scene.tokens.compactMap { if case .timing(let timing) = $0.content { ($0.name, timing) } else { nil } }
    }

    /// The timings of tokens and layers, but for the animations that a platform needs keyframes for.
    func split(needsKeyframes: (LayerMotion) -> Bool) -> (timed: [Timed], scores: [Score]) {
        var timed = timings.map { Timed(name: $0.name, timing: $0.timing) }
        var scores: [Score] = []
        for (name, motion) in motions {
            if motion.start != nil, motion.hasKeyframes || needsKeyframes(motion) {
                scores.append(Score(motion, named: name))
            } else {
                timed.append(
                    Timed(name: name, timing: motion.paced, notes: motion.notes + motion.values, motion: motion))
            }
        }
        return (timed, scores)
    }
}

extension Sheet.Crossing {
    fileprivate init(_ transition: Transition, in scene: Scene) {
        let context = ScreenContext(size: scene.size, state: scene.root.variables)
        let timing = transition.timing.resolve(in: context)
        func sides(_ direction: Transition.Direction) -> ([Move], [Move]) {
            (
                direction.upper.parts.map { Move($0, timing: timing, context: context) },
                direction.lower.parts.map { Move($0, timing: timing, context: context) }
            )
        }
        self.init(
            name: transition.name, timing: timing, transition: transition, push: sides(transition.push),
            pop: sides(transition.pop))
    }

    /// In seconds, until the last of its parts has ended.
    var length: Double {
        ([timing] + (push.upper + push.lower + pop.upper + pop.lower).map(\.timing)).map(\.length.seconds).max() ?? 0
    }
}

extension Array {
    /// Those that belong together, in the order in which they first come.
    func grouped(by areTogether: (Element, Element) -> Bool) -> [[Element]] {
        reduce(into: []) { groups, element in
            if let place = groups.firstIndex(where: { areTogether($0[0], element) }) {
                groups[place].append(element)
            } else {
                groups.append([element])
            }
        }
    }
}
