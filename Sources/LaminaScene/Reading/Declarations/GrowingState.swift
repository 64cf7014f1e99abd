// State that is declared as `{value, rate}` is a number that grows. With `plain: true` it is a mapping like any other.
extension YAMLNode.Entry {
    private static let optionKeys: Set<String> = ["value", "rate", "motion", "range", "step"]

    /// The formula by which the state that this entry declares grows, if it does.
    var rate: YAMLNode? { Self.rate(in: value) }

    /// The mapping that this entry declares without its `plain: true`, if it has that mark.
    var plainMapping: YAMLNode? {
        guard Bool(yaml: value["plain"]?.text) == true else { return nil }
        let fields = value.keeping { $0 != "plain" }
        return Self.rate(in: fields) == nil ? nil : fields
    }

    private static func rate(in node: YAMLNode) -> YAMLNode? {
        let hasOnlyOptions = node.entries?.allSatisfy { optionKeys.contains($0.key) } == true
        return hasOnlyOptions && node["value"] != nil ? node["rate"] : nil
    }

    /// Makes an error whose fix marks this declaration as a plain mapping.
    func errorWithPlainFix(_ message: String, at place: Location) -> Diagnostic {
        let mend = "To keep '\(key)' a mapping, add 'plain: true' to it on line \(location.line)."
        var error = Diagnostic(message, at: place, mend: mend)
        error.attachedFix = Fix(adding: "plain", "true", toMappingAt: value.location)
        return error
    }
}

extension Globals {
    /// Throws if an expression that is used as a mapping is a number that grows.
    func refuseMappingUse(of expression: Expression, at place: Location) throws(Diagnostic) {
        if case .input(.variable(let variable)) = expression.operation { try refuseMappingUse(of: variable, at: place) }
    }

    func refuseMappingUse(of variable: VariableReference, at place: Location) throws(Diagnostic) {
        guard let entry = growingState[variable] else { return }
        throw entry.errorWithPlainFix("'\(entry.key)' is a number that grows by its 'rate', not a mapping", at: place)
    }
}
