import LaminaModel

// State that is declared as `{value, rate}` is a number that changes continuously at that rate. With `plain: true` it
// is an ordinary mapping.
extension YAMLNode.Entry {
    private static let optionKeys: Set<String> = ["value", "rate", "motion", "range", "step"]

    /// The `rate` formula of the state that this entry declares, or nil if it has none.
    var rate: YAMLNode? { Self.rate(in: value) }

    /// The entry's mapping without `plain: true`, if that key is what stops it from declaring a rate. Otherwise nil.
    var plainMapping: YAMLNode? {
        guard Bool(yaml: value["plain"]?.text) == true else { return nil }
        let fields = value.keeping { $0 != "plain" }
        return Self.rate(in: fields) == nil ? nil : fields
    }

    private static func rate(in node: YAMLNode) -> YAMLNode? {
        let hasOnlyOptions = node.entries?.allSatisfy { optionKeys.contains($0.key) } == true
        return hasOnlyOptions && node["value"] != nil ? node["rate"] : nil
    }

    /// Makes an error whose fix-it adds `plain: true` to this declaration.
    func errorWithPlainFix(_ message: String, at useLocation: Location) -> Diagnostic {
        let hint = "To keep '\(key)' a mapping, add 'plain: true' to it on line \(location.line)."
        var error = Diagnostic(message, at: useLocation, hint: hint)
        error.attachedFix = FixIt(adding: "plain", "true", toMappingAt: value.location)
        return error
    }
}

extension LoadContext {
    /// Throws if an expression that is used as a mapping reads a state variable that has a `rate`.
    func rejectRateStateAsMapping(of expression: Expression, at useLocation: Location) throws(Diagnostic) {
        if case .input(.variable(let variable)) = expression.operation {
            try rejectRateStateAsMapping(of: variable, at: useLocation)
        }
    }

    func rejectRateStateAsMapping(of variable: VariableReference, at useLocation: Location) throws(Diagnostic) {
        guard let entry = rateState[variable] else { return }
        throw entry.errorWithPlainFix(
            "'\(entry.key)' is a number that grows by its 'rate', not a mapping", at: useLocation)
    }
}
