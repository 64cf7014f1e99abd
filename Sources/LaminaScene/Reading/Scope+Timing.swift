extension Scope {
    static let timingKeys: [String] = Section.timingKeys.map(\.name)

    /// The timing among a mapping's keys; nil if it has none. `timing:` names a token that the other keys add to.
    func timing(in node: YAMLNode) throws(Diagnostic) -> TimingTemplate? {
        let inherited = try node["timing"].map { token throws(Diagnostic) in try structure(token) }
        try inherited?.allow(Self.timingKeys, in: "a timing")
        let ownsCurve = node["duration"] != nil || node["curve"] != nil
        let spring = node["spring"] ?? (ownsCurve ? nil : inherited?["spring"])
        let (duration, curve) =
            node["spring"] == nil
            ? (node["duration"] ?? inherited?["duration"], node["curve"] ?? inherited?["curve"])
            : (node["duration"], node["curve"])
        let delay = try (node["delay"] ?? inherited?["delay"]).map { delay throws(Diagnostic) in
            try expression(delay, .number)
        }
        guard spring != nil || duration != nil || curve != nil || delay != nil else { return nil }
        let easing: TimingTemplate.Easing
        let inputs: [Expression]
        if let spring {
            if let other = duration ?? curve {
                throw other.error(
                    "a spring takes the place of 'duration' and 'curve'",
                    mend: "To time a spring, write spring: {duration: 0.4s, bounce: 0.2}.")
            }
            (easing, inputs) = try self.spring(spring)
        } else {
            let seconds =
                try duration.map { duration throws(Diagnostic) in try expression(duration, .number) }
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
        return sourced(template, in: node)
    }

    func timingOrStandard(in node: YAMLNode) throws(Diagnostic) -> TimingTemplate {
        try timing(in: node) ?? sourced(TimingTemplate(easing: .fixed(Timing(curve: .ease, duration: 0.25))), in: node)
    }

    /// A word stays a word; the name of a token or a prop is opened up.
    private func opened(_ node: YAMLNode, unlessOneOf words: [String]) throws(Diagnostic) -> YAMLNode {
        guard let text = node.text else { return try structure(node) }
        return !words.contains(text) && (beginsWithName(node) || text.hasPrefix("${")) ? try structure(node) : node
    }

    private func curve(_ node: YAMLNode) throws(Diagnostic) -> [Expression] {
        let names = Curve.named.map(\.name)
        let value = try opened(node, unlessOneOf: names)
        guard value.items != nil else { return [try choice(value, among: names)] }
        return try fixedList(value, count: 4, "[x1, y1, x2, y2]").map { item throws(Diagnostic) in
            try expression(item, .number)
        }
    }

    private func spring(_ node: YAMLNode) throws(Diagnostic) -> (TimingTemplate.Easing, [Expression]) {
        let names = Spring.named.map(\.name)
        let value = try opened(node, unlessOneOf: names)
        guard value.entries != nil else {
            let choice = try choice(value, among: names)
            return (.namedSpring(choice), [choice])
        }
        let forms = TimingTemplate.SpringForm.allCases
        try value.allow(.spring)
        let used = forms.filter { $0.parameters.contains { value[$0.key] != nil } }
        guard used.count <= 1 else {
            throw node.error(
                "this spring is given in two ways",
                mend: "Use {stiffness, damping, mass}, {response, dampingFraction} or {duration, bounce}.")
        }
        let form = used.first ?? .physical
        let parts = try form.parameters.map { parameter throws(Diagnostic) in
            try value[parameter.key].map { part throws(Diagnostic) in try expression(part, .number) }
                ?? Expression(parameter.standard, at: node.location)
        }
        if form == .physical { doubtDamping(parts, at: (value["damping"] ?? node).location) }
        return (.spring(form, parts), parts)
    }

    /// The entries of `motion`, each with the properties that it is kept to.
    func motions(_ node: YAMLNode) throws(Diagnostic) -> [(timing: TimingTemplate, only: PropertySet?)] {
        if let word = node.text, !node.isBlank, !beginsWithName(node), !word.hasPrefix("${") {
            throw node.error(
                "expected a timing, found \(node.summary)",
                mend: "Write {spring: snappy} or {duration: 0.3s, curve: easeOut}.")
        }
        return try structure(node).oneOrMany.map { item throws(Diagnostic) in
            let entry = try structure(item)
            try entry.allow(.motion)
            guard let keys = entry["only"] else { return (try timingOrStandard(in: entry), nil) }
            var only = PropertySet()
            for key in try (keys.text == nil ? structure(keys) : keys).oneOrMany {
                let name = try text(key).constantText ?? ""
                let properties = Property.all(under: name)
                guard !properties.isEmpty else {
                    throw key.error(
                        "'\(name)' is not a property",
                        mend: Suggestion.mend(forKey: name, among: Property.allCases.map(\.key) + Property.layerKeys))
                }
                for property in properties + properties.flatMap(\.shapedParts) { only.insert(property) }
            }
            return (try timingOrStandard(in: entry), only)
        }
    }
}
