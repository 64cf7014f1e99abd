import LaminaGraphics

extension SceneReader {
    /// What a step does, each input with its time from the step's start, and how long the step takes.
    typealias Steps = (inputs: [(Time, Script.Input)], duration: Time)

    private static let tapLength: Time = Time(milliseconds: 100)

    static let stepTable: [Verb<Steps>] = [
        Verb(key: "wait", companions: []) { _, value, _, scope in ([], try duration(value, scope: scope)) },
        pressVerb("tap", hold: tapLength),
        pressVerb("longPress", hold: Time(milliseconds: 600)),
        Verb(key: "doubleTap", companions: []) { reader, value, _, scope in
            let press = Script.Input.press(try reader.target(value, scope: scope), hold: tapLength)
            return ([(.zero, press), (tapLength + tapLength, press)], Time(milliseconds: 300))
        },
        Verb(key: "drag", companions: []) { reader, value, _, scope in
            try value.allow(["from", "to", "duration", "hold"], in: "a drag")
            let travel = try value["duration"].map { try duration($0, scope: scope) } ?? Time(milliseconds: 300)
            let hold = try value["hold"].map { try duration($0, scope: scope) } ?? .zero
            guard travel.seconds <= 3600 else { throw value.error("a drag lasts an hour at most") }
            let (from, to) = (
                try reader.target(required("from", in: value), scope: scope),
                try reader.target(required("to", in: value), scope: scope)
            )
            return ([(.zero, .drag(from: from, to: to, duration: travel, hold: hold))], travel + hold)
        },
        Verb(key: "swipe", companions: ["at"]) { reader, value, entry, scope in
            guard let index = try scope.choice(value, among: Direction.allCases.map(\.rawValue)).constantValue else {
                throw value.error("a swipe's direction is fixed")
            }
            let target = try reader.target(entry["at"], scope: scope)
            return (
                [(.zero, .swipe(target, by: Direction.allCases[Int(index)].vector * 120, duration: tapLength))],
                tapLength
            )
        },
        Verb(key: "hover", companions: []) { reader, value, _, scope in
            ([(.zero, .hover(value.text == "none" ? nil : try reader.target(value, scope: scope)))], .zero)
        },
        Verb(key: "wheel", companions: ["at"]) { reader, value, entry, scope in
            let parts = value.items == nil ? [value] : try scope.fixedList(value, count: 2, "[x, y]")
            let amounts = try parts.map { try scope.constant($0, "a turn of the wheel").clamped(-1e7, 1e7) }
            return (
                [
                    (
                        .zero,
                        .wheel(
                            try reader.target(entry["at"], scope: scope),
                            by: amounts.count == 1 ? Point(0, amounts[0]) : Point(amounts))
                    )
                ], .zero
            )
        },
        Verb(key: "key", companions: []) { _, value, _, _ in ([(.zero, .key(try KeyName.checked(value)))], .zero) },
        Verb(key: "expect", companions: []) { _, value, _, scope in
            ([(.zero, .expect(try scope.expression(value, .boolean), text: value.text ?? ""))], .zero)
        },
    ]

    private static func pressVerb(_ key: String, hold standard: Time) -> Verb<Steps> {
        Verb(key: key, companions: ["hold"]) { reader, value, entry, scope in
            let hold = try entry["hold"].map { try duration($0, scope: scope) } ?? standard
            return ([(.zero, .press(try reader.target(value, scope: scope), hold: hold))], hold)
        }
    }

    private static func duration(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Time {
        let seconds = try scope.constant(node, "a step's length")
        guard seconds >= 0, seconds <= 1e8 else {
            throw node.error("a step takes from no time to three years, not \(seconds.formatted)s")
        }
        return Time(seconds: seconds)
    }

    /// With no node, the middle of the scene.
    private func target(_ node: YAMLNode?, scope: Scope) throws(Diagnostic) -> Script.Target {
        guard let node else {
            let location = Location(file: BuiltInFiles.transitions)
            return .point(Expression(globals.size.x / 2, at: location), Expression(globals.size.y / 2, at: location))
        }
        guard node.items != nil else { return .address(try address(node, scope: scope)) }
        let parts = try scope.fixedList(node, count: 2, "an address or [x, y]")
        return .point(
            try scope.expression(parts[0], .number, base: .own(0)),
            try scope.expression(parts[1], .number, base: .own(1)))
    }

    func script(_ entry: YAMLNode.Entry) -> Script {
        var script = Script(name: entry.key)
        let scope = scope.at(depth: 0)
        // What a script reads of the time does not keep the scene moving.
        let readsTime = globals.readsTime
        defer { globals.readsTime = readsTime }
        if entry.key == "none" {
            report(Diagnostic("'none' stands for no script, so it cannot name one", at: entry.location))
        }
        for node in attempt({ try entry.value.list("steps") }) ?? [] {
            attempt {
                let steps: Steps
                if Self.stepTable.contains(where: { node[$0.key] != nil }) {
                    let (verb, _) = try Self.verb(of: node, in: Self.stepTable, common: [], otherKeys: [])
                    steps = try verb.read(self, Self.required(verb.key, in: node), node, scope)
                } else {
                    steps = (
                        [(.zero, .action(try action(node, scope: scope, otherKeys: Self.stepTable.map(\.key))))], .zero
                    )
                }
                script.steps += steps.inputs.map {
                    Script.Step(time: script.duration + $0.0, input: $0.1, location: node.location)
                }
                script.duration += steps.duration
            }
        }
        return script
    }
}
