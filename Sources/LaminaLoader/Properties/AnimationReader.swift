import LaminaGraphics
import LaminaModel

/// Reads keyframes and the clocks that run them.
struct AnimationReader {
    private static let clockKeys: [String] = SchemaSection.animation.ownKeys.map(\.name)

    let scope: Scope

    func animations(_ node: YAMLNode, start: Animation.Start, isInGroup: Bool = false) throws(Diagnostic) -> [Animation]
    {
        let (list, listScope) = try scope.substituting(node)
        guard list.nodeCount <= Limits.expansion / 10 else {
            throw node.error("these animations are too many once aliases are expanded")
        }
        return try list.oneOrMany.mapCollectingErrors { item throws(Diagnostic) in
            let (entry, scope) = try listScope.substituting(item)
            let animation = try scope.animationReader.animation(entry, start: start, isInGroup: isInGroup)
            scope.loadContext.sceneText?.animations[ObjectIdentifier(animation)] = (entry, scope)
            return animation
        }
    }

    private func animation(_ entry: YAMLNode, start: Animation.Start, isInGroup: Bool) throws(Diagnostic) -> Animation {
        try ForeignSyntax.rejectRepeatCount(in: entry)
        let tracks = try tracks(in: entry, besides: TimingReader.keys + Self.clockKeys)
        let clock = try clock(in: entry, timing: scope.timingReader.timingOrDefault(in: entry))
        if clock.isEndless, start == .exit { throw entry.error("an exit has to end, so it cannot loop for ever") }
        var start = start
        if let name = entry["name"] {
            guard start == .withScreen, !isInGroup else {
                throw name.error("only an entry of 'animations' itself can have a name")
            }
            let nameExpression = try scope.text(name)
            scope.loadContext.index?.declare(.animation, named: nameExpression)
            guard let text = nameExpression.constantText else {
                throw name.error("an animation's name cannot change while the scene runs")
            }
            start = .named(text)
        }
        let group =
            try entry["group"].map { group throws(Diagnostic) in
                try animations(group, start: .withScreen, isInGroup: true)
            } ?? []
        guard !tracks.isEmpty || !group.isEmpty else {
            throw entry.error(
                "this animation drives nothing", hint: "Give it a property and its values, as in opacity: [0, 1].")
        }
        return Animation(
            start: start, clock: clock, times: try times(in: entry, for: tracks), tracks: tracks, group: group,
            curves: try curves(in: entry, for: tracks))
    }

    func clock(
        in entry: YAMLNode, timing: TimingTemplate = TimingTemplate(easing: .fixed(Timing(curve: .linear, duration: 0)))
    )
        throws(Diagnostic) -> Animation.Clock
    {
        func optional(_ key: String, _ type: ValueType) throws(Diagnostic) -> Expression? {
            try entry[key].map { value throws(Diagnostic) in try scope.expression(value, type) }
        }
        var clock = Animation.Clock(timing: timing)
        clock.isEndless = entry["loop"]?.text == "forever"
        if let loop = entry["loop"], Bool(yaml: loop.text) == true {
            throw loop.error("expected a count or 'forever', found 'true'")
        }
        clock.loop = clock.isEndless ? nil : try optional("loop", .number)
        clock.autoreverse = try optional("autoreverse", .boolean)
        clock.speed = try optional("speed", .number)
        clock.hold = try entry["hold"].map { hold throws(Diagnostic) in
            try scope.choice(hold, among: Animation.FillMode.allCases.map(\.rawValue))
        }
        for (key, value) in [("loop", clock.loop), ("speed", clock.speed)] where value?.constantValue ?? 0 < 0 {
            throw (entry[key] ?? entry).error("'\(key)' is 0 or more")
        }
        return clock
    }

    private func curves(in entry: YAMLNode, for tracks: [AnimationTrack]) throws(Diagnostic) -> [TimingTemplate]? {
        guard let node = entry["curves"] else { return nil }
        if let other = entry["curve"] ?? entry["spring"] { throw other.error("'curves' takes the place of this") }
        let items = try scope.structure(node).list("curves")
        if let track = tracks.first(where: { $0.keyframes.count != items.count + 1 }) {
            throw node.error(
                "there are \(items.count) curves, but '\(track.property.key)' has \(track.keyframes.count) values",
                hint: "Give one curve for each gap between two values.")
        }
        return try items.compactMap { item -> YAMLNode? in
            YAMLNode(.mapping([YAMLNode.Entry(key: "curve", location: item.location, value: item)]), at: item.location)
        }.map(scope.timingReader.timingOrDefault)
    }

    /// Reads the keyframe times under `key`, as fractions from 0 to 1. Returns nil if the key is absent.
    func times(_ key: String = "times", in entry: YAMLNode, for tracks: [AnimationTrack]) throws(Diagnostic)
        -> [Expression]?
    {
        guard let node = entry[key] else { return nil }
        let times = try scope.structure(node).list("times").map { item throws(Diagnostic) in
            try scope.expression(item, .number)
        }
        if let track = tracks.first(where: { $0.keyframes.count != times.count }) {
            throw node.error(
                "there are \(times.count) times, but '\(track.property.key)' has \(track.keyframes.count) values")
        }
        let constants = times.compactMap(\.constantValue)
        guard constants == constants.sorted(), constants.allSatisfy({ $0 >= 0 && $0 <= 1 }) else {
            throw node.error("times run upwards, from 0 to 1")
        }
        return times
    }

    func tracks(in entry: YAMLNode, besides otherKeys: [String]) throws(Diagnostic) -> [AnimationTrack] {
        let items = try entry.mapping("an animation").filter { !otherKeys.contains($0.key) }
        return try items.mapCollectingErrors { item throws(Diagnostic) in try tracks(of: item, besides: otherKeys) }
            .flatMap(\.self)
    }

    private func tracks(of item: YAMLNode.Entry, besides otherKeys: [String]) throws(Diagnostic) -> [AnimationTrack] {
        let properties = Property.all(under: item.key)
        guard let first = properties.first, item.key != "mask",
            scope.kind == .transition || first.definition.group != "mask"
        else {
            throw item.unknownKeyError(
                in: "an animation", among: otherKeys + Property.layerKeys + Property.allCases.map(\.key))
        }
        let isHeldValue = scope.kind == .transition && item.value.items == nil
        let values =
            isHeldValue
            ? [item.value, item.value]
            : (item.value.text == nil || scope.beginsWithName(item.value)
                ? try scope.structure(item.value) : item.value).items ?? []
        guard values.count >= 2 else {
            throw item.value.error(
                "'\(item.key)' needs a list of two or more values here",
                hint: "Write where it starts and ends, as in opacity: [0, 1].")
        }
        let frames = try values.map { value throws(Diagnostic) in
            try scope.settingReader.settings(item.key, value) ?? []
        }
        .padded(asShadows: item.key, at: item.location)
        return try properties.filter { property in frames.joined().contains { $0.property == property } }.map {
            property throws(Diagnostic) in try track(of: property, frames: frames, at: item)
        }
    }

    private func track(of property: Property, frames: [[Setting]], at item: YAMLNode.Entry) throws(Diagnostic)
        -> AnimationTrack
    {
        guard property.canBeDriven else {
            throw Diagnostic(
                "'\(property.key)' cannot be animated", at: item.location, hint: "Let it follow a state value instead.")
        }
        let keyframes = try frames.map { frame throws(Diagnostic) in
            guard
                let components = frame.first(where: { $0.property == property })?.components
                    ?? property.defaultComponents(at: item.location), !components.isEmpty
            else { throw item.value.error("each of these values needs its '\(property.key)'") }
            return components
        }
        guard Set(keyframes.map(\.count)).subtracting([1]).count <= 1 else {
            throw item.value.error("these lists differ in length")
        }
        if property == .path {
            guard scope.kind != .transition else {
                throw Diagnostic("a transition cannot animate 'path'", at: item.location)
            }
            for data in keyframes.joined() {
                if let text = data.constantText { _ = try Path.parse(text) { _ in data.location } }
            }
        }
        return AnimationTrack(property: property, keyframes: keyframes)
    }
}

extension Property {
    /// True if animations, sequences and transitions may set the property. Keywords and booleans change in discrete
    /// steps. Text other than a path cannot be animated, nor can properties that decide which layers exist or how they
    /// take input.
    var canBeDriven: Bool {
        if definition.kind == .text { return self == .path }
        return ![
            .playbackLoop, .playbackSpeed, .appearance, .direction, .layout, .absolute, .scroll, .modals, .back,
            .detents, .wrap,
            .reorder, .scrollAnchor, .preserve3D,
        ].contains(self)
    }
}
