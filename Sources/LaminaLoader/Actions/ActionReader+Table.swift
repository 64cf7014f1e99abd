import LaminaGraphics
import LaminaModel

extension ActionReader {
    private static let animationModeKeys: [String] = TimingReader.keys + ["instant"]

    /// Every action of the scene format, with its keys, its line of documentation and its parser.
    static let actionTable: [ActionSpec<Action.Effect>] = [
        ActionSpec(
            "set", .names(.anything), beside: animationModeKeys,
            "Changes state, or a part such as `item.done`, reading all values first. A timing animates what has no `motion`; `instant: true` animates nothing."
        ) { reader, value, entry, scope in
            let assignments = try value.mapping("the values to set").map { item in
                let (target, type) = try reader.actionReader.target(
                    named: YAMLNode(.scalar(item.key), at: item.location), scope: scope)
                if target.path.isEmpty, item.value["value"] != nil || item.value["rate"] != nil {
                    try scope.loadContext.rejectRateStateAsMapping(of: target.variable, at: item.value.location)
                }
                if type == .text,
                    ["+", "-", "*", "/"].contains(where: { item.value.text?.hasPrefix("\(item.key) \($0) ") == true })
                {
                    let hint = "For a number, declare it without quotes. For a formula in text, write ${…}."
                    reader.report(
                        Diagnostic(
                            "'\(item.key)' is text, so this is not worked out", at: item.value.location, hint: hint,
                            severity: .warning))
                }
                let allowed = scope.loadContext.declaredState[target.variable]?.allowedValues ?? []
                let new = try scope.value(item.value, declaredAs: type)
                return Action.Assignment(
                    target: target, type: type,
                    value: try new.restricted(to: target.path.isEmpty ? allowed : [], at: item.value.location))
            }
            return .set(assignments, try animationMode(in: entry, scope: scope))
        },
        listEditSpec("insert", ["value", "at"], "Puts `value` into a list in state, at the place `at` or the end.") {
            entry, element, scope in
            .insert(
                try scope.value(entry.required("value"), declaredAs: element),
                at: try number("at", in: entry, scope: scope))
        },
        listEditSpec("remove", ["at"], "Takes the item at the place `at` out of a list in state.") { entry, _, scope in
            .remove(at: try scope.expression(entry.required("at"), .number))
        },
        listEditSpec("move", ["from", "to"], "Moves an item of a list in state `from` one place `to` another.") {
            entry, _, scope in
            .move(
                from: try scope.expression(entry.required("from"), .number),
                to: try scope.expression(entry.required("to"), .number))
        },
        navigationSpec(
            .push, ["with", "transition", "follow"],
            "Puts a screen on the stack: `with` its props, by a `transition`, `in` the stack of that address. With `follow: up`, a finger that is down drives it that way."
        ),
        navigationSpec(
            .present, ["with", "transition", "follow"],
            "Shows a screen as a modal with a stack of its own, using `sheet` by default."),
        navigationSpec(.replace, ["with", "transition"], "Puts a screen in the place of the top one."),
        navigationSpec(.popTo, [], "Goes back to a screen in the stack."),
        navigationSpec(.pop, ["follow"], "Goes back one screen, by the transition that pushed it."),
        navigationSpec(.dismiss, ["follow"], "Closes the modal."),
        ActionSpec(
            "play", .value,
            "Starts the sequences, animations and emitters of a name: those in the nearest instance or copy that has any, else all."
        ) { reader, value, _, scope in
            .play(try reader.actionReader.animationName(value, scope: scope))
        },
        ActionSpec(
            "wait", beside: ["name"],
            "Delays the remaining actions in the list. A later wait with the same `name` replaces it."
        ) {
            reader, value, entry, scope in
            let length = try scope.timeSpan(value)
            let name = try entry["name"].map(scope.text)
            scope.loadContext.index?.declare(.animation, named: name)
            for outcome in name?.outcomes ?? [] {
                if let text = outcome.constantText {
                    reader.animationNames.insert(text)
                } else {
                    reader.hasDynamicAnimationNames = true
                }
            }
            return .wait(length, name: name)
        },
        ActionSpec("stop", .value, "Ends what `play` has started, or cancels the wait with that name.") {
            reader, value, _, scope in
            .stop(try reader.actionReader.animationName(value, scope: scope))
        },
        ActionSpec(
            "emit", beside: ["value"], "Sends one of a component's `events` to the layer that uses it, with a `value`."
        ) {
            _, value, entry, scope in
            let name = try value.name(of: "an event")
            guard let event = scope.instance?.events[name] else {
                let eventNames = scope.instance?.events.keys.sorted() ?? []
                throw value.error(
                    "this component has no event '\(name)'",
                    hint: Suggestion.hint(for: name, among: eventNames) ?? "Declare it under the component's 'events'.")
            }
            scope.loadContext.index?.use(Symbol(.event, name, origin: event.value.location), at: value.location)
            let payload = try entry["value"].map { try scope.value($0, declaredAs: event.value.type) } ?? event.value
            return .emit(
                Action.Assignment(
                    target: Action.LValue(variable: event.target), type: event.value.type, value: payload),
                event.actions)
        },
        ActionSpec(
            "scrollTo", beside: ["x", "y", "page"] + animationModeKeys,
            "Scrolls a scroller to `x`, `y` or a `page`, or brings a layer inside one to the start."
        ) { reader, value, entry, scope in
            .scrollTo(
                try reader.actionReader.address(value, scope: scope), x: try number("x", in: entry, scope: scope),
                y: try number("y", in: entry, scope: scope),
                page: try number("page", in: entry, scope: scope), try animationMode(in: entry, scope: scope))
        },
        ActionSpec(
            "zoomTo", beside: ["scale", "x", "y"] + animationModeKeys,
            "Zooms a scroller to `scale`, about its middle or its point `x`, `y`."
        ) {
            reader, value, entry, scope in
            .zoomTo(
                try reader.actionReader.address(value, scope: scope),
                scale: try scope.expression(entry.required("scale"), .number),
                x: try number("x", in: entry, scope: scope), y: try number("y", in: entry, scope: scope),
                try animationMode(in: entry, scope: scope))
        },
        ActionSpec(
            "camera", .oneOrMany(.value), beside: ["scale"] + animationModeKeys,
            "Moves the view of `render` and `export` to an address, to `[x, y, width, height]` or to `none`. That fills it, unless `scale` is given."
        ) { reader, value, entry, scope in
            reader.firstCamera = reader.firstCamera ?? value.location
            var target: [Expression] = []
            if value.items != nil {
                target = try scope.fixedList(value, count: 4, "[x, y, width, height]").map {
                    try scope.expression($0, .number)
                }
            } else if value.text != "none" {
                target = [try reader.actionReader.address(value, scope: scope)]
            }
            let scale = try number("scale", in: entry, scope: scope)
            if let scale, let factor = scale.constantValue, !(1...100).contains(factor) {
                throw Diagnostic(
                    "a camera's scale is from 1 to 100, as its view stays inside the scene", at: scale.location)
            }
            return .camera(target, scale: scale, try animationMode(in: entry, scope: scope))
        },
        ActionSpec("focus", .value, "Gives the focus to the field at, or inside, an address, or to `none`.") {
            reader, value, _, scope in
            .focus(value.text == "none" ? nil : try reader.actionReader.address(value, scope: scope))
        },
        ActionSpec("type", .value, "Puts text into the field that has the focus.") { _, value, _, scope in
            .type(try scope.text(value))
        },
        ActionSpec("sendKey", .value, "Presses a key, as a keyboard on the screen does.") { _, value, _, _ in
            .sendKey(try KeyName.validated(value))
        },
        ActionSpec(
            "dragTo", beside: ["x", "y"] + animationModeKeys,
            "Sends a layer that can be dragged to the offset `x`, `y`."
        ) {
            reader, value, entry, scope in
            .dragTo(
                try reader.actionReader.address(value, scope: scope), x: try number("x", in: entry, scope: scope),
                y: try number("y", in: entry, scope: scope),
                try animationMode(in: entry, scope: scope))
        },
    ]

    /// Makes the spec of an action that edits a list in state. `edit` is given the action's mapping and the list's
    /// element type.
    private static func listEditSpec(
        _ key: String, _ companionKeys: [String], _ summary: String,
        _ edit: @escaping @Sendable (YAMLNode, ValueType, Scope) throws -> Action.ListEdit
    ) -> ActionSpec<Action.Effect> {
        ActionSpec(key, beside: companionKeys + animationModeKeys, summary) { reader, value, entry, scope in
            let (target, type) = try reader.actionReader.target(named: value, scope: scope)
            guard case .list(let element, _) = type else { throw value.error("expected a list, found \(type)") }
            return .edit(target, try edit(entry, element, scope), try animationMode(in: entry, scope: scope))
        }
    }

    private static func navigationSpec(_ verb: Action.Navigation.Verb, _ companionKeys: [String], _ summary: String)
        -> ActionSpec<Action.Effect>
    {
        ActionSpec(
            verb.rawValue, verb == .pop || verb == .dismiss ? .anything : .value, beside: companionKeys + ["in"],
            summary
        ) { reader, value, entry, scope in
            .navigate(try reader.actionReader.navigation(verb, value, entry: entry, scope: scope))
        }
    }
}
