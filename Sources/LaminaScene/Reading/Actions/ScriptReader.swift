import LaminaGraphics

/// Reads the steps of scripts, and lays them out in time.
struct ScriptReader: ReaderPart {
    let reader: SceneReader

    /// What a step does, each input with its time from the step's start, and how long the step takes.
    typealias Steps = (inputs: [(Time, Script.Input)], duration: Time)

    private static let tapLength: Time = Time(milliseconds: 100)

    static let stepTable: [Verb<Steps>] = [
        Verb("wait", .value, "Lets that much time pass.") { _, value, _, scope in
            ([], try duration(value, scope: scope))
        },
        pressVerb(
            "tap", hold: tapLength,
            "Presses an address or `[x, y]` for 0.1 s, or for `hold`. `at` is the place in the layer, and `cancel: true` calls the press off."
        ),
        pressVerb("longPress", hold: Time(milliseconds: 600), "The same for 0.6 s."),
        Verb("doubleTap", .values, beside: ["at"], "Taps twice, in 0.3 s.") { reader, value, entry, scope in
            let down = Script.Input.down(try reader.scriptReader.target(value, at: entry["at"], scope: scope))
            let inputs = [down, .lift(isCancelled: false), down, .lift(isCancelled: false)]
            return (inputs.enumerated().map { (Time(flicks: $0 * tapLength.flicks), $1) }, Time(milliseconds: 300))
        },
        Verb("drag", .keys(.drag), "Presses, moves and lifts.") { reader, value, _, scope in
            try reader.scriptReader.drag(value, scope: scope)
        },
        Verb(
            "swipe", .words(Direction.allCases.map(\.rawValue)), beside: ["at"],
            "Moves 120 points in 0.1 s, from the target `at` or the middle."
        ) { reader, value, entry, scope in
            guard let index = try scope.choice(value, among: Direction.allCases.map(\.rawValue)).constantValue else {
                throw value.error("a swipe's direction is fixed")
            }
            let target = try reader.scriptReader.target(entry["at"], scope: scope)
            return (
                [(.zero, .swipe(target, by: Direction.allCases[Int(index)].vector * 120, duration: tapLength))],
                tapLength
            )
        },
        Verb("pinch", .keys(.pinch), "Puts two fingers down, moves them and lifts them.") { reader, value, _, scope in
            try reader.scriptReader.pinch(value, scope: scope)
        },
        Verb("type", beside: ["instant"], "Types into the field that has the focus: 80 ms a character, or `instant`.") {
            _, value, entry, scope in
            guard let text = try scope.text(value).constantText, text.utf8.count <= Limits.textLength else {
                throw value.error("a script types fixed text, of \(Limits.textLength.grouped) bytes at most")
            }
            guard try !scope.flag(entry["instant"], "'instant'") else {
                return ([(.zero, .type(text, needsField: false))], .zero)
            }
            guard text.count <= Limits.pieces else {
                throw value.error(
                    "a step types \(Limits.pieces.grouped) characters at most", mend: "Add 'instant: true'.")
            }
            let inputs = text.enumerated().map { place, character -> (Time, Script.Input) in
                (
                    Time(milliseconds: 80 * place),
                    character.isNewline ? .key("enter") : .type(String(character), needsField: true)
                )
            }
            return (inputs, Time(milliseconds: 80 * inputs.count))
        },
        Verb("hover", .values, beside: ["at"], "Rests the pointer on a target, or on `none`.") {
            reader, value, entry, scope in
            (
                [
                    (
                        .zero,
                        .hover(
                            value.text == "none"
                                ? nil : try reader.scriptReader.target(value, at: entry["at"], scope: scope))
                    )
                ],
                .zero
            )
        },
        Verb(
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
        Verb("key", .value, "Presses a key.") { _, value, _, _ in ([(.zero, .key(try KeyName.checked(value)))], .zero)
        },
        Verb(
            "knob", beside: ["of", "to"], "Sets that state of the screen or the instance `of` to the plain value `to`."
        ) { reader, value, entry, scope in
            let holder = try reader.actionReader.address(entry.required("of"), scope: scope).constantText
            guard let holder, let new = try scope.declaration(entry.required("to")).constant else {
                throw entry.error("a knob's 'of' and 'to' cannot change while the scene runs")
            }
            return ([(.zero, .knob(try value.name(of: "a state"), new.plain(isDark: false), of: holder))], .zero)
        },
        Verb("expect", .value, "Fails the run unless the condition holds. It can read any layer.") {
            _, value, _, scope in
            (
                [
                    (
                        .zero,
                        .expect(
                            try scope.expression(value, .boolean).pointing(at: value.location), text: value.text ?? "")
                    )
                ], .zero
            )
        },
        Verb("snapshot", .value, "Has `lamina test` compare this instant with the stored picture of that name.") {
            _, value, _, _ in
            let name = try value.name(of: "a snapshot")
            guard !name.utf8.contains(where: { $0 == UInt8(ascii: "/") || $0 < 32 }), !name.hasPrefix(".") else {
                throw value.error("a snapshot's name is that of its file, so it has no '/' and no '.' in front")
            }
            return ([(.zero, .snapshot(name))], .zero)
        },
    ]

    private static func pressVerb(_ key: String, hold standard: Time, _ summary: String) -> Verb<Steps> {
        Verb(key, .values, beside: ["at", "hold", "cancel"], summary) { reader, value, entry, scope in
            let hold = try entry["hold"].map { try duration($0, scope: scope) } ?? standard
            let target = try reader.scriptReader.target(value, at: entry["at"], scope: scope)
            return ([(.zero, .down(target)), (hold, try lift(entry, scope: scope))], hold)
        }
    }

    private static func lift(_ entry: YAMLNode, scope: Scope) throws(Diagnostic) -> Script.Input {
        .lift(isCancelled: try scope.flag(entry["cancel"], "'cancel'"))
    }

    private func drag(_ node: YAMLNode, scope: Scope) throws -> Steps {
        try node.allow(.drag)
        let from = try target(node.required("from"), at: node["at"], scope: scope)
        let hold = try node["hold"].map { try Self.duration($0, scope: scope) } ?? .zero
        guard let path = node["path"] else {
            if let cancel = node["cancel"] { throw cancel.error("only a drag with a 'path' can be cancelled") }
            let travel = try node["duration"].map { try Self.duration($0, scope: scope) } ?? Time(milliseconds: 300)
            guard travel.seconds <= 3600 else { throw node.error("a drag lasts an hour at most") }
            if let other = node["to"], node["by"] != nil { throw other.error("a drag has either 'to' or 'by'") }
            let destination: Script.Destination =
                try node["by"].map { .by(try Self.travel($0, scope: scope)) }
                ?? .to(target(node.required("to"), scope: scope))
            var curve = Curve.linear
            if node["curve"] != nil {
                guard
                    case .fixed(let timing) = try scope.timingReader.timing(in: node.keeping { $0 == "curve" })?.easing,
                    case .curve(let own) = timing.easing
                else { throw node.error("a drag's curve cannot change while the scene runs") }
                curve = own
            }
            return (
                [(.zero, .drag(from: from, destination, curve: curve, duration: travel, hold: hold))], travel + hold
            )
        }
        if let other = node["to"] ?? node["duration"] ?? node["by"] ?? node["curve"] {
            throw other.error("a drag has either a 'path', or 'to' and 'duration'")
        }
        var steps: Steps = ([(.zero, .down(from))], .zero)
        for item in try path.list("moves") {
            let parts = try scope.fixedList(item, count: 3, "[time, x, y]")
            let travel = try parts[1...].map { try scope.constant($0, "a move").clamped(-1e9, 1e9) }
            steps.duration += try Self.duration(parts[0], scope: scope)
            steps.inputs.append((steps.duration, .move(x: travel[0], y: travel[1])))
        }
        steps.duration += hold
        steps.inputs.append((steps.duration, try Self.lift(node, scope: scope)))
        return steps
    }

    private static func travel(_ node: YAMLNode, scope: Scope) throws -> Point {
        Point(
            try scope.fixedList(node, count: 2, "[dx, dy]").map { try scope.constant($0, "a move").clamped(-1e9, 1e9) })
    }

    private func pinch(_ node: YAMLNode, scope: Scope) throws -> Steps {
        try node.allow(.pinch)
        func fingers(_ center: Point, scale: YAMLNode?, degrees: YAMLNode?) throws -> Script.Fingers {
            let factor = try scale.map { try scope.constant($0, "a pinch") } ?? 1
            guard (0.001...1000).contains(factor) else {
                throw (scale ?? node).error("a pinch's scale lies from 0.001 to 1,000")
            }
            let turn = try degrees.map { try scope.constant($0, "a pinch").clamped(-1e6, 1e6) } ?? 0
            return Script.Fingers(center: center, scale: factor, degrees: turn)
        }
        let hold = try node["hold"].map { try Self.duration($0, scope: scope) } ?? .zero
        guard let path = node["path"] else {
            let travel = try node["duration"].map { try Self.duration($0, scope: scope) } ?? Time(milliseconds: 300)
            guard travel.seconds <= 3600 else { throw node.error("a pinch lasts an hour at most") }
            let shift = try node["by"].map { try Self.travel($0, scope: scope) } ?? .zero
            let end = try fingers(shift, scale: node["scale"], degrees: node["rotate"])
            return (
                [(.zero, .pinch(try target(node["at"], scope: scope), end: end, duration: travel, hold: hold))],
                travel + hold
            )
        }
        try node.allow(["path", "hold"], in: "a pinch with a 'path'")
        var steps: Steps = ([], .zero)
        for item in try path.list("moves") {
            let parts = try scope.fixedList(item, count: 5, "[time, x, y, scale, degrees]")
            let center = try Self.travel(YAMLNode(.sequence(Array(parts[1...2])), at: item.location), scope: scope)
            steps.duration += try Self.duration(parts[0], scope: scope)
            steps.inputs.append((steps.duration, .fingers(try fingers(center, scale: parts[3], degrees: parts[4]))))
        }
        steps.duration += hold
        steps.inputs.append((steps.duration, .lift(isCancelled: false)))
        return steps
    }

    private func spot(_ node: YAMLNode?, scope: Scope) throws(Diagnostic) -> Script.Spot {
        guard let node else { return .center }
        var spot = Script.Spot(percent: .zero)
        for (axis, part) in try scope.fixedList(node, count: 2, "[x, y] in the layer").enumerated() {
            guard let (number, unit) = part.text.flatMap(Lexer.wholeNumber), abs(number) <= 1e9 else {
                throw part.error("expected points or a percentage, found \(part.summary)")
            }
            if let unit, unit == .percent {
                spot.share[axis] = number * unit.factor
            } else {
                spot.offset[axis] = number
            }
        }
        return spot
    }

    private static func duration(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Time {
        let seconds = try scope.constant(node, "a step's length")
        guard seconds >= 0, seconds <= 1e8 else {
            throw node.error("a step takes from no time to three years, not \(seconds.formatted)s")
        }
        return Time(seconds: seconds)
    }

    /// With no node, the middle of the scene.
    private func target(_ node: YAMLNode?, at place: YAMLNode? = nil, scope: Scope) throws(Diagnostic) -> Script.Target
    {
        guard let node else {
            let location = Location(file: BuiltInFiles.transitions.location.file)
            return .point(Expression(globals.size.x / 2, at: location), Expression(globals.size.y / 2, at: location))
        }
        guard node.items != nil else {
            return .address(try actionReader.address(node, scope: scope), try spot(place, scope: scope), fallback: nil)
        }
        if let place { throw place.error("'at' is a place in a layer, so it needs an address") }
        let parts = try scope.fixedList(node, count: 2, "an address or [x, y]")
        return .point(
            try scope.expression(parts[0], .number, base: .own(.horizontal)),
            try scope.expression(parts[1], .number, base: .own(.vertical)))
    }

    func script(_ entry: YAMLNode.Entry) -> Script {
        var script = Script(name: entry.key)
        var scope = reader.scope.at(depth: 0)
        scope.isInScript = true
        // What a script reads of the time does not keep the scene moving.
        let readsTime = globals.readsTime
        defer { globals.readsTime = readsTime }
        if entry.key == "none" {
            report(Diagnostic("'none' stands for no script, so it cannot name one", at: entry.location))
        }
        var weight = 0
        for node in attempt({ try entry.value.list("steps") }) ?? [] {
            weight += node.weight
            guard weight <= 4 * Limits.expansion else {
                report(node.error("this script is too long once aliases are expanded"))
                break
            }
            attempt {
                let steps: Steps
                if Self.stepTable.contains(where: { node[$0.key] != nil }) {
                    let (verb, _) = try ActionReader.verb(of: node, in: Self.stepTable, common: [], otherKeys: [])
                    steps = try verb.read(reader, node.required(verb.key), node, scope)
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
