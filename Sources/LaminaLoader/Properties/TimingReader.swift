import LaminaGraphics
import LaminaModel

/// Reads durations, curves and springs.
package struct TimingReader {
    package static let keys: [String] = SchemaSection.timingKeys.map(\.name)

    let scope: Scope

    /// Reads the timing keys of a mapping, or returns nil if it has none. `timing:` names a token, whose values the
    /// other keys override.
    func timing(in node: YAMLNode) throws(Diagnostic) -> TimingTemplate? {
        for key in ["timing", "spring", "curve"] {
            guard let value = node[key], let branches = try TimingBranches(value, scope: scope) else { continue }
            return try branches.rules { branch throws(Diagnostic) in
                [MotionRule(timing: try timingOrDefault(in: node.replacing(key, by: branch)))]
            }.timing(for: nil)
        }
        let inherited = try node["timing"].map { token throws(Diagnostic) in try scope.structure(token) }
        try inherited?.allow(Self.keys, in: "a timing")
        let ownsCurve = node["duration"] != nil || node["curve"] != nil
        let spring = node["spring"] ?? (ownsCurve ? nil : inherited?["spring"])
        let (duration, curve) =
            node["spring"] == nil
            ? (node["duration"] ?? inherited?["duration"], node["curve"] ?? inherited?["curve"])
            : (node["duration"], node["curve"])
        let delay = try (node["delay"] ?? inherited?["delay"]).map { delay throws(Diagnostic) in
            try scope.expression(delay, .number)
        }
        guard spring != nil || duration != nil || curve != nil || delay != nil else { return nil }
        for time in [duration, node["delay"]].compactMap(\.self) { scope.warnIfUnitlessDuration(time) }
        let easing: TimingTemplate.Easing
        let inputs: [Expression]
        if let spring {
            if let other = duration ?? curve {
                throw other.error(
                    "a spring takes the place of 'duration' and 'curve'",
                    hint: "To time a spring, write spring: {duration: 0.4s, bounce: 0.2}.")
            }
            (easing, inputs) = try self.spring(spring)
        } else {
            let seconds =
                try duration.map { duration throws(Diagnostic) in try scope.expression(duration, .number) }
                ?? Expression(0.25, at: node.location)
            let points = try self.curve(curve ?? YAMLNode(.scalar("ease"), at: node.location))
            easing = .curve(points, duration: seconds)
            inputs = points + [seconds]
        }
        var template = TimingTemplate(easing: easing, delay: nil)
        if inputs.allSatisfy(\.isConstant) {
            let context = ConstantContext()
            template.easing = .fixed(template.resolve(in: context))
            if let failure = context.failure { throw failure }
        }
        template.delay = delay
        return recordingSource(template, in: node)
    }

    /// Reads the timing keys of a mapping. The default is 0.25 seconds with the `ease` curve.
    func timingOrDefault(in node: YAMLNode) throws(Diagnostic) -> TimingTemplate {
        try timing(in: node)
            ?? recordingSource(TimingTemplate(easing: .fixed(Timing(curve: .ease, duration: 0.25))), in: node)
    }

    /// Expands the name of a token or a prop into its value. A preset name from `words` is returned unchanged.
    private func resolved(_ node: YAMLNode, unlessOneOf words: [String]) throws(Diagnostic) -> YAMLNode {
        guard let text = node.text else { return try scope.structure(node) }
        return !words.contains(text) && (scope.beginsWithName(node) || text.hasPrefix("${"))
            ? try scope.structure(node) : node
    }

    private func curve(_ node: YAMLNode) throws(Diagnostic) -> [Expression] {
        let names = Curve.named.map(\.name)
        var value = try resolved(node, unlessOneOf: names)
        // Design systems have a curve of their own by this name, which hides the built-in one.
        if node.text == "emphasized", scope.beginsWithName(node), let own = try? scope.structure(node), own.items != nil
        {
            value = own
        }
        try ForeignSyntax.rejectCubicBezier(value)
        guard value.items != nil else { return [try scope.choice(value, among: names)] }
        return try scope.fixedList(value, count: 4, "[x1, y1, x2, y2]").map { item throws(Diagnostic) in
            try scope.expression(item, .number)
        }
    }

    /// Reads a spring, and returns it with the expressions that it depends on.
    private func spring(_ node: YAMLNode) throws(Diagnostic) -> (TimingTemplate.Easing, [Expression]) {
        let names = Spring.named.map(\.name)
        let value = try resolved(node, unlessOneOf: names)
        guard value.entries != nil else {
            let choice = try scope.choice(value, among: names)
            return (.namedSpring(choice), [choice])
        }
        let forms = TimingTemplate.SpringForm.allCases
        try value.allow(.spring)
        let used = forms.filter { $0.parameters.contains { value[$0.key] != nil } }
        guard used.count <= 1 else {
            throw node.error(
                "this spring is given in two ways",
                hint: "Use {stiffness, damping, mass}, {response, dampingFraction} or {duration, bounce}.")
        }
        for time in [value["duration"], value["response"]].compactMap(\.self) { scope.warnIfUnitlessDuration(time) }
        let form = used.first ?? .physical
        let parts = try form.parameters.map { parameter throws(Diagnostic) in
            try value[parameter.key].map { part throws(Diagnostic) in try scope.expression(part, .number) }
                ?? Expression(parameter.standard, at: node.location)
        }
        if form == .physical { warnIfOverdamped(parts, at: (value["damping"] ?? node).location) }
        return (.spring(form, parts), parts)
    }

    /// Reads the entries of `motion`, each with the properties that its `only` restricts it to.
    func motions(_ node: YAMLNode) throws(Diagnostic) -> [MotionRule] {
        if let word = node.text, !node.isBlank, !scope.beginsWithName(node), !word.hasPrefix("${") {
            throw node.error(
                "expected a timing, found \(node.summary)",
                hint: "Write {spring: snappy} or {duration: 0.3s, curve: easeOut}.")
        }
        if let branches = try TimingBranches(node, scope: scope) { return try branches.rules(motions) }
        let value = try scope.structure(node)
        guard let items = value.items else { return value.isBlank ? [] : [try motion(value)] }
        return try items.map { item throws(Diagnostic) -> [MotionRule] in
            if let branches = try TimingBranches(item, scope: scope) { return try branches.rules(motions) }
            return [try motion(scope.structure(item))]
        }.flatMap(\.self)
    }

    private func motion(_ entry: YAMLNode) throws(Diagnostic) -> MotionRule {
        try entry.allow(.motion)
        guard let keys = entry["only"] else { return MotionRule(timing: try timingOrDefault(in: entry)) }
        var only = PropertySet()
        for key in try (keys.text == nil ? scope.structure(keys) : keys).oneOrMany {
            let name = try scope.text(key).constantText ?? ""
            let properties = Property.all(under: name)
            guard !properties.isEmpty else {
                throw key.error(
                    "'\(name)' is not a property",
                    hint: Suggestion.hint(forKey: name, among: Property.allCases.map(\.key) + Property.layerKeys))
            }
            for property in properties + properties.flatMap(\.affectedBoxProperties) { only.insert(property) }
        }
        return MotionRule(timing: try timingOrDefault(in: entry), only: only)
    }

    /// Records where a timing is written, if the scene is being loaded for editing or indexing.
    func recordingSource(_ template: TimingTemplate, in mapping: YAMLNode) -> TimingTemplate {
        scope.loadContext.index?.note(template, in: mapping)
        guard let text = scope.loadContext.sceneText else { return template }
        var result = template
        let source = TimingDeclaration(mapping: mapping, scope: scope, template: template)
        result.source = source
        text.timings.append(source)
        return result
    }

    /// Warns of a strongly overdamped spring. Core Animation clamps damping to critical, so such numbers are usually
    /// copied from code that looks right there.
    private func warnIfOverdamped(_ parts: [Expression], at location: Location) {
        let values = parts.compactMap(\.constantValue)
        guard values.count == 3, values.allSatisfy({ $0 > 0 }) else { return }
        let ratio = Spring(stiffness: values[0], damping: values[1], mass: values[2]).dampingRatio
        guard ratio > 1.3 else { return }
        let critical = (values[1] / ratio).formatted(decimals: 1)
        scope.loadContext.warnings.append(
            Diagnostic(
                "this spring has \(ratio.formatted(decimals: 1)) times the critical damping, so it creeps",
                at: location,
                hint:
                    "Core Animation plays it as 'damping: \(critical)'. To creep on purpose, give a 'dampingFraction'.",
                severity: .warning))
    }
}
