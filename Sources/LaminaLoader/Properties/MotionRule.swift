import LaminaModel

/// One entry of a `motion`: a timing, and the properties and the condition to which it is restricted.
struct MotionRule {
    let timing: TimingTemplate
    var only: PropertySet?
    /// The condition, with words for it.
    var condition: (test: Expression, label: String)?

    /// Returns the rule for when `test` holds as well.
    func restricted(to test: Expression, label: String) throws(Diagnostic) -> MotionRule {
        var rule = self
        rule.condition = (test, label)
        if let condition {
            rule.condition?.test = try .make(.and, [test, condition.test], type: .boolean, at: test.location)
        }
        return rule
    }
}

extension [MotionRule] {
    /// Returns the timing that the rules give a property, or `fallback` where none applies. A rule that names the
    /// property wins over one for all properties. Among equals, the later wins.
    func timing(for property: Property?, over fallback: TimingTemplate? = nil) -> TimingTemplate? {
        var result = fallback
        func apply(_ rule: MotionRule) {
            guard let (test, label) = rule.condition else { return result = rule.timing }
            let choice = TimingChoice(condition: test, label: label, timing: rule.timing, otherwise: result)
            result = TimingTemplate(easing: .conditional(choice))
        }
        for rule in self where rule.only == nil { apply(rule) }
        for rule in self where property.map({ rule.only?.contains($0) }) == true { apply(rule) }
        return result
    }
}
