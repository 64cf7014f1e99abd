import LaminaModel

extension Scene {
    /// Warnings about unreachable screens and unused tokens. The scene must have been loaded with its tokens listed.
    package var lintWarnings: [Diagnostic] {
        let screens = unreachableScreens.map { name, template in
            Diagnostic(
                "nothing leads to the screen '\(name)'", at: template.location,
                hint: "Add 'push: \(name)' to a handler, or remove it.", severity: .warning)
        }
        // A file without layers is there to be imported.
        let unused = tokens.filter { $0.isUnused && !root.children.isEmpty }.map {
            Diagnostic("nothing uses the token '\($0.name)'", at: $0.location, severity: .warning)
        }
        return (screens + unused).sorted { $0.location.precedes($1.location) }
    }

    /// The screens that no navigation leads to. It is empty if a destination is computed, as that could be any screen.
    private var unreachableScreens: [String: LayerTemplate] {
        var pending = root.destinations
        for case .action(let action) in scripts.flatMap(\.steps).map(\.input) { pending += action.destinations }
        var unreached = screens
        while let destination = pending.popLast() {
            for outcome in destination.outcomes {
                guard let name = outcome.constantText else { return [:] }
                pending += unreached.removeValue(forKey: name)?.destinations ?? []
            }
        }
        return unreached
    }
}

extension LayerTemplate {
    /// The expressions that name the screens which this layer and its descendants can show.
    fileprivate var destinations: [Expression] {
        let first: [Expression] = bindingIndex(of: .stack).map { bindings[$0].components } ?? []
        let pushed: [Expression] = actions.flatMap(\.destinations)
        return first + pushed + children.flatMap(\.destinations)
    }
}

extension Action {
    fileprivate var destinations: [Expression] {
        guard case .navigate(let navigation) = effect, navigation.verb != .popTo, let screen = navigation.screen else {
            return nested.flatMap(\.destinations)
        }
        return [screen] + nested.flatMap(\.destinations)
    }
}
