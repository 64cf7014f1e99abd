import LaminaGraphics

extension ActionReader {
    private static let paceKeys: [String] = TimingReader.keys + ["instant"]

    static let actionTable: [Verb<Action.Effect>] = [
        Verb(
            "set", .names(.anything), beside: paceKeys,
            "Changes state, or a part such as `item.done`, reading all values first. A timing animates what has no `motion`; `instant: true` animates nothing."
        ) { reader, value, entry, scope in
            let assignments = try value.mapping("the values to set").map { item in
                let (target, type) = try reader.actionReader.target(
                    named: YAMLNode(.scalar(item.key), at: item.location), scope: scope)
                if target.path.isEmpty, item.value["value"] != nil || item.value["rate"] != nil {
                    try scope.globals.refuseMappingUse(of: target.variable, at: item.value.location)
                }
                if type == .text,
                    ["+", "-", "*", "/"].contains(where: { item.value.text?.hasPrefix("\(item.key) \($0) ") == true })
                {
                    let mend = "For a number, declare it without quotes. For a formula in text, write ${…}."
                    reader.report(
                        Diagnostic(
                            "'\(item.key)' is text, so this is not worked out", at: item.value.location, mend: mend,
                            severity: .warning))
                }
                return Action.Assignment(
                    target: target, type: type, value: try scope.value(item.value, declaredAs: type))
            }
            return .set(assignments, try pace(in: entry, scope: scope))
        },
        listVerb("insert", ["value", "at"], "Puts `value` into a list in state, at the place `at` or the end.") {
            entry, element, scope in
            .insert(
                try scope.value(entry.required("value"), declaredAs: element),
                at: try number("at", in: entry, scope: scope))
        },
        listVerb("remove", ["at"], "Takes the item at the place `at` out of a list in state.") { entry, _, scope in
            .remove(at: try scope.expression(entry.required("at"), .number))
        },
        listVerb("move", ["from", "to"], "Moves an item of a list in state `from` one place `to` another.") {
            entry, _, scope in
            .move(
                from: try scope.expression(entry.required("from"), .number),
                to: try scope.expression(entry.required("to"), .number))
        },
        navigationVerb(
            .push, ["with", "transition", "follow"],
            "Puts a screen on the stack: `with` its props, by a `transition`, `in` the stack of that address. With `follow: up`, a finger that is down drives it that way."
        ),
        navigationVerb(
            .present, ["with", "transition", "follow"],
            "Shows a screen as a modal with a stack of its own, by `sheet` unless told."),
        navigationVerb(.replace, ["with", "transition"], "Puts a screen in the place of the top one."),
        navigationVerb(.popTo, [], "Goes back to a screen in the stack."),
        navigationVerb(.pop, ["follow"], "Goes back one screen, by the transition that pushed it."),
        navigationVerb(.dismiss, ["follow"], "Closes the modal."),
        Verb(
            "play", .value,
            "Starts the sequences, animations and emitters of a name: those in the nearest instance or copy that has any, else all."
        ) { reader, value, _, scope in
            .play(try reader.actionReader.animationName(value, scope: scope))
        },
        Verb(
            "wait", beside: ["name"],
            "The rest of its list runs that much later. A later wait of the same `name` takes its place."
        ) {
            reader, value, entry, scope in
            let length = try scope.length(value)
            let name = try entry["name"].map(scope.text)
            scope.globals.index?.declare(.animation, named: name)
            for outcome in name?.outcomes ?? [] {
                if let text = outcome.constantText {
                    reader.animationNames.insert(text)
                } else {
                    reader.hasDynamicNames = true
                }
            }
            return .wait(length, name: name)
        },
        Verb("stop", .value, "Ends what `play` has started, or calls off the wait of that name.") {
            reader, value, _, scope in
            .stop(try reader.actionReader.animationName(value, scope: scope))
        },
        Verb("emit", beside: ["value"], "Sends one of a component's `events` to its user, with a `value`.") {
            _, value, entry, scope in
            let name = try value.name(of: "an event")
            guard let event = scope.instance?.events[name] else {
                let known = scope.instance?.events.keys.sorted() ?? []
                throw value.error(
                    "this component has no event '\(name)'",
                    mend: Suggestion.mend(for: name, among: known) ?? "Declare it under the component's 'events'.")
            }
            scope.globals.index?.use(Symbol(.event, name, origin: event.value.location), at: value.location)
            let sent = try entry["value"].map { try scope.value($0, declaredAs: event.value.type) } ?? event.value
            return .emit(
                Action.Assignment(target: Action.Place(variable: event.target), type: event.value.type, value: sent),
                event.actions)
        },
        Verb(
            "scrollTo", beside: ["x", "y", "page"] + paceKeys,
            "Scrolls a scroller to `x`, `y` or a `page`, or brings a layer inside one to the start."
        ) { reader, value, entry, scope in
            .scrollTo(
                try reader.actionReader.address(value, scope: scope), x: try number("x", in: entry, scope: scope),
                y: try number("y", in: entry, scope: scope),
                page: try number("page", in: entry, scope: scope), try pace(in: entry, scope: scope))
        },
        Verb(
            "zoomTo", beside: ["scale", "x", "y"] + paceKeys,
            "Zooms a scroller to `scale`, about its middle or its point `x`, `y`."
        ) {
            reader, value, entry, scope in
            .zoomTo(
                try reader.actionReader.address(value, scope: scope),
                scale: try scope.expression(entry.required("scale"), .number),
                x: try number("x", in: entry, scope: scope), y: try number("y", in: entry, scope: scope),
                try pace(in: entry, scope: scope))
        },
        Verb("focus", .value, "Gives the focus to the field at, or inside, an address, or to `none`.") {
            reader, value, _, scope in
            .focus(value.text == "none" ? nil : try reader.actionReader.address(value, scope: scope))
        },
        Verb("type", .value, "Puts text into the field that has the focus.") { _, value, _, scope in
            .type(try scope.text(value))
        },
        Verb("sendKey", .value, "Presses a key, as a keyboard on the screen does.") { _, value, _, _ in
            .sendKey(try KeyName.checked(value))
        },
        Verb("dragTo", beside: ["x", "y"] + paceKeys, "Sends a layer that can be dragged to the offset `x`, `y`.") {
            reader, value, entry, scope in
            .dragTo(
                try reader.actionReader.address(value, scope: scope), x: try number("x", in: entry, scope: scope),
                y: try number("y", in: entry, scope: scope),
                try pace(in: entry, scope: scope))
        },
    ]

    private static func listVerb(
        _ key: String, _ companions: [String], _ summary: String,
        _ edit: @escaping @Sendable (YAMLNode, ValueType, Scope) throws -> Action.ListEdit
    ) -> Verb<Action.Effect> {
        Verb(key, beside: companions + paceKeys, summary) { reader, value, entry, scope in
            let (target, type) = try reader.actionReader.target(named: value, scope: scope)
            guard case .list(let element, _) = type else { throw value.error("expected a list, found \(type)") }
            return .edit(target, try edit(entry, element, scope), try pace(in: entry, scope: scope))
        }
    }

    private static func navigationVerb(_ verb: Action.Navigation.Verb, _ companions: [String], _ summary: String)
        -> Verb<Action.Effect>
    {
        Verb(verb.rawValue, verb == .pop || verb == .dismiss ? .anything : .value, beside: companions + ["in"], summary)
        { reader, value, entry, scope in
            .navigate(try reader.actionReader.navigation(verb, value, entry: entry, scope: scope))
        }
    }
}
