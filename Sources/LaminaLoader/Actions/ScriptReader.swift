import LaminaGraphics
import LaminaModel

/// Reads the steps of scripts, and lays them out in time.
struct ScriptReader: SubReader {
    let reader: SceneReader

    /// The inputs that one step produces, each with its offset from the step's start, and the step's duration.
    typealias TimedInputs = (inputs: [(Time, Script.Input)], duration: Time)

    private static let tapDuration: Time = Time(milliseconds: 100)

    /// Every kind of script step, with its keys, its line of documentation and its parser.
    static let stepTable: [ActionSpec<TimedInputs>] = [
        ActionSpec("wait", .value, "Lets that much time pass.") { _, value, _, scope in
            ([], try duration(value, scope: scope))
        },
        pressSpec(
            "tap", hold: tapDuration,
            "Presses an address or `[x, y]` for 0.1 s, or for `hold`. `at` is the place in the layer, and `cancel: true` cancels the press."
        ),
        pressSpec("longPress", hold: Time(milliseconds: 600), "The same for 0.6 s."),
        ActionSpec("doubleTap", .values, beside: ["at"], "Taps twice, in 0.3 s.") { reader, value, entry, scope in
            let down = Script.Input.down(try reader.scriptReader.target(value, at: entry["at"], scope: scope))
            let inputs = [down, .lift(isCancelled: false), down, .lift(isCancelled: false)]
            return (
                inputs.enumerated().map { (Time(flicks: Int64($0) * tapDuration.flicks), $1) }, Time(milliseconds: 300)
            )
        },
        ActionSpec("drag", .keys(.drag), "Presses, moves and lifts.") { reader, value, _, scope in
            try reader.scriptReader.drag(value, scope: scope)
        },
        ActionSpec(
            "swipe", .words(Direction.allCases.map(\.rawValue)), beside: ["at"],
            "Moves 120 points in 0.1 s, from the target `at` or the middle."
        ) { reader, value, entry, scope in
            guard let index = try scope.choice(value, among: Direction.allCases.map(\.rawValue)).constantValue else {
                throw value.error("a swipe's direction is fixed")
            }
            let target = try reader.scriptReader.target(entry["at"], scope: scope)
            return (
                [(.zero, .swipe(target, by: Direction.allCases[Int(index)].vector * 120, duration: tapDuration))],
                tapDuration
            )
        },
        ActionSpec("pinch", .keys(.pinch), "Puts two fingers down, moves them and lifts them.") {
            reader, value, _, scope in
            try reader.scriptReader.pinch(value, scope: scope)
        },
        ActionSpec(
            "type", beside: ["instant"], "Types into the field that has the focus: 80 ms a character, or `instant`."
        ) {
            _, value, entry, scope in
            guard let text = try scope.text(value).constantText, text.utf8.count <= Limits.textLength else {
                throw value.error("a script types fixed text, of \(Limits.textLength.grouped) bytes at most")
            }
            guard try !scope.flag(entry["instant"], "'instant'") else {
                return ([(.zero, .type(text, needsField: false))], .zero)
            }
            guard text.count <= Limits.textUnits else {
                throw value.error(
                    "a step types \(Limits.textUnits.grouped) characters at most", hint: "Add 'instant: true'.")
            }
            let inputs = text.enumerated().map { index, character -> (Time, Script.Input) in
                (
                    Time(milliseconds: 80 * index),
                    character.isNewline ? .key("enter") : .type(String(character), needsField: true)
                )
            }
            return (inputs, Time(milliseconds: 80 * inputs.count))
        },
        ActionSpec(
            "hover", .values, beside: ["at", "duration", "curve"],
            "Rests the pointer on a target, or on `none`. With a `duration` or a `curve`, it moves there in a line."
        ) { reader, value, entry, scope in
            try reader.scriptReader.hover(value, entry, scope: scope)
        },
        ActionSpec("rightClick", .values, beside: ["at"], "Clicks the right mouse button on a target.") {
            reader, value, entry, scope in
            ([(.zero, .rightClick(try reader.scriptReader.target(value, at: entry["at"], scope: scope)))], .zero)
        },
        ActionSpec(
            "wheel", .values, beside: ["at"],
            "Turns the wheel by that many points, or by `[x, y]`, over the target `at`."
        ) { reader, value, entry, scope in
            let parts = value.items == nil ? [value] : try scope.fixedList(value, count: 2, "[x, y]")
            let amounts = try parts.map { try scope.constant($0, "a turn of the wheel").clamped(-1e7, 1e7) }
            return (
                [
                    (
                        .zero,
                        .wheel(
                            try reader.scriptReader.target(entry["at"], scope: scope),
                            by: amounts.count == 1 ? Point(0, amounts[0]) : Point(amounts))
                    )
                ], .zero
            )
        },
        ActionSpec("key", .value, "Presses a key.") { _, value, _, _ in
            ([(.zero, .key(try KeyName.validated(value)))], .zero)
        },
        ActionSpec(
            "knob", beside: ["of", "to"], "Sets that state of the screen or the instance `of` to the plain value `to`."
        ) { reader, value, entry, scope in
            let owner = try reader.actionReader.address(entry.required("of"), scope: scope).constantText
            guard let owner, let new = try scope.declaration(entry.required("to")).constant else {
                throw entry.error("a knob's 'of' and 'to' cannot change while the scene runs")
            }
            return ([(.zero, .setState(try value.name(of: "a state"), new.plain(isDark: false), of: owner))], .zero)
        },
        ActionSpec("expect", .value, "Fails the run unless the condition holds. It can read any layer.") {
            _, value, _, scope in
            (
                [
                    (
                        .zero,
                        .expect(
                            try scope.expression(value, .boolean).relocated(at: value.location), text: value.text ?? "")
                    )
                ], .zero
            )
        },
        ActionSpec("snapshot", .value, "Has `lamina test` compare this instant with the stored picture of that name.") {
            _, value, _, _ in
            let name = try value.name(of: "a snapshot")
            guard !name.utf8.contains(where: { $0 == UInt8(ascii: "/") || $0 < 32 }), !name.hasPrefix(".") else {
                throw value.error("a snapshot's name is that of its file, so it has no '/' and no '.' in front")
            }
            return ([(.zero, .snapshot(name))], .zero)
        },
        ActionSpec("marker", .value, "Names this instant, on the timeline and in a Lottie file.") { _, value, _, _ in
            ([(.zero, .marker(try value.name(of: "a marker")))], .zero)
        },
    ]

    private static func pressSpec(_ key: String, hold defaultHold: Time, _ summary: String) -> ActionSpec<TimedInputs> {
        ActionSpec(key, .values, beside: ["at", "hold", "cancel"], summary) { reader, value, entry, scope in
            let hold = try entry["hold"].map { try duration($0, scope: scope) } ?? defaultHold
            let target = try reader.scriptReader.target(value, at: entry["at"], scope: scope)
            return ([(.zero, .down(target)), (hold, try lift(entry, scope: scope))], hold)
        }
    }

    private static func lift(_ entry: YAMLNode, scope: Scope) throws(Diagnostic) -> Script.Input {
        .lift(isCancelled: try scope.flag(entry["cancel"], "'cancel'"))
    }

    /// Reads the `curve` by which a pointer moves.
    private static func curve(of step: YAMLNode, scope: Scope) throws -> Curve {
        guard step["curve"] != nil else { return .linear }
        guard case .fixed(let timing) = try scope.timingReader.timing(in: step.keeping { $0 == "curve" })?.easing,
            case .curve(let curve) = timing.easing
        else { throw step.error("a pointer's curve cannot change while the scene runs") }
        return curve
    }

    private func hover(_ value: YAMLNode, _ step: YAMLNode, scope: Scope) throws -> TimedInputs {
        let goal = value.text == "none" ? nil : try target(value, at: step["at"], scope: scope)
        guard let timing = step["duration"] ?? step["curve"] else { return ([(.zero, .hover(goal))], .zero) }
        guard let goal else { throw timing.error("the pointer leaves the scene at once, so 'none' has no timing") }
        let duration = try step["duration"].map { try Self.duration($0, scope: scope) } ?? Time(milliseconds: 300)
        guard duration.seconds <= 3600 else { throw timing.error("a hover lasts an hour at most") }
        return (
            [(.zero, .glide(to: goal, curve: try Self.curve(of: step, scope: scope), duration: duration))], duration
        )
    }

    private func drag(_ node: YAMLNode, scope: Scope) throws -> TimedInputs {
        try node.allow(.drag)
        let from = try target(node.required("from"), at: node["at"], scope: scope)
        let hold = try node["hold"].map { try Self.duration($0, scope: scope) } ?? .zero
        guard let path = node["path"] else {
            if let cancel = node["cancel"] { throw cancel.error("only a drag with a 'path' can be cancelled") }
            let moveDuration =
                try node["duration"].map { try Self.duration($0, scope: scope) } ?? Time(milliseconds: 300)
            guard moveDuration.seconds <= 3600 else { throw node.error("a drag lasts an hour at most") }
            if let other = node["to"], node["by"] != nil { throw other.error("a drag has either 'to' or 'by'") }
            let destination: Script.Destination =
                try node["by"].map { .by(try Self.translation($0, scope: scope)) }
                ?? .to(target(node.required("to"), scope: scope))
            let curve = try Self.curve(of: node, scope: scope)
            return (
                [(.zero, .drag(from: from, destination, curve: curve, duration: moveDuration, hold: hold))],
                moveDuration + hold
            )
        }
        if let other = node["to"] ?? node["duration"] ?? node["by"] ?? node["curve"] {
            throw other.error("a drag has either a 'path', or 'to' and 'duration'")
        }
        var steps: TimedInputs = ([(.zero, .down(from))], .zero)
        for item in try path.list("moves") {
            let parts = try scope.fixedList(item, count: 3, "[time, x, y]")
            let offset = try parts[1...].map { try scope.constant($0, "a move").clamped(-1e9, 1e9) }
            steps.duration += try Self.duration(parts[0], scope: scope)
            steps.inputs.append((steps.duration, .move(x: offset[0], y: offset[1])))
        }
        steps.duration += hold
        steps.inputs.append((steps.duration, try Self.lift(node, scope: scope)))
        return steps
    }

    private static func translation(_ node: YAMLNode, scope: Scope) throws -> Point {
        Point(
            try scope.fixedList(node, count: 2, "[dx, dy]").map { try scope.constant($0, "a move").clamped(-1e9, 1e9) })
    }

    private func pinch(_ node: YAMLNode, scope: Scope) throws -> TimedInputs {
        try node.allow(.pinch)
        func fingers(_ center: Point, scale: YAMLNode?, degrees: YAMLNode?) throws -> Script.PinchState {
            let factor = try scale.map { try scope.constant($0, "a pinch") } ?? 1
            guard (0.001...1000).contains(factor) else {
                throw (scale ?? node).error("a pinch's scale lies from 0.001 to 1,000")
            }
            let angle = try degrees.map { try scope.constant($0, "a pinch").clamped(-1e6, 1e6) } ?? 0
            return Script.PinchState(center: center, scale: factor, degrees: angle)
        }
        let hold = try node["hold"].map { try Self.duration($0, scope: scope) } ?? .zero
        guard let path = node["path"] else {
            let moveDuration =
                try node["duration"].map { try Self.duration($0, scope: scope) } ?? Time(milliseconds: 300)
            guard moveDuration.seconds <= 3600 else { throw node.error("a pinch lasts an hour at most") }
            let shift = try node["by"].map { try Self.translation($0, scope: scope) } ?? .zero
            let end = try fingers(shift, scale: node["scale"], degrees: node["rotate"])
            return (
                [(.zero, .pinch(try target(node["at"], scope: scope), end: end, duration: moveDuration, hold: hold))],
                moveDuration + hold
            )
        }
        try node.allow(["path", "hold"], in: "a pinch with a 'path'")
        var steps: TimedInputs = ([], .zero)
        for item in try path.list("moves") {
            let parts = try scope.fixedList(item, count: 5, "[time, x, y, scale, degrees]")
            let center = try Self.translation(YAMLNode(.sequence(Array(parts[1...2])), at: item.location), scope: scope)
            steps.duration += try Self.duration(parts[0], scope: scope)
            steps.inputs.append((steps.duration, .fingers(try fingers(center, scale: parts[3], degrees: parts[4]))))
        }
        steps.duration += hold
        steps.inputs.append((steps.duration, .lift(isCancelled: false)))
        return steps
    }

    /// Reads a point in a layer, in points or percentages of its size. The default is the layer's centre.
    private func layerPoint(_ node: YAMLNode?, scope: Scope) throws(Diagnostic) -> Script.LayerPoint {
        guard let node else { return .center }
        var point = Script.LayerPoint(percent: .zero)
        for (axis, part) in try scope.fixedList(node, count: 2, "[x, y] in the layer").enumerated() {
            guard let (number, unit) = part.text.flatMap(Lexer.numberLiteral), abs(number) <= 1e9 else {
                throw part.error("expected points or a percentage, found \(part.summary)")
            }
            if let unit, unit == .percent {
                point.fraction[axis] = number * unit.factor
            } else {
                point.offset[axis] = number
            }
        }
        return point
    }

    private static func duration(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Time {
        let seconds = try scope.constant(node, "a step's length")
        guard seconds >= 0, seconds <= 1e8 else {
            throw node.error("a step takes from no time to three years, not \(seconds.formatted)s")
        }
        return Time(seconds: seconds)
    }

    /// Reads where an input lands: a layer address, or `[x, y]` in the scene. With no node, it is the centre of the
    /// scene.
    private func target(_ node: YAMLNode?, at position: YAMLNode? = nil, scope: Scope) throws(Diagnostic)
        -> Script.Target
    {
        guard let node else {
            let location = Location(file: BuiltInFiles.transitions.location.file)
            return .point(
                Expression(loadContext.size.x / 2, at: location), Expression(loadContext.size.y / 2, at: location))
        }
        guard node.items != nil else {
            return .address(
                try actionReader.address(node, scope: scope), try layerPoint(position, scope: scope), fallback: nil)
        }
        if let position { throw position.error("'at' is a place in a layer, so it needs an address") }
        let parts = try scope.fixedList(node, count: 2, "an address or [x, y]")
        return .point(
            try scope.expression(parts[0], .number, base: .ownSize(.horizontal)),
            try scope.expression(parts[1], .number, base: .ownSize(.vertical)))
    }

    func script(_ entry: YAMLNode.Entry) -> Script {
        var script = Script(name: entry.key)
        var scope = reader.scope.at(depth: 0)
        scope.isInScript = true
        // A script that reads `time` must not make the scene count as continuously animating.
        let readsTime = loadContext.readsTime
        defer { loadContext.readsTime = readsTime }
        if entry.key == "none" {
            report(Diagnostic("'none' stands for no script, so it cannot name one", at: entry.location))
        }
        var weight = 0
        for node in attempt({ try entry.value.list("steps") }) ?? [] {
            weight += node.nodeCount
            guard weight <= 4 * Limits.expansion else {
                report(node.error("this script is too long once aliases are expanded"))
                break
            }
            attempt {
                let steps: TimedInputs
                if Self.stepTable.contains(where: { node[$0.key] != nil }) {
                    let (spec, _) = try ActionReader.findSpec(of: node, in: Self.stepTable, common: [], otherKeys: [])
                    steps = try spec.read(reader, node.required(spec.key), node, scope)
                } else {
                    steps = (
                        [
                            (
                                .zero,
                                .action(
                                    try actionReader.action(node, scope: scope, otherKeys: Self.stepTable.map(\.key)))
                            )
                        ], .zero
                    )
                }
                script.steps += steps.inputs.map {
                    Script.Step(time: script.duration + $0.0, input: $0.1, location: node.location)
                }
                let start = script.duration
                script.duration += steps.duration
                guard script.duration.seconds <= 1e9 else { throw node.error("a script lasts 30 years at most") }
                guard !steps.inputs.isEmpty else { return }
                script.lines.append(Script.Line(start: start, end: script.duration, text: node.flowText))
            }
        }
        return script
    }
}
